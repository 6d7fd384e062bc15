"""Rows that are the sum or the mean of the run of rows beside them, found from the numbers alone.

Small numbers add up by chance. So each match gets a surprise, -log10 of its chance, and must be surprising
even for the number of places in which it was looked for.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints, Mask

# A chance of one in a thousand, over all the rows tried.
_SURPRISING = 3.0
# A value that this share of the rows have, as on a five-point scale, proves nothing.
_COMMON_SHARE = 0.15
_LONGEST_AVERAGED_RUN = 40
_PROFILED_ROWS = 2000
# The height of a bell curve is 1 / (2.5 standard deviations).
BELL_WIDTH = 2.5


@dataclass(frozen=True)
class Match:
    """A row, and the rows that it stands for."""

    row: int
    parts: Ints
    statistic: str
    """Or "caption", if only the row's caption shows what it is."""

    def evidence(self, lines: Ints) -> str:
        """Why the row is no observation, given each row's number in the file."""
        if self.statistic == "caption":
            return "captioned as a total or a statistic"
        first, last = lines[self.parts.min()], lines[self.parts.max()]
        return f"the {self.statistic} of {len(self.parts):,} of rows {first} to {last}"


def last_digit(numbers: Floats) -> Floats:
    """The place of each number's last digit: 1 for 85 and 0.01 for 85.25."""
    unit = np.full(numbers.shape, 1e-6)
    for decimals in range(5, -1, -1):
        unit[np.abs(numbers.round(decimals) - numbers) < 1e-9] = 10.0**-decimals
    return unit


class Figures:
    """A table's numbers, and how easily each column agrees with a calculation by chance."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        """(rows, columns), NaN where there is none."""
        sample = np.nan_to_num(values[:: 1 + len(values) // _PROFILED_ROWS])
        self.ordered = np.sort(sample, axis=0)
        self.unit = np.percentile(last_digit(sample), 25, axis=0, method="lower")
        steps = np.rint(np.clip(sample / self.unit, -1e18, 1e18)).astype(np.int64)
        self.spread = _robust_spread(sample)
        # Doses that double, or shares of 27, lie on a coarser grid than their digits: their repeats show it.
        repeats = (self.share_equal(sample) * (sample != 0)).mean(axis=0)
        self.step = np.maximum(self.unit * np.gcd.reduce(steps, axis=0).clip(1), repeats * self.spread)
        # A column that follows from the earlier ones agrees whenever they do, which is no new evidence.
        axes, weights = np.linalg.qr(sample - sample.mean(axis=0))
        own = np.zeros(len(self.unit))
        own[: len(weights)] = _robust_spread(axes * weights.diagonal())
        self.independence = np.clip(own / self.spread, 1e-12, 1)

    def share_equal(self, stated: Floats) -> Floats:
        """For each of these values, the share of the other rows that have it too."""
        counts = [
            column.searchsorted(cells, "right") - column.searchsorted(cells)
            for column, cells in zip(self.ordered.T, stated.T, strict=True)
        ]
        return np.asarray((np.array(counts).T - 1) / len(self.ordered))

    def surprise(self, stated: Floats, worked_out: Floats, slack: Floats | float, spread: Floats) -> Floats:
        """For rows of stated values. `slack` is the rounding allowed, in units of the last digit."""
        unit = np.minimum(last_digit(stated), self.unit)
        error = np.abs(stated - worked_out)
        agrees = (error <= unit * slack + 1e-9 * np.abs(stated)) & (stated != 0)
        window = np.where(unit < self.unit, unit, self.step)
        window = np.where(error <= 0.501 * unit, window, np.maximum(window, 2 * slack * unit))
        equal = self.share_equal(stated)
        chance = np.maximum(window / np.minimum(spread * self.independence, np.abs(stated)), equal)
        evidence = np.where(agrees & (equal < _COMMON_SHARE) & (chance < 1), -np.log10(chance), 0).sum(axis=1)
        # Rates and years do not add up, so some columns may disagree; but any of them might have agreed.
        tried, agreeing = (np.nan_to_num(stated) != 0).sum(axis=1), agrees.sum(axis=1)
        return np.where(3 * agreeing >= tried, evidence - np.log10(scipy.special.binom(tried, agreeing)), 0)


def find_runs(figures: Figures, rows: Ints, statistic: str, *, alone: bool = False) -> list[Match]:
    """Those of `rows` that are the sum or mean of the next few. With `alone`, one part is enough."""
    values = figures.values[rows]
    counts, sums, squares = (_running(each) for each in (~np.isnan(values), values, values**2))
    propose = _by_running_sum if statistic == "sum" else _by_length
    pairs = np.unique(np.hstack([np.zeros((2, 0), int), *propose(figures, values, sums, counts)]), axis=1)
    heads, ends = pairs[:, pairs[1] - pairs[0] > (1 if alone else 2)]
    size, total = counts[ends] - counts[heads + 1], sums[ends] - sums[heads + 1]
    square = squares[ends] - squares[heads + 1]
    slack: Floats | float
    if statistic == "sum":
        worked_out, slack, spread = total, 0.5 + np.sqrt(size) / 2, figures.spread * np.sqrt(size)
    else:
        worked_out, slack = total / size, 0.501
        spread = BELL_WIDTH * np.sqrt(np.maximum(square / size - worked_out**2, 0))
    surprise = figures.surprise(values[heads], worked_out, slack, spread)
    agrees = np.abs(np.nan_to_num(values[heads]) - worked_out) <= figures.unit * slack + 1e-9 * np.abs(total)
    # A repeated row is also the sum of itself and some zeros.
    is_repeat = ~(agrees & ~np.isclose(square, total**2, rtol=1e-6, atol=0)).any(axis=1) & (not alone)
    surprise *= ~is_repeat
    searched = np.log10(1 if statistic == "sum" else _LONGEST_AVERAGED_RUN)
    needed = _SURPRISING + searched + np.log10(len(rows))
    found = surprise >= needed
    is_exact = np.isclose(np.nan_to_num(values[heads]), total).all(axis=1) & ~is_repeat & (statistic == "sum")
    # Totals come as a system that covers the table. A stray one adds up everywhere, or needs more evidence.
    if (ends - heads)[found].sum() < len(rows) / 4:
        found &= is_exact | ((surprise >= needed + _SURPRISING) & (agrees.mean(axis=1) >= 0.5))
    chained = _tiling(heads, ends, is_exact, len(rows))
    if not chained.any():
        chained = _tiling(heads, ends, surprise > searched, len(rows))
    if (surprise[chained] - searched).sum() >= _SURPRISING:
        found |= chained
    return [
        Match(rows[head], rows[head + 1 : end], statistic)
        for head, end in zip(heads[found], ends[found], strict=True)
    ]


def _by_running_sum(figures: Figures, values: Floats, sums: Floats, counts: Floats) -> Iterator[Ints]:
    """(row, end of run) wherever the following rows reach the row's value in a column that never falls."""
    for column, running, unit in zip(values.T, sums.T, figures.unit, strict=True):
        if (column < 0).any():
            continue
        heads = np.flatnonzero(column > 0)
        target = running[heads + 1] + column[heads]
        below = running.searchsorted(target * (1 + 1e-12), "right") - 1
        for ends in (below, np.minimum(below + 1, len(values))):
            near = np.abs(running[ends] - target) <= unit * (0.5 + np.sqrt(ends - heads) / 2) + 1e-12 * target
            yield np.array([heads[near], ends[near]])
    if (values < 0).any(axis=0).all():
        yield from _by_length(figures, values, sums, None)


