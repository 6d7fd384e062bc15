"""Spectral clustering on six points."""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.graph import laplacian_spectrum
from reportgen.teaching.board import SIX_POINTS, point_names, squared_distances

_NEIGHBOURS = 2


@dataclass(frozen=True)
class SpectralLesson:
    """Two triangles of nearest neighbours, and one link between them."""

    points: Floats
    names: list[str]
    neighbours: int
    links: list[tuple[int, int]]
    bridge: tuple[int, int]
    values: Floats
    """The eigenvalues of the Laplacian, from the smallest."""
    vector: Floats
    """The second eigenvector, scaled to be 1 at the first point."""
    beside_first: list[int]
    labels: Ints


def spectral_lesson() -> SpectralLesson:
    """The bridge joins the closest two points that are not neighbours."""
    squares = squared_distances(SIX_POINTS, SIX_POINTS)
    np.fill_diagonal(squares, np.inf)
    is_linked = squares <= np.sort(squares)[:, [_NEIGHBOURS - 1]]
    first, second = divmod(int(np.where(is_linked, np.inf, squares).argmin()), len(squares))
    is_linked[first, second] = True
    is_linked |= is_linked.T
    values, vectors = laplacian_spectrum(scipy.sparse.csr_array(is_linked, dtype=float), len(squares))
    vector = vectors[:, 1] / vectors[0, 1]
    return SpectralLesson(
        points=SIX_POINTS,
        names=point_names(len(squares)),
        neighbours=_NEIGHBOURS,
        links=[(start, end) for start, end in np.argwhere(np.triu(is_linked)).tolist()],
        bridge=(first, second),
        values=values,
        vector=vector,
        beside_first=np.flatnonzero(is_linked[0]).tolist(),
        labels=(vector < 0).astype(int),
    )
