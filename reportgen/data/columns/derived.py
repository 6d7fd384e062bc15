"""Columns that are worked out from others: totals, averages, weighted grades and ranks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Floats
from reportgen.data import vocabulary
from reportgen.data.layout.sums import last_digit
from reportgen.data.layout.table import Column
from reportgen.settings import MIN_ROWS

_CHECKED_ROWS = 2000
# How far a column that is named a total may be from its parts, as a share of its spread.
_NAMED_TOLERANCE = 0.05
# Unnamed totals are searched for among neighbours, which is pointless in a table of pixels or genes.
_MAX_SEARCHED_COLUMNS = 100


@dataclass(frozen=True)
class Derived:
    """A column, and the columns that it follows from."""

    name: str
    parts: list[str]
    counts_gaps_as_zero: bool


def derived_columns(numeric: list[Column]) -> Iterator[Derived]:
    """The columns that add nothing to the others. A header only widens the rounding that is allowed."""
    named = [bool(vocabulary.TOTAL_COLUMN.fullmatch(vocabulary.subject(column.name))) for column in numeric]
    is_small = len(numeric) <= _MAX_SEARCHED_COLUMNS
    if len(numeric) < 3 or not (any(named) or is_small):
        return
    cells = np.array([column.numbers[:: 1 + len(column.numbers) // _CHECKED_ROWS] for column in numeric])
    cells[np.isinf(cells)] = np.nan
    plain = [place for place, is_named in enumerate(named) if not is_named]
    for place, column in enumerate(numeric):
        if column.distinct < 3 or not (named[place] or (is_small and column.heading)):
            continue
        stated = cells[:, np.isfinite(cells[place])]
        target = stated[place]
        rounding = float(np.percentile(last_digit(target), 25, method="lower")) / 2
        before, after = [p for p in plain if p < place], [p for p in plain if p > place]
        # Under a header of two rows, 합계 남 is the sum of the other columns of 남.
        cousins = [p for p in plain if p != place and numeric[p].heading[-1:] == column.heading[-1:]]
        runs = [before[::-1], after, cousins]
        # Among totals, that of a group with one assignment is a multiple of a single column.
        fewest = 1 if place > 0 and place - 1 not in plain else 2
        if named[place]:
            tolerance = max(rounding, _NAMED_TOLERANCE * float(target.std()))
            parts = _leading(stated, target, runs, tolerance, 0.9) or _weighted(
                stated, target, plain, tolerance, fewest
            )
        elif rounding < _NAMED_TOLERANCE / 2 * target.std():
            parts = _leading(stated, target, runs, 1.001 * rounding, 1) or _weighted(
                stated, target, before, 0.7 * rounding, fewest
            )
        else:
            parts = _leading(stated, target, runs, 0, 1)
        if parts := parts or _ranked(stated, place):
            plain = [p for p in plain if p != place]
            yield Derived(
                column.name, [numeric[part].name for part in parts], _skips_gaps(stated[parts], target)
            )


def _leading(
    cells: Floats, target: Floats, runs: list[list[int]], tolerance: float, share: float
) -> list[int]:
    """The start of a run of columns whose sum or mean is the target, in this share of the rows."""
    for run in runs:
        parts = cells[run]
        sums = np.nancumsum(parts, axis=0)
        means = sums / np.cumsum(~np.isnan(parts), axis=0).clip(1)
        for errors in (np.abs(sums - target), np.abs(means - target)):
            fits = (errors <= tolerance + 1e-9 * np.abs(target)).mean(axis=1) >= share
            fits &= np.cumsum(np.nan_to_num(parts).any(axis=1)) > 1
            if share == 1:  # With signs allowed, a part is as much a sum of the others as the total is.
                fits &= np.logical_and.accumulate(~(parts < 0).any(axis=1))
            if fits.any():
                return run[: int(np.where(fits, errors.mean(axis=1), np.inf).argmin()) + 1]
    return []


def _weighted(
    cells: Floats, target: Floats, candidates: list[int], tolerance: float, fewest: int
) -> list[int]:
    """The columns of which the target is a weighted sum, as a course grade is of its exams."""
    spare_rows = len(target) - len(candidates)
    if not 2 <= len(candidates) <= _MAX_SEARCHED_COLUMNS or spare_rows < max(3, len(candidates) / 2):
        return []
    parts = np.nan_to_num(cells[candidates].T)
    weights = np.linalg.lstsq(parts.T @ parts, parts.T @ target)[0]
    error = np.linalg.norm(parts @ weights - target) / np.sqrt(spare_rows)
    used = np.abs(weights) * parts.std(axis=0) > max(2 * error, 1e-6 * target.std())
    if error > tolerance or used.sum() < fewest or (weights[used] < 0).any():
        return []
    return [candidate for candidate, is_used in zip(candidates, used, strict=True) if is_used]


def _ranked(cells: Floats, place: int) -> list[int]:
    """The column by which this one ranks the rows, the highest first."""
    ranks = cells[place]
    if len(ranks) < MIN_ROWS or ranks.min() != 1 or not len(ranks) / 2 < ranks.max() <= len(ranks):
        return []
    for other, scores in enumerate(-cells):
        ordered = np.sort(scores)
        fits = (ordered.searchsorted(scores) < ranks) & (ranks <= ordered.searchsorted(scores, "right"))
        if fits.all() and len(np.unique(scores)) > len(np.unique(ranks)) / 2:
            return [other]
    return []


def _skips_gaps(parts: Floats, target: Floats) -> bool:
    """Whether the target is the plain sum of the parts in the rows with a gap, too."""
    gaps = np.isnan(parts).any(axis=0)
    return bool(gaps.any() and np.isclose(np.nansum(parts, axis=0), target, rtol=1e-2)[gaps].mean() >= 0.9)


def with_their_groups(found: list[Derived], columns: tuple[Column, ...]) -> list[Derived]:
    """Also the columns under the same upper header 합계 as a total, such as its split into men and women."""
    groups = {
        column.heading[0]: derived
        for derived in found
        for column in columns
        if column.name == derived.name
        and len(column.heading) > 1
        and vocabulary.SURE_CAPTION.fullmatch(vocabulary.caption(column.heading[0]))
    }
    grouped = [column for column in columns if column.heading and column.heading[0] in groups]
    return [*(replace(groups[column.heading[0]], name=column.name, parts=[]) for column in grouped), *found]
