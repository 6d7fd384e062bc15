"""Spectral clustering on six points."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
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
    laplacian = np.eye(len(squares)) - is_linked / is_linked.sum(axis=1, keepdims=True)
    values, vectors = map(np.real, np.linalg.eig(laplacian))
    vector = vectors[:, values.argsort()[1]]
    vector = vector / vector[0]
    return SpectralLesson(
        points=SIX_POINTS,
        names=point_names(len(squares)),
        neighbours=_NEIGHBOURS,
        links=[(start, end) for start, end in np.argwhere(np.triu(is_linked)).tolist()],
        bridge=(first, second),
        values=np.sort(values),
        vector=vector,
        beside_first=np.flatnonzero(is_linked[0]).tolist(),
        labels=(vector < 0).astype(int),
    )
