"""Whether there are clusters at all: gaps, valleys or a tightness that data without them does not have."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.graph import link, nearest_rows, neighbour_count, normalised
from reportgen.methods.internal import within_squares
from reportgen.methods.kmeans import best_labels
from reportgen.methods.scaling import Columns, make_scaler
from reportgen.methods.ties import unrepeated_rows, unrounded
from reportgen.methods.valleys import valley_depth

MAX_ROWS = 500
REFERENCES = 24
VALLEY_REFERENCES = 10
MAX_GROUPS = 12
TIGHT_GROUPS = range(2, 6)
FEW_NEIGHBOURS = 7
CLEAR = 0.5
WEAK = 0.75
# By how many standard errors a valley must be deeper than those of the references.
CLEAR_VALLEY = 3.0
WEAK_VALLEY = 1.5
_MIN_ROWS = 10
_STARTS = 3
# This share of the total is added to each WSS, since few columns of few levels divide without any left.
WSS_FLOOR = 0.05

Verdict = Literal["clear", "weak", "none"]


@dataclass(frozen=True)
class Structure:
    """The evidence for clusters, of two or three kinds. The strongest gives the verdict."""

    observed: float
    """The data's leak, at the graph and number of groups where it stands out most."""
    reference: float
    """The lowest leak of any reference there."""
    rows: int
    has_boxes: bool = True
    """Whether half of the references were uniform. If not, all were bells."""
    valley: float = 0.0
    valley_reference: float = 0.0
    """How deep a valley is in the references."""
    looseness: float | None = None
    """With categories: the WSS of K-means, over the lowest in tables whose columns were shuffled."""

    @property
    def ratio(self) -> float:
        """Small if the data has gaps."""
        return self.observed / self.reference

    @property
    def valley_excess(self) -> float:
        """Large if the data has a valley. It is the difference of the two depths as printed."""
        return round(round(self.valley, 1) - round(self.valley_reference, 1), 1)

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """What each kind of evidence says."""
        excess = self.valley_excess
        return {
            "gaps": _by_ratio(self.ratio),
            "valleys": _graded(is_clear=excess >= CLEAR_VALLEY, is_weak=excess >= WEAK_VALLEY),
            "tightness": _by_ratio(1 if self.looseness is None else self.looseness),
        }

    @property
    def verdict(self) -> Verdict:
        """A rule of thumb, not a test."""
        verdicts = self.verdicts.values()
        return _graded(is_clear="clear" in verdicts, is_weak="weak" in verdicts)


def _by_ratio(ratio: float) -> Verdict:
    return _graded(is_clear=round(ratio, 3) < CLEAR, is_weak=round(ratio, 3) < WEAK)


def _graded(*, is_clear: bool, is_weak: bool) -> Verdict:
    return "clear" if is_clear else "weak" if is_weak else "none"


def assess_structure(points: Floats, categories: Ints | None = None) -> Structure:
    """`categories` is as in Columns. The random numbers are fixed, so no seed decides the verdict."""
    random = np.random.default_rng(0)
    points = points[random.permutation(unrepeated_rows(points, categories))[:MAX_ROWS]]
    varies = np.ptp(points, axis=0) > 0
    categories = np.full(varies.sum(), -1) if categories is None else categories[varies]
    points, rows = points[:, varies], len(points)
    leaks, valleys, looseness = (1.0, 1.0, True), [(0.0, 0.0)], None
    if rows >= _MIN_ROWS and (measured := points[:, categories < 0]).size:
        smooth = unrounded(measured, random)
        leaks = _least_leak(_standard(smooth) * measured.std(axis=0), random)
        valleys = [_valley_against_boxes(smooth, random)]
    if rows >= _MIN_ROWS and (categories >= 0).any():
        # Categories are lumps by nature. They are clusters only if they go together more than when shuffled.
        tables = [points, *(_shuffled(points, categories, random) for _ in range(VALLEY_REFERENCES))]
        depths = [valley_depth(_standard(unrounded(table, random))) for table in tables]
        valleys.append((depths[0], max(depths[1:])))
        within = np.array([_within_shares(table) for table in tables]) + WSS_FLOOR
        looseness = float(np.min(within[0] / within[1:].min(axis=0)))
    valley, valley_reference = max(valleys, key=lambda pair: pair[0] - pair[1])
    return Structure(*leaks[:2], rows, leaks[2], valley, valley_reference, looseness)


def _least_leak(points: Floats, random: np.random.Generator) -> tuple[float, float, bool]:
    observed = _leaks(points)
    has_boxes = not _has_heavy_tails(points)
    reference = np.min([_leaks(table) for table in _references(points, has_boxes, random)], axis=0)
    at = (observed / reference).argmin()
    return float(observed[at]), float(reference[at]), has_boxes


def _valley_against_boxes(points: Floats, random: np.random.Generator) -> tuple[float, float]:
    """A uniform box is the shape without a valley in which chance digs the deepest ones."""
    plain = Columns(np.ones(points.shape[1]), np.full(points.shape[1], -1))
    depth = max(valley_depth(make_scaler(points, way, plain)(points)) for way in ("standard", "unskewed"))
    _, lengths, axes = np.linalg.svd(_standard(points), full_matrices=False)
    boxes = (
        random.uniform(size=(len(points), len(lengths))) * lengths @ axes for _ in range(VALLEY_REFERENCES)
    )
    return depth, float(np.mean([valley_depth(_standard(box)) for box in boxes]))


def _shuffled(points: Floats, categories: Ints, random: np.random.Generator) -> Floats:
    """Each category in an order of its own; the measurements stay together."""
    shuffled = points.copy()
    for category in np.unique(categories):
        shuffled[:, categories == category] = random.permutation(points[:, categories == category])
    return shuffled


def _within_shares(points: Floats) -> list[float]:
    """The share of the variance that K-means leaves within its clusters, at each of TIGHT_GROUPS."""
    total = len(points) * points.var(axis=0).sum()
    return [(within_squares(points, best_labels(points, k, _STARTS)) or 0) / total for k in TIGHT_GROUPS]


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
