"""Ways to bring a table's columns to one scale. Each is fitted once and can then be applied to any rows."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints, Mask
from reportgen.settings import Scale

Preparation = Scale | Literal["unskewed", "gower", "famd", "balanced"]

# A column of amounts with more skewness than this is taken in logarithms before it is unskewed.
LOG_SKEWNESS = 1.0
# A category's variance beside a measurement's 1 (Hennig and Liao, 2013). With more, the empty space between
# its 0s and 1s outweighs the measurements, and methods find only the categories' combinations.
CATEGORY_VARIANCE = 0.5
_NORMAL_IQR = 1.349
# Beyond this, the power of a standard score could overflow.
_MAX_POWER = 40


@dataclass(frozen=True)
class Columns:
    """What a scaling knows of the columns besides their values."""

    weights: Floats
    categories: Ints
    """For a 0/1 indicator, the number of the category that it belongs to; -1 for a measurement."""

    @property
    def has_categories(self) -> bool:
        """Whether the table is mixed or wholly categorical."""
        return bool((self.categories >= 0).any())


def columns_of(features: list[tuple[float, str | None]]) -> Columns:
    """From each feature's weight, and its category's name if it is an indicator."""
    weights, names = zip(*features, strict=True)
    return Columns(np.array(weights), np.array([-1 if name is None else names.index(name) for name in names]))


@dataclass(frozen=True)
class Bend:
    """A change of each column's shape."""

    log_shift: Floats
    """What is added before the logarithm is taken; NaN where none is."""
    centre: Floats | float = 0.0
    spread: Floats | float = 1.0
    powers: Floats | None = None
    """Yeo and Johnson's (2000), applied after the logarithm, the centre and the spread."""

    def __call__(self, values: Floats) -> Floats:
        logged = ~np.isnan(self.log_shift)
        bent = values.copy()
        bent[:, logged] = np.log(np.maximum(values[:, logged] + self.log_shift[logged], 1e-300))
        bent = (bent - self.centre) / self.spread
        return bent if self.powers is None else _yeo_johnson(bent, self.powers)


@dataclass(frozen=True)
class Scaler:
    """A shift and a divisor for each column, after the bend if there is one."""

    offset: Floats
    divisor: Floats
    bend: Bend | None = None

    def __call__(self, values: Floats) -> Floats:
        return ((self.bend(values) if self.bend else values) - self.offset) / self.divisor


def make_scaler(values: Floats, preparation: Preparation, columns: Columns) -> Scaler:
    """The scaling of these rows, with the user's weights applied."""
    is_indicator, bend = columns.categories >= 0, None
    if preparation in ("log", "unskewed"):
        bend = _bend(values, ~is_indicator, unskews=preparation == "unskewed")
        values = bend(values)
    span = np.ptp(values, axis=0)
    if preparation == "none":
        offset, spread = np.zeros_like(span), np.ones_like(span)
    elif preparation == "minmax":
        offset, spread = values.min(axis=0), span
    elif preparation == "gower":
        # Two rows of different categories differ in two indicators, which together count as one column.
        offset, spread = values.min(axis=0), span * (1 + is_indicator)
    elif preparation == "robust":
        low, offset, high = np.percentile(values, [25, 50, 75], axis=0)
        spread = np.where(high > low, (high - low) / _NORMAL_IQR, values.std(axis=0))
    else:
        offset, spread = values.mean(axis=0), values.std(axis=0)
        if preparation in ("famd", "unskewed"):
            spread = np.where(is_indicator, np.sqrt(np.abs(offset)), spread)
        elif preparation == "balanced":
            of_categories = np.bincount(columns.categories[is_indicator], spread[is_indicator] ** 2)
            spread[is_indicator] = np.sqrt(
                of_categories[columns.categories[is_indicator]] / CATEGORY_VARIANCE
            )
    return Scaler(offset, np.where(span > 0, spread, 1) / columns.weights, bend)


def _bend(values: Floats, is_measurement: Mask, *, unskews: bool) -> Bend:
    lowest = values.min(axis=0)
    logged = is_measurement & (lowest >= 0) & (np.ptp(values, axis=0) > 0)
    if unskews:
        logged &= (lowest > 0) & (_skewness(values) > LOG_SKEWNESS)
    # With zeros, the smallest step up from zero is added, as 1 is to counts.
    step = np.where(values > 0, values, np.inf).min(axis=0)
    bend = Bend(np.where(logged, np.where(lowest > 0, 0, step), np.nan))
    if not unskews:
        return bend
    bent = bend(values)
    varies = is_measurement & (np.ptp(bent, axis=0) > 0)
    bend = replace(bend, centre=bent.mean(axis=0) * varies, spread=np.where(varies, bent.std(axis=0), 1))
    powers = [
        unskewing_power(column) if is_bent else 1.0
        for column, is_bent in zip(bend(values).T, varies, strict=True)
    ]
    return replace(bend, powers=np.array(powers))


def unskewing_power(column: Floats) -> float:
    """Yeo and Johnson's power of highest likelihood. SciPy's own search takes ten times as long."""
    stretch = np.sum(np.sign(column) * np.log1p(np.abs(column)))

    def misfit(power: float) -> float:
        return float(len(column) / 2 * np.log(_yeo_johnson(column, power).var()) - (power - 1) * stretch)

    return float(scipy.optimize.minimize_scalar(misfit, bounds=(-_MAX_POWER, _MAX_POWER)).x)


def _yeo_johnson(values: Floats, powers: Floats | float) -> Floats:
    by_side = np.where(values >= 0, powers, 2 - powers)
    return np.asarray(np.sign(values) * scipy.special.boxcox1p(np.abs(values), by_side))


def _skewness(values: Floats) -> Floats:
    """Of each column; 0 for a constant one."""
    spread = values.std(axis=0)
    standard = (values - values.mean(axis=0)) / np.where(spread > 0, spread, np.inf)
    return np.asarray(np.mean(standard**3, axis=0))
