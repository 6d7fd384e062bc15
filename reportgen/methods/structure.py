"""Whether there are clusters at all: is the neighbour graph easier to cut than that of data with none?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from reportgen.arrays import Floats
from reportgen.methods.graph import link, nearest_rows, neighbour_count, normalised
from reportgen.methods.method import Embedding

MAX_ROWS = 500
REFERENCES = 24
MAX_GROUPS = 12
FEW_NEIGHBOURS = 7
CLEAR = 0.5
WEAK = 0.75

Verdict = Literal["clear", "weak", "none"]


@dataclass(frozen=True)
class Structure:
    observed: float
    """The data's leak, at the graph and number of groups where it stands out most."""
    reference: float
    """The lowest leak of any reference there."""
    rows: int
    has_boxes: bool = True
    """Whether half of the references were uniform. If not, all were bells."""

    @property
    def ratio(self) -> float:
        return self.observed / self.reference

    @property
    def verdict(self) -> Verdict:
        ratio = round(self.ratio, 3)
        return "clear" if ratio < CLEAR else "weak" if ratio < WEAK else "none"


def assess_structure(space: Embedding, seed: int) -> Structure:
    random = np.random.default_rng(seed)
    points = space.points[random.permutation(len(space.points))[:MAX_ROWS]]
    points = points[:, np.ptp(points, axis=0) > 0]
    if not points.size:
        return Structure(1.0, 1.0, len(points))
    # Undo rounding, or the repeated rows of whole-number data would count as clusters.
    steps = np.array([np.median(np.diff(np.unique(column))) for column in points.T])
    points = _standard(points + steps * random.uniform(-0.5, 0.5, points.shape)) * points.std(axis=0)
    observed = _leaks(points)
    has_boxes = not _has_heavy_tails(points)
    reference = np.min([_leaks(table) for table in _references(points, has_boxes, random)], axis=0)
    at = (observed / reference).argmin()
    return Structure(float(observed[at]), float(reference[at]), len(points), has_boxes)


def _leaks(points: Floats) -> Floats:
    """For several graphs and K = 2, 3, ...: the mean of the Laplacian's eigenvalues 2 to K, plus 1 / rows.

    It is small only if the rows can be cut into K groups with few links leaving each.
    """
    rows = len(points)
    # Few neighbours see thin shapes; many see the valley between two blobs.
    few = neighbour_count(rows, FEW_NEIGHBOURS)
    counts = sorted({few, max(few, rows // 10), max(few, rows // 4)})
    nearest = nearest_rows(points, counts[-1])
    leaks = []
    for count in counts:
        walk, _ = normalised(link(nearest[:, :count]))
        values = 1 - scipy.linalg.eigvalsh(walk.toarray().astype(np.float32), driver="ev")[::-1][1:MAX_GROUPS]
        leaks.append(np.cumsum(np.maximum(values, 0)) / np.arange(1, len(values) + 1) + 1 / rows)
    return np.concatenate(leaks)


def _has_heavy_tails(points: Floats) -> bool:
    """Whether most columns' kurtosis is three standard errors above a normal's: no box is like that."""
    excess = np.mean(_standard(points) ** 4, axis=0) - 3
    return bool(np.mean(excess > 3 * np.sqrt(24 / len(points))) > 0.5)


def _references(points: Floats, has_boxes: bool, random: np.random.Generator) -> Iterator[Floats]:
    """Tables with the centred points' spread but no clusters: boxes, and bells as skewed as each column."""
    _, lengths, axes = np.linalg.svd(points, full_matrices=False)
    shape = len(points), len(lengths)
    # The shape of the log-normal that has this skewness.
    root = 2 * np.sinh(np.arcsinh(np.mean(_standard(points) ** 3, axis=0) / 2) / 3)
    bend = np.copysign(np.sqrt(np.log1p(root**2)) + 1e-6, root)
    for turn in range(REFERENCES):
        if has_boxes and turn % 2 == 0:
            yield _standard(random.uniform(size=shape)) * lengths
        else:
            bell = _standard(random.normal(size=shape) * lengths @ axes)
            yield _standard(np.expm1(bell * bend) / bend) * points.std(axis=0)


def _standard(points: Floats) -> Floats:
    spread = points.std(axis=0)
    standard: Floats = (points - points.mean(axis=0)) / np.where(spread > 0, spread, 1)
    return standard
