"""Rows that only sum up others. Numbers outrank words: a caption says where to look, and little more."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np

from reportgen.arrays import Floats, Ints, Mask
from reportgen.data import vocabulary
from reportgen.data.layout.sums import BELL_WIDTH, Figures, Match, find_runs, last_digit
from reportgen.data.layout.table import Column, Table
from reportgen.data.readers.cells import Kind

_COMPARED_COLUMNS = 16
_LABEL_COLUMNS = 5
_PROBED_ROWS = 2000
_MAX_CAPTIONED_ROWS = 2000
_ANY_CAPTION = re.compile("|".join(vocabulary.STATISTICS.values()))
_BLANK = "(blank)"
_CALCULATIONS: dict[str, tuple[Callable[[Floats], Floats], ...]] = {
    "sum": (lambda parts: np.nansum(parts, axis=0),),
    "mean": (lambda parts: np.nanmean(parts, axis=0),),
    "median": (lambda parts: np.nanmedian(parts, axis=0),),
    "deviation": (lambda parts: np.nanstd(parts, axis=0), lambda parts: np.nanstd(parts, axis=0, ddof=1)),
    "variance": (lambda parts: np.nanvar(parts, axis=0), lambda parts: np.nanvar(parts, axis=0, ddof=1)),
    "maximum": (lambda parts: np.nanmax(parts, axis=0),),
    "minimum": (lambda parts: np.nanmin(parts, axis=0),),
    "count": (lambda parts: np.isfinite(parts).sum(axis=0),),
}


def summary_rows(table: Table) -> list[Match]:
    """Every row that stands for other rows, at any level of a hierarchy."""
    labels = [column for column in table.columns if _labels_rows(column)][:_LABEL_COLUMNS]
    measures = [column for column in table.columns if column.is_numeric and column not in labels]
    if not measures:
        return []
    measures = measures[:: 1 + (len(measures) - 1) // _COMPARED_COLUMNS]
    values = np.column_stack([column.numbers for column in measures])
    values[np.isinf(values)] = np.nan
    search = _Search(Figures(values), labels, _captions(table.columns))
    search.ends()
    search.statistics()
    search.runs("sum")
    search.groups()
    search.ends()
    search.grand_total()
    search.runs("mean")
    return sorted(search.found.values(), key=lambda match: match.row)


def _labels_rows(column: Column) -> bool:
    is_code = vocabulary.CODE.fullmatch(column.subject) or vocabulary.YEAR.fullmatch(column.subject)
    return bool(column.present.any() and (not column.is_numeric or (is_code and column.share_distinct < 0.6)))


def _captions(columns: tuple[Column, ...]) -> dict[tuple[Column, str], Ints]:
    """The rows that each column calls a total or a statistic, or leaves without the name that others have."""
    captions: dict[tuple[Column, str], Ints] = {}
    for column in columns:
        rows = np.flatnonzero(column.cells.kinds == Kind.WORD)
        words, indices = column.cells.take(rows).spellings if len(rows) else ([], rows)
        for index, word in enumerate(words):
            if len(captions) < _MAX_CAPTIONED_ROWS and _ANY_CAPTION.fullmatch(
                caption := vocabulary.caption(word)
            ):
                earlier = captions.get((column, caption), rows[:0])
                captions[column, caption] = np.union1d(earlier, rows[indices == index])
        blank = np.flatnonzero(~column.present)
        if 0 < len(blank) <= 3 and not column.is_numeric:
            captions[column, _BLANK] = blank
    return captions


class _Search:
    """Each step looks among the rows that the earlier ones left."""

    def __init__(
        self, figures: Figures, labels: list[Column], captions: dict[tuple[Column, str], Ints]
    ) -> None:
        self.figures = figures
        self.values = figures.values
        self.labels = labels
        self.keys = [_filled_down(column) for column in labels]
        self.captions = captions
        self.left: Mask = np.asarray(np.isfinite(self.values).any(axis=1))
        self.found: dict[int, Match] = {}

    @property
    def rows(self) -> Ints:
        return np.flatnonzero(self.left)

    def drop(self, matches: list[Match]) -> bool:
        for match in matches:
            self.left[match.row] = False
            self.found.setdefault(int(match.row), match)
        return bool(matches)

    def ends(self) -> None:
        """The first or last row, under a caption that can mean nothing else."""
        sure = {
            int(rows[0])
            for (column, caption), rows in self.captions.items()
            if len(rows) == 1
            and vocabulary.SURE_CAPTION.fullmatch(caption)
            and not self._pads(column, rows[0])
        }
        while len(rows := self.rows) and (ends := sure & {int(rows[0]), int(rows[-1])}):
            self.drop([Match(row, rows[:0], "caption") for row in ends])

    def _pads(self, column: Column, row: int) -> bool:
        """Whether 소계 only fills the next level of a place that has no parts."""
        earlier = [label for label in self.labels if label.position < column.position and label.present[row]]
        if not earlier:
            return False
        indices = earlier[-1].cells.spellings[1]
        is_caption = _ANY_CAPTION.fullmatch(vocabulary.caption(earlier[-1].cells.text(row)))
        return not is_caption and np.count_nonzero(indices == indices[row]) == 1

    def statistics(self) -> None:
        """Captioned rows that are what they claim to be, of the rows before them, after them, or all."""
        captioned = {key: rows[self.left[rows]] for key, rows in self.captions.items()}
        captioned = {key: rows for key, rows in captioned.items() if 0 < len(rows) <= self.left.sum() / 3}
        marked = np.unique(np.concatenate([self.rows[:0], *captioned.values()]))
        plain = np.setdiff1d(self.rows, marked, assume_unique=True)
        stretches = np.split(plain, np.unique(plain.searchsorted(marked)))
        starts = [
            stretch[0] if len(stretch) else np.inf if at else -1 for at, stretch in enumerate(stretches)
        ]
        for (_, caption), rows in captioned.items():
            claims = [name for name, words in vocabulary.STATISTICS.items() if re.fullmatch(words, caption)]
            matches: list[Match] = []
            for tried, row in enumerate(rows[:_MAX_CAPTIONED_ROWS]):
                after = int(np.searchsorted(starts, row))
                beside = [*stretches[max(0, after - 1) : after + 1], *([plain] if tried < 3 else [])]
                at_an_end = len(plain) > 0 and not plain[0] < row < plain[-1]
                # In a block of statistics under a table, each bears out the others.
                is_stacked = (
                    at_an_end
                    and len(rows) == 1
                    and (np.isin([row - 1, row + 1], [*marked, *self.found]).any())
                )
                needed = 0 if is_stacked or len(rows) > 2 else 2.5
                claimed = claims or ["sum", "mean", "full marks"]
                matches += self._borne_out(
                    row, beside, claimed, needed, is_alone=at_an_end and len(rows) == 1
                )[:1]
                if tried - len(matches) > 2 + len(matches):
                    break
            # Average is a grade, and ALL a disease, unless nearly every row so named bears it out.
            if len(matches) >= 0.8 * len(rows):
                self.drop(matches)

    def _borne_out(
        self, row: int, runs: list[Ints], claims: list[str], needed: float, is_alone: bool
    ) -> list[Match]:
        stated, matches = self.values[row], []
        known = np.isfinite(stated)
        for run in (run for run in runs if len(run) > 1):
            parts, own = self.values[run][:, known], stated[known]
            tops_all = (own >= np.nanmax(parts, axis=0)).all()
            if is_alone and "full marks" in claims and tops_all and (own % 5 == 0).mean() > 0.5:
                matches.append(Match(row, run, "full marks"))
            if is_alone and "weights" in claims and np.isclose(own.sum(), [1, 100]).any():
                matches.append(Match(row, run, "weights"))
            unit, spread = last_digit(own), np.nanstd(parts, axis=0)
            for claim in (claim for claim in claims if claim in _CALCULATIONS):
                for calculate in _CALCULATIONS[claim]:
                    error = np.abs(own - calculate(parts))
                    # A typed mean may count absentees in another way.
                    agrees = error <= np.maximum(0.501 * unit, 0.1 * spread * (is_alone and claim == "mean"))
                    chance = np.minimum(1, (unit + 2 * error) / (BELL_WIDTH * spread))
                    if agrees.mean() >= 2 / 3 and -np.log10(chance[agrees]).sum() >= needed:
                        matches.append(Match(row, run, claim))
        return matches

    def runs(self, statistic: str) -> None:
        """In a table of places by sex, a total's parts are next to it only once the rows are sorted."""
        while any(self._run(order[::way], statistic) for order in self._orders() for way in (1, -1)):
            pass

    def _run(self, rows: Ints, statistic: str) -> bool:
        if len(rows) > _PROBED_ROWS and not find_runs(self.figures, rows[:_PROBED_ROWS], statistic):
            # Then any run is longer than the probe, and its sum towers over the other rows.
            sizes = np.nan_to_num(np.abs(self.values[rows, self.figures.spread.argmax()]))
            if statistic != "sum" or sizes.max() < _PROBED_ROWS / 10 * np.median(sizes[sizes > 0]):
                return False
        matches = find_runs(self.figures, rows, statistic)
        # Where much of the table is in levels, one may have a single part.
        covered = sum(len(match.parts) + 1 for match in matches)
        if statistic == "sum" and len(matches) > 1 and covered >= len(rows) / 4:
            known = {match.row for match in matches}
            matches += [
                match
                for match in find_runs(self.figures, rows, statistic, alone=True)
                if len(match.parts) == 1 and match.row not in known
                # Its rates are the same too, unlike those of one subject in two years.
                if (self.values[match.row] == self.values[match.parts]).mean() >= 2 / 3
            ]
        return self.drop(matches)

    def _orders(self) -> Iterator[Ints]:
        rows = self.rows
        yield rows
        repeating = [key for key in self.keys if 1 < key.max() + 1 <= len(key) / 2]
        for keys in [repeating[at:] for at in range(len(repeating))] + [[key] for key in repeating[:-1]]:
            order = np.lexsort([key[rows] for key in reversed(keys)])
            if (np.diff(order) < 0).any():
                yield rows[order]

    def groups(self) -> None:
        """A group's one 소계 row whose numbers do not add up, being rates or covering more than is listed."""
        for at, label in enumerate(self.labels):
            sure = [
                rows
                for (column, caption), rows in self.captions.items()
                if column is label and vocabulary.SURE_CAPTION.fullmatch(caption)
            ]
            for keys in (self.keys[:at], self.keys[:at] + self.keys[at + 1 :]) if sure else ():
                matches = list(self._heads_of_groups(keys, set(np.concatenate(sure).tolist())))
                fits = [self._stands_for(match) for match in matches]
                if fits and np.concatenate(fits).mean() >= 0.85:
                    self.drop(matches)

    def _heads_of_groups(self, keys: list[Ints], captioned: set[int]) -> Iterator[Match]:
        def group_of(row: int) -> list[int]:
            return [key[row] for key in keys]

        for _, members in groupby(sorted(self.rows.tolist(), key=group_of), group_of):
            group = list(members)
            heads = captioned.intersection(group)
            if len(heads) == 1 < len(group) and heads <= {group[0], group[-1]}:
                yield Match(min(heads), np.array([row for row in group if row not in heads]), "caption")

    def _stands_for(self, match: Match) -> Mask:
        """For each column, whether a row is amid its parts or above them all."""
        own, parts = self.values[match.row], self.values[match.parts]
        strays = np.abs(own - np.nanmean(parts, axis=0)) > 1.001 * np.nanstd(parts, axis=0)
        return np.asarray(~(strays & (own < np.nanmax(parts, axis=0))))

    def grand_total(self) -> None:
        """A row that is the sum or the mean of all others, like 서울시 above its districts."""
        rows = self.rows
        if len(rows) < 5:
            return
        kept = self.values if self.left.all() else self.values[rows]
        sums, counts = np.nansum(kept, axis=0), np.isfinite(kept).sum(axis=0)
        # Sorting by name moves a sum anywhere, but it stays the largest.
        largest = int(np.nan_to_num(kept[:, self.figures.spread.argmax()]).argmax())
        for row in rows[[0, -1, largest]]:
            own = self.values[[row]]
            adds_up = np.isclose(own, sums - own, rtol=1e-3, atol=0) & ((kept != 0).sum(axis=0) > 4)
            if adds_up.sum() >= max(min(2, own.size), np.count_nonzero(np.nan_to_num(own)) / 2):
                self.drop([Match(row, rows[rows != row], "sum")])
            elif self.figures.surprise(own, (sums - own) / (counts - 1), 0.501, self.figures.spread)[0] >= 5:
                self.drop([Match(row, rows[rows != row], "mean")])


def _filled_down(column: Column) -> Ints:
    """Each row's value as a number. A blank cell continues the one above, as a merged cell does."""
    indices = column.cells.spellings[1]
    return np.asarray(indices[np.maximum.accumulate(np.where(column.present, np.arange(len(indices)), 0))])
