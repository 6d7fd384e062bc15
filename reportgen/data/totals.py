"""Rows and columns that only sum up the others, and what they prove about a dash."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.data import vocabulary
from reportgen.data.dataset import Note
from reportgen.data.grid import Kind
from reportgen.data.table import Column, Table

_CHECKED_ROWS = 2000
_LEADING_COLUMNS = 3
# How far a total may be from its parts, as a share of its spread.
_ROUNDING = 0.05
# Unnamed totals are searched for among neighbours, which is pointless in a table of pixels or genes.
_MAX_SEARCHED_COLUMNS = 100


@dataclass(frozen=True)
class _Sum:
    total: Column
    parts: list[Column]


def settle_totals(table: Table) -> tuple[Table, set[str]]:
    """The table without its summary rows and with its dashes read, and the names of its total columns."""
    summary = _summary_rows(table)
    proven = {column.name for column in table.columns if _dashes_add_up(column, summary)}
    table = table.keeping(~summary).noting(Note("total-rows", int(summary.sum())))

    rows = np.arange(len(table.positions))[:: 1 + len(table.positions) // _CHECKED_ROWS]
    sums = list(_total_columns([column.take(rows) for column in table.columns if column.is_numeric]))
    for found in sums:
        proven |= _proven_by(found)
    totals = {found.total.name for found in sums}
    return _with_dashes_read(table, proven), totals | _grouped_with(totals, table)


# Rows


def _summary_rows(table: Table) -> Mask:
    summary = np.zeros(len(table.positions), bool)
    numeric = [column for column in table.columns if column.is_numeric]
    if not numeric:
        return summary
    leading = max(_LEADING_COLUMNS, table.columns.index(numeric[0]))
    for place, column in enumerate(table.columns):
        if place < leading or (not column.is_numeric and column.distinct > len(summary) / 2):
            summary |= _captioned_rows(column, numeric)
    ordinary = np.flatnonzero(~summary)
    for row in ordinary[[0, -1]] if len(ordinary) > 3 else ():
        summary[row] = _is_sum_of_others(row, ordinary, numeric)
    return summary


def _captioned_rows(column: Column, numeric: list[Column]) -> Mask:
    """The rows that this column calls a total or a statistic."""
    is_word = column.kinds == Kind.WORD
    captions: dict[int, str] = {}
    for code in np.unique(column.codes[is_word]).tolist():
        if caption := vocabulary.summary_caption(column.lexicon.texts[code]):
            captions[code] = caption
    captioned = np.isin(column.codes, list(captions))
    if captioned.all() or not captions:  # "전체" in every row is only a filter that was left open.
        return np.zeros(len(captioned), bool)
    others = column.codes[is_word & ~captioned]
    is_category = len(np.unique(others)) < len(others) / 2
    # The rows between the first and the last ordinary one.
    inner = np.logical_or.accumulate(~captioned) & np.logical_or.accumulate(~captioned[::-1])[::-1]

    summary = np.zeros(len(captioned), bool)
    for code, caption in captions.items():
        rows = column.codes == code
        if caption in ("max", "min"):  # Also first names.
            holds = _is_extreme(rows, ~captioned, numeric)
        elif is_category and (rows.sum() > 2 or (rows & inner).any()):
            # "Average" may be a rating between "Good" and "Poor", and "Total" a kind of eclipse.
            holds = vocabulary.is_surely_summary(caption) or any(
                _adds_up(c.numbers[rows], c.numbers[~captioned]) for c in numeric
            )
        else:
            holds = True
        summary |= rows & holds
    return summary


def _is_extreme(rows: Mask, others: Mask, numeric: list[Column]) -> bool:
    row = rows.argmax()
    stated = [column.numbers for column in numeric if not np.isnan(column.numbers[row])]
    at_an_end = sum(
        numbers[row] in (np.fmin.reduce(numbers[others]), np.fmax.reduce(numbers[others]))
        for numbers in stated
    )
    return at_an_end > 0.75 * len(stated)


def _is_sum_of_others(row: int, ordinary: Ints, numeric: list[Column]) -> bool:
    """Whether a row is a total without saying so, like 서울시 above its districts."""
    others = ordinary[ordinary != row]
    stated = [column for column in numeric[:_MAX_SEARCHED_COLUMNS] if column.numbers[row] > 0]
    matches = sum(
        np.count_nonzero(c.numbers[others] > 0) > 3 and _adds_up(c.numbers[[row]], c.numbers[others])
        for c in stated
    )
    return bool(matches >= max(2, len(stated) / 2))


def _adds_up(totals: Floats, parts: Floats) -> bool:
    """Whether one of the totals, or all of them together, is the sum of the parts, give or take rounding."""
    candidates = np.append(totals, np.nansum(totals))
    return bool(np.nansum(parts) != 0 and np.isclose(candidates, np.nansum(parts), rtol=1e-3, atol=0).any())


# Columns


def _total_columns(columns: list[Column]) -> Iterator[_Sum]:
    named = [bool(vocabulary.TOTAL_COLUMN.fullmatch(vocabulary.phrase(column.name))) for column in columns]
    if not any(named) and len(columns) > _MAX_SEARCHED_COLUMNS:
        return
    cells = np.array([_dashes_as_zero(column) for column in columns])
    plain = [place for place, is_named in enumerate(named) if not is_named]
    for place, column in enumerate(columns):
        if column.distinct < 3:
            continue
        parts = None
        if named[place]:
            cousins = [p for p in plain if columns[p].heading[-1:] == column.heading[-1:]]
            before, after = [p for p in plain if p < place][::-1], [p for p in plain if p > place]
            parts = _leading_parts(cells, place, [before, after, cousins], rounded=True)
            if parts is None and sum(named) <= _MAX_SEARCHED_COLUMNS:
                parts = _weighted_parts(cells, place, plain)
        elif len(columns) <= _MAX_SEARCHED_COLUMNS and column.heading and (cells[place] % 1 == 0).all():
            before, after = list(range(place))[::-1], list(range(place + 1, len(columns)))
            parts = _leading_parts(cells, place, [before, after], rounded=False)
        if parts:
            yield _Sum(column, [columns[part] for part in parts])


def _leading_parts(cells: Floats, total: int, runs: list[list[int]], rounded: bool) -> list[int] | None:
    """The start of a run of columns that adds up to the total. A rounded total may also be their mean."""
    stated = np.isfinite(cells[total])
    target = cells[total, stated]
    for run in runs:
        parts = cells[run][:, stated]
        sums = np.nancumsum(parts, axis=0)
        errors = np.abs(sums - target)
        if rounded:
            means = sums / np.cumsum(~np.isnan(parts), axis=0).clip(1)
            errors = np.minimum(errors, np.abs(means - target))
            fits = (errors <= _ROUNDING * target.std()).mean(axis=1) >= 0.9
        else:
            fits = (errors == 0).all(axis=1) & np.logical_and.accumulate(~(parts < 0).any(axis=1))
        fits &= np.cumsum(np.nan_to_num(parts).any(axis=1)) > 1
        if fits.any():
            return run[: int(np.where(fits, errors.mean(axis=1), np.inf).argmin()) + 1]
    return None


def _weighted_parts(cells: Floats, total: int, candidates: list[int]) -> list[int] | None:
    """The columns of which the total is a weighted sum, as a course grade is of its exams."""
    stated = np.isfinite(cells[total])
    parts, target = np.nan_to_num(cells[candidates][:, stated].T, posinf=0, neginf=0), cells[total, stated]
    spare_rows = len(target) - len(candidates)
    if not 2 <= len(candidates) <= _MAX_SEARCHED_COLUMNS or spare_rows < 3:
        return None
    weights = np.linalg.lstsq(parts, target)[0]
    error = np.linalg.norm(parts @ weights - target) / np.sqrt(spare_rows)
    used = np.abs(weights) * parts.std(axis=0) > max(error, 1e-6 * target.std())
    if error > _ROUNDING * target.std() or used.sum() < 2 or (weights[used] < 0).any():
        return None
    return [candidate for candidate, is_used in zip(candidates, used, strict=True) if is_used]


def _grouped_with(totals: set[str], table: Table) -> set[str]:
    """The columns under the same upper header 합계 as a total, such as its split into men and women."""
    groups = {
        column.heading[0]
        for column in table.columns
        if column.name in totals and len(column.heading) > 1 and vocabulary.summary_caption(column.heading[0])
    }
    return {column.name for column in table.columns if column.heading and column.heading[0] in groups}


# Dashes


def _dashes_as_zero(column: Column) -> Floats:
    return np.where(column.kinds == Kind.DASH, 0, column.numbers)


def _dashes_add_up(column: Column, summary: Mask) -> bool:
    if not (summary.any() and (column.kinds == Kind.DASH).any()):
        return False
    nothing_at_all = (column.kinds == Kind.DASH).all()
    return bool(nothing_at_all) or _adds_up(column.numbers[summary], column.numbers[~summary])


def _proven_by(found: _Sum) -> set[str]:
    """The columns of a sum, if it is a plain one that holds in the rows with a dash as well."""
    dashed = np.any([part.kinds == Kind.DASH for part in found.parts], axis=0) & ~np.isnan(
        found.total.numbers
    )
    added = np.nansum([part.numbers[dashed] for part in found.parts], axis=0)
    holds = dashed.any() and np.isclose(added, found.total.numbers[dashed], rtol=1e-2).mean() >= 0.9
    return {column.name for column in (found.total, *found.parts)} if holds else set()


def _with_dashes_read(table: Table, zero_in: set[str]) -> Table:
    columns, counts = [], {}
    for column in table.columns:
        dashes = column.kinds == Kind.DASH
        if column.name in zero_in and dashes.any():
            column = replace(column, numbers=_dashes_as_zero(column), codes=np.where(dashes, 0, column.codes))
            counts[column.name] = int(dashes.sum())
        columns.append(column)
    return replace(table, columns=tuple(columns)).noting(
        Note("dash-zero", sum(counts.values()), tuple(counts))
    )
