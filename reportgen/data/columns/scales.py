"""Answers in words become the points of their ordered scale."""

import re
import unicodedata
from dataclasses import replace
from itertools import combinations

import numpy as np

from reportgen.data import vocabulary
from reportgen.data.columns.wording import STRONG, leaning_of, points_of
from reportgen.data.dataset import ScoredAnswer, WordedScale
from reportgen.data.layout.table import Column, Table
from reportgen.data.readers.cells import Kind
from reportgen.data.readers.numerals import read_numeral

_MAX_SPELLINGS = 30
_MAX_STRAYS = 2
_STRAY_SHARE = 0.2
# 1 (전혀 아니다), 5 - Strongly agree, ③ 보통, 매우 그렇다(5점)
_NUMBERED = re.compile(r"\(?(?P<first>10|\d)점?([ .):=(-]+|(?=[가-힣]{2}))\D+|\D+[ (](?P<last>10|\d)점?\)?")
_CIRCLED = re.compile("[①-⑩]")


def with_scales(table: Table, categorical: set[str]) -> Table:
    """The table with numbers in its worded scales, which are then declared as such."""
    answers = {
        column: found
        for column in table.columns
        if column.name not in categorical and (found := _answers(column))
    }
    rare = {column: _rare(column, own) for column, own in answers.items()}
    common = {column: own.difference(rare[column]) for column, own in answers.items()}
    strays = {column: _strays(column, own, rare[column], common) for column, own in answers.items()}
    meant = {column: own - strays[column] for column, own in answers.items()}
    points = {column: _points(column, meant) for column in answers}
    return table.changed(
        _scored(column, scale, strays[column]) if (scale := points.get(column)) else column
        for column in table.columns
    )


def _points(column: Column, answers: dict[Column, set[str]]) -> dict[str, float] | None:
    own = answers[column]
    return _numbered(column, own) or _anchored(column, own) or _worded(own, list(answers.values()))


def _strays(column: Column, own: set[str], rare: list[str], common: dict[Column, set[str]]) -> set[str]:
    """The fewest rare answers without which the column is a scale. They stay words, as among numbers."""
    suspects = (set(each) for count in range(_MAX_STRAYS + 1) for each in combinations(rare, count))
    return next((each for each in suspects if rare and _points(column, common | {column: own - each})), set())


def _rare(column: Column, answers: set[str]) -> list[str]:
    """The answers that one row gave, where the rest of the column repeats a few."""
    if column.cells.declared:
        return []
    spellings, rows = column.cells.take(np.flatnonzero(column.cells.kinds == Kind.WORD)).spellings
    once = [
        text
        for text, count in zip(spellings, np.bincount(rows), strict=True)
        if count == 1 and text in answers
    ]
    is_few = len(once) <= min(2 * _MAX_STRAYS, _STRAY_SHARE * len(rows)) and len(answers) - len(once) > 2
    return once if is_few else []


def worded_scales(columns: dict[str, Column]) -> tuple[WordedScale, ...]:
    """How these columns' answers were scored. Those that agree on their answers share a scale."""
    scales: list[tuple[list[str], dict[float, ScoredAnswer]]] = []
    for name, column in columns.items():
        own = _scored_answers(column) if column.cells.declared == "scale" else {}
        for names, known in scales:
            shared = own.keys() & known.keys()
            if shared and all(_key(own[points].words) == _key(known[points].words) for points in shared):
                names.append(name)
                known |= own | {
                    at: replace(known[at], rows=max(known[at].rows, own[at].rows)) for at in shared
                }
                break
        else:
            scales += [([name], own)] if own else []
    return tuple(
        WordedScale(tuple(names), tuple(known[at] for at in sorted(known))) for names, known in scales
    )


