"""Typos and gaps, kept from deciding the answer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.methods.internal import nearest_known
from reportgen.methods.scaling import Columns, Preparation, Scaler, make_scaler
from reportgen.methods.ties import FEW_VALUES

# A value is a gross outlier beyond a gap of this many times the span of the others. Five such are a group.
OUTLIER_GAP = 2.0
MAX_OUTLIERS = 4
DONORS = 5


@dataclass(frozen=True)
class Cleaned:
    """The fitted rows without the gross outliers, and with their gaps filled."""

    values: Floats
    rows: Ints
    """Which of the fitted rows these are."""
    limits: Floats
    """(2, columns): a value outside is a gross outlier."""
    outlying: tuple[int, ...]
    """The columns that have one."""
    columns: Columns

    @cached_property
    def flags(self) -> Mask:
        """The numeric columns that have two values, and so answer yes or no."""
        is_low, is_high = self.values == self.values.min(axis=0), self.values == self.values.max(axis=0)
        return np.asarray((is_low ^ is_high).all(axis=0) & (self.columns.categories < 0))

    @property
    def is_categorical(self) -> bool:
        """Whether it has categories, or is mostly of flags. Then no normal distribution describes it."""
        return self.columns.has_categories or bool(self.flags.mean() > 0.5)


@dataclass(frozen=True)
class Prepared:
    """The cleaned rows under one preparation."""

    preparation: Preparation
    points: Floats
    scaler: Scaler


def clean(values: Floats, columns: Columns, is_table: bool = True) -> Cleaned:
    """Gaps (NaN) take the mean of the nearest rows, since one median for all would make a cluster."""
    limits = np.array([_limits(column[~np.isnan(column)]) for column in values.T]).T
    rows = np.flatnonzero(~((values < limits[0]) | (values > limits[1])).any(axis=1))
    # A bright pixel is no typo, and nor is what a fifth of the rows have.
    if not is_table or len(rows) < 0.8 * len(values):
        rows, limits = np.arange(len(values)), np.full_like(limits, np.inf) * [[-1], [1]]
    kept = values[rows]
    gaps = np.isnan(kept)
    if gaps.any():
        from sklearn.impute import KNNImputer

        spread = np.nan_to_num(np.nanstd(kept, axis=0))
        spread[spread == 0] = 1
        filled = (
            KNNImputer(n_neighbors=DONORS, keep_empty_features=True).fit_transform(kept / spread) * spread
        )
        for at in np.flatnonzero(gaps.any(axis=0) & ~gaps.all(axis=0)):
            # Between the points of a scale, a mean would be a new point.
            known = np.unique(kept[~gaps[:, at], at])
            if len(known) <= FEW_VALUES:
                filled[:, at] = known[np.abs(filled[:, [at]] - known).argmin(axis=1)]
        kept = np.where(gaps, filled, kept)
    outlying = np.flatnonzero(((values < limits[0]) | (values > limits[1])).any(axis=0))
    return Cleaned(kept, rows, limits, tuple(outlying.tolist()), columns)


def prepare(cleaned: Cleaned, preparation: Preparation) -> Prepared:
    """Scale the cleaned rows."""
    scaler = make_scaler(cleaned.values, preparation, cleaned.columns)
    return Prepared(preparation, scaler(cleaned.values), scaler)


def nearest_cleaned(cleaned: Cleaned, prepared: Prepared, values: Floats) -> Ints:
    """For other rows, the nearest cleaned one, going only by the cells that are neither gaps nor outliers."""
    usable = (values >= cleaned.limits[0]) & (values <= cleaned.limits[1])
    centre = prepared.points.mean(axis=0)
    known = prepared.points - centre
    points = (prepared.scaler(np.where(usable, values, cleaned.values[0])) - centre) * usable
    nearest = nearest_known(points, known)
    partial = np.flatnonzero(~usable.all(axis=1))
    for rows in np.array_split(partial, 1 + len(partial) // 1000):
        nearest[rows] = (usable[rows] @ known.T**2 - 2 * points[rows] @ known.T).argmin(axis=1)
    return nearest


def _limits(column: Floats) -> tuple[float, float]:
    ordered = np.sort(column)
    spare = min(MAX_OUTLIERS, len(ordered) // 10)
    if len(np.unique(ordered)) < 4 or not spare:
        return -np.inf, np.inf
    low, high = ordered[spare], ordered[-1 - spare]
    if low == high:
        return -np.inf, np.inf
    # From the bulk outwards, for as long as no gap is too wide.
    for below, above in zip(ordered[:spare][::-1], ordered[-spare:], strict=True):
        reach = OUTLIER_GAP * (high - low)
        low, high = (below if below >= low - reach else low), (above if above <= high + reach else high)
    return low - OUTLIER_GAP * (high - low), high + OUTLIER_GAP * (high - low)
