"""The values of figures that several chapters draw."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.arrays import Floats, Ints
from reportgen.findings.comparison import Standing
from reportgen.findings.grades import printed
from reportgen.findings.likeness import find_regrouping
from reportgen.plots.values import Bar, Colouring
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.views.layout import widest
from reportgen.views.numbers import fixed

_LONGEST_DRAWN_NAME = 14


@dataclass(frozen=True)
class RankingChart:
    """A bar for each place."""

    standings: list[Standing]
    bars: list[Bar]
    has_whiskers: bool


@dataclass(frozen=True)
class ClusterMap:
    """The fitted rows in a plane, coloured by a result's clusters, and by class or by the answer."""

    result: Result
    points: Floats
    colourings: list[Colouring]
    numbers_classes: bool
    """The classes' names are too long to draw."""


def ranking_chart(standings: list[Standing], top: int) -> RankingChart:
    """`top` places are highlighted."""
    bars = []
    for standing in standings:
        low, high = (standing.low, standing.high) if standing.varies else (standing.score, standing.score)
        # Scores that print alike get bars of one length.
        score, low, high = map(printed, (standing.score, low, high))
        bars.append(Bar(score, fixed(score, 3), low, high, standing.rank <= top))
    return RankingChart(standings, bars, any(standing.varies for standing in standings))


def _borrowed_looks(homes: dict[int, int], groups: int, taken: int) -> list[int]:
    """A group takes the colour of its home, or else one beyond the `taken` colours."""
    spare = itertools.count(taken)
    return [homes[group] if group in homes else next(spare) for group in range(groups)]


def _looks_of_classes(study: Publication, result: Result) -> list[int]:
    """Each class takes the colour of the largest cluster that it leads."""
    table = study.counts_by_class(result.fit.labels)
    led = {line.majority: line.cluster for line in reversed(table.compositions)}
    return _borrowed_looks(led, len(table.splits), result.k)


def _by_cluster(labels: Ints, k: int, looks: Sequence[int] = ()) -> Colouring:
    return Colouring(labels, [f"C{number}" for number in range(k)], looks)


def cluster_map(study: Publication, result: Result, points: Floats) -> ClusterMap:
    """`points` has two coordinates for each fitted row."""
    labels, label = result.fit.labels, study.data.label
    if answer := study.leading_answer:
        answered = answer.labels[study.fitted_rows]
        # Each cluster takes the colour of its match in the answer, so that like partitions look alike.
        looks = _borrowed_looks(find_regrouping(answered, labels).pairs, result.k, answer.k)
        own = _by_cluster(labels, result.k, looks)
        return ClusterMap(result, points, [own, _by_cluster(answered, answer.k)], numbers_classes=False)
    colourings = [_by_cluster(labels, result.k)]
    numbers_classes = label is not None and widest(label.levels) > _LONGEST_DRAWN_NAME
    if label:
        numbers = [str(number) for number in range(1, len(label.levels) + 1)]
        names = numbers if numbers_classes else label.levels
        colourings.append(Colouring(label.codes[study.fitted_rows], names, _looks_of_classes(study, result)))
    return ClusterMap(result, points, colourings, numbers_classes)