def _by_length(figures: Figures, values: Floats, sums: Floats, counts: Floats | None) -> Iterator[Ints]:
    """(row, end of run) wherever a short run's mean, or without `counts` its sum, is about the row."""
    telling = np.where(figures.share_equal(values) < _COMMON_SHARE, values, np.nan)
    for length in range(2, min(_LONGEST_AVERAGED_RUN + 1, len(values))):
        worked_out = sums[length + 1 :] - sums[1:-length]
        if counts is not None:
            worked_out /= counts[length + 1 :] - counts[1:-length]
        votes = (np.abs(worked_out - telling[:-length]) <= figures.unit * 0.501).sum(axis=1)
        heads = np.flatnonzero(3 * votes >= values.shape[1])
        yield np.array([heads, heads + length + 1])


def _tiling(heads: Ints, ends: Ints, plausible: Mask, rows: int) -> Mask:
    """The runs that follow one another through the whole table, and so had no choice of place."""
    chained, at = np.zeros(len(heads), bool), heads[plausible].min(initial=rows)
    if at > 1:  # The first row may be the total of them all.
        return chained
    leads_on = np.isin(ends, heads[plausible]) | (ends >= rows - 1)
    # Of the runs under one row, the shortest that another one follows is entered last.
    run_at = {heads[run]: run for run in np.flatnonzero(plausible & leads_on)[::-1]}
    while at in run_at:
        chained[run_at[at]], at = True, ends[run_at[at]]
    return chained if at >= rows - 1 else np.zeros_like(chained)


def _running(values: Floats | Mask) -> Floats:
    return np.vstack([np.zeros(values.shape[1]), np.nancumsum(values, axis=0, dtype=float)])


def _robust_spread(sample: Floats) -> Floats:
    """The width of each column's bulk, which the totals themselves do not stretch."""
    low, high = np.percentile(sample, [10, 80], axis=0)
    return np.asarray(np.maximum(1.2 * (high - low), 1e-12))