def _scored_answers(column: Column) -> dict[float, ScoredAnswer]:
    """By points, each in its commonest spelling. A bare number needs no telling."""
    scored = np.flatnonzero(~np.isnan(column.numbers))
    spellings, rows = column.cells.take(scored).spellings
    _, first, counts = np.unique(rows, return_index=True, return_counts=True)
    answers = (
        ScoredAnswer(float(column.numbers[scored[first[at]]]), spellings[rows[first[at]]], int(counts[at]))
        for at in np.argsort(counts, kind="stable")
    )
    return {answer.points: answer for answer in answers if not read_numeral(answer.words)}


def _answers(column: Column) -> set[str]:
    """The distinct answers in words, if they are few."""
    cells = column.cells
    if cells.declared in ("scale", "number") or not (cells.declared or (cells.kinds == Kind.WORD).any()):
        return set()
    if len(column.sample) > _MAX_SPELLINGS:
        return set()
    words = cells.take(
        np.flatnonzero(column.present if cells.declared else cells.kinds == Kind.WORD)
    ).spellings[0]
    return {
        word
        for word in words
        if not vocabulary.NO_ANSWER.fullmatch(_key(word)) or _key(word) in ("none", "없음")
    }


def _key(answer: str) -> str:
    """An answer's words, without the number that may come with them."""
    words = re.sub(r"^\(?\d+점?[ .):=(-]+|[ (]\d+점?\)?$", "", _spaced(answer))
    return re.sub(r"[^\w~]", "", vocabulary.key(words))


def _spaced(answer: str) -> str:
    return unicodedata.normalize("NFKC", _CIRCLED.sub(r"\g<0> ", answer))


def _numbered(column: Column, answers: set[str]) -> dict[str, float] | None:
    """The answers' own numbers. "1. 남자, 2. 여자" has them too, so the words or bare numbers must agree."""
    matches = {answer: _NUMBERED.fullmatch(_spaced(answer)) for answer in answers}
    points = {answer: float(match["first"] or match["last"]) for answer, match in matches.items() if match}
    if len(points) < len(answers):
        return None
    has_bare = column.is_whole or (len(column.values) > 0 and column.values[-1] <= 10)
    return points if has_bare or points_of(set(map(_key, answers)), is_battery=True) else None


def _anchored(column: Column, answers: set[str]) -> dict[str, float] | None:
    """Words alone at the ends of a scale, and perhaps at its middle, with bare numbers between them."""
    values = column.values
    if not len(values) or (values % 1).any() or values[0] < 1 or values[-1] > 9:
        return None
    leanings = {answer: leaning_of(_key(answer)) for answer in answers}
    degrees = [abs(leaning) for leaning in leanings.values() if leaning]
    if min(degrees, default=0) < STRONG or len(set(np.sign(list(leanings.values())))) < len(answers):
        return None
    ends = float(values[0] > 1), values[-1] + 1
    return {answer: ends[leaning > 0] if leaning else sum(ends) / 2 for answer, leaning in leanings.items()}


def _worded(answers: set[str], everywhere: list[set[str]]) -> dict[str, float] | None:
    """A question where nobody chose some answer gets its points from the others with the same wording."""
    own = set(map(_key, answers))
    alike = [keys for other in everywhere if len((keys := set(map(_key, other))) & own) >= min(2, len(own))]
    wider = [keys for keys in alike if keys >= own]
    for keys in (own.union(*alike), max(wider, key=len)):
        points = points_of(keys, is_battery=len(alike) > 1)
        # Two answers to one question on the same point show that the wording was not understood.
        sided = [key for key in own if leaning_of(key)]
        if points and len({points[key] for key in sided}) == len(sided):
            return {answer: points[_key(answer)] for answer in answers}
    return None


def _scored(column: Column, points: dict[str, float], strays: set[str]) -> Column:
    cells = column.cells
    # Codes that the file declares stay as they are.
    if not column.is_numeric or not cells.declared:
        spellings, rows = cells.spellings
        numbers = np.array([points.get(text, np.nan) for text in spellings])[rows]
        is_stray = np.array([text in strays for text in spellings])[rows]
        cells = cells.setting((cells.kinds == Kind.WORD) & ~is_stray, numbers)
    return replace(column, cells=replace(cells, declared="scale"))
