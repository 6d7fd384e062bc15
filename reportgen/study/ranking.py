"""The order of the results, by the true classes or without them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from reportgen.study.external import similarity
from reportgen.study.outcomes import Result, Scores

Criterion = Literal["ari", "nmi", "modularity"]


@dataclass(frozen=True)
class Place:
    """One rank, shared by the methods that found the same partition."""

    rank: int
    results: tuple[Result, ...]

    @property
    def leader(self) -> Result:
        """The method that stands for the place."""
        return self.results[0]

    @property
    def twins(self) -> tuple[Result, ...]:
        """The other methods that found the same partition."""
        return self.results[1:]


def score_by(scores: Scores, criterion: Criterion) -> float:
    """The score that a criterion names."""
    value: float = getattr(scores if criterion == "modularity" else scores.agreement, criterion)
    return value


def is_sound(result: Result) -> bool:
    """Whether it could be recommended to someone who has no labels to check it against."""
    return result.k >= 2 and not {"degenerate", "mostly-noise"} & set(result.warnings)


def rank(results: Sequence[Result], criterion: Criterion) -> tuple[Place, ...]:
    """Best first; equals stay in catalogue order. A result with under two clusters has no place."""

    def merit(result: Result) -> tuple[float, ...]:
        scores = result.scores
        if criterion == "modularity":
            return is_sound(result), round(scores.modularity, 12), round(scores.common_silhouette or 0, 12)
        second: Criterion = "nmi" if criterion == "ari" else "ari"
        return score_by(scores, criterion), score_by(scores, second), result.fit.chosen.silhouette or 0

    groups: list[list[Result]] = []
    for result in sorted((result for result in results if result.k >= 2), key=merit, reverse=True):
        twins = next((group for group in groups if _same_partition(group[0], result)), None)
        if twins:
            twins.append(result)
        else:
            groups.append([result])
    return tuple(Place(at, tuple(group)) for at, group in enumerate(groups, 1))


def recommend(results: Sequence[Result]) -> Result | None:
    """The choice made without labels."""
    places = rank([result for result in results if is_sound(result)], "modularity")
    return places[0].leader if places else None


def _same_partition(first: Result, second: Result) -> bool:
    return first.noise == second.noise and similarity(first.fit.labels, second.fit.labels) == 1
