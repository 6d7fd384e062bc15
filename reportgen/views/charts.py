"""The values of figures that several chapters draw."""

import itertools
from dataclasses import dataclass

from reportgen.arrays import Floats, Ints
from reportgen.findings.comparison import Standing
from reportgen.findings.grades import printed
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


def _looks(study: Publication, result: Result) -> list[int]:
    """Each class takes the colour of the largest cluster that it leads, or else one that no cluster has."""
    table = study.counts_by_class(result.fit.labels)
    led = {line.majority: line.cluster for line in reversed(table.compositions)}
    spare = itertools.count(result.k)
    return [led[level] if level in led else next(spare) for level in range(len(table.splits))]


def _by_cluster(labels: Ints, k: int) -> Colouring:
    return Colouring(labels, [f"C{number}" for number in range(k)])


def cluster_map(study: Publication, result: Result, points: Floats) -> ClusterMap:
    """`points` has two coordinates for each fitted row."""
    colourings = [_by_cluster(result.fit.labels, result.k)]
    label = study.data.label
    numbers_classes = label is not None and widest(label.levels) > _LONGEST_DRAWN_NAME
    if label:
        numbers = [str(number) for number in range(1, len(label.levels) + 1)]
        names = numbers if numbers_classes else label.levels
        colourings.append(Colouring(label.codes[study.fitted_rows], names, _looks(study, result)))
    elif answer := study.leading_answer:
        colourings.append(_by_cluster(answer.labels[study.fitted_rows], answer.k))
    return ClusterMap(result, points, colourings, numbers_classes)
