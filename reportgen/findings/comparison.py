"""All methods side by side: seed ranges and ties, and how far label-free scores can be trusted."""

from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from reportgen.findings.grades import NEXT_TO_NOTHING, Order, highest, order, printed
from reportgen.study.outcomes import Result, WarningCode
from reportgen.study.publication import Publication
from reportgen.study.ranking import Place, is_sound, score_by


@dataclass(frozen=True)
class Standing:
    """A result with its score, and that score's range over the seeds."""

    rank: int
    result: Result
    has_twins: bool
    score: float
    low: float
    high: float

    @property
    def varies(self) -> bool:
        """Whether the range shows in the printed digits."""
        return order(self.high, self.low) == "higher"


@dataclass(frozen=True)
class Swing:
    """A seed range, and the ranks that its ends would take."""

    standing: Standing
    best_rank: int
    worst_rank: int


@dataclass(frozen=True)
class ComparisonFindings:
    """What stands out when all methods are side by side."""

    standings: list[Standing]
    """One for each place."""
    unranked: list[Result]
    lead: Order | None
    """The first place's score against the second's."""
    ties: list[tuple[int, int]]
    """Neighbouring ranks whose ranges overlap, one of them by the luck of a seed."""
    top_ties: list[tuple[int, int]]
    seeded: list[Standing]
    """Every ranked result that was rerun under other seeds."""
    swing: Swing | None
    best_by_silhouette: list[Result]
    """In the common space; one for each place."""
    recommended: Result | None
    scaled_otherwise: list[Result]
    """The methods whose input is not scaled as the leader's is, best first."""
    warned: dict[WarningCode, list[Result]]
    demoted: list[Result]
    """Without labels: ranked below a lower score, as one mass or mostly noise."""


def compare(study: Publication) -> ComparisonFindings:
    """Rank, ties and warnings over all methods."""
    standings = [_standing(study, place, place.leader) for place in study.places]
    ranked = [result for place in study.places for result in place.results]
    seeded = [
        _standing(study, place, each) for place in study.places for each in place.results if each.reruns
    ]
    ties, leaders = find_ties(standings), [place.leader for place in study.places]
    return ComparisonFindings(
        standings=standings,
        unranked=[result for result in study.results if result not in ranked],
        lead=order(standings[0].score, standings[1].score) if standings[1:] else None,
        ties=ties,
        top_ties=[tie for tie in ties if tie[0] <= study.recipe.top],
        seeded=seeded,
        # Beside an answer, no rank is at stake, and the widest range is the one to tell.
        swing=find_swing(seeded, [] if study.leading_answer else standings),
        best_by_silhouette=highest(leaders, lambda each: each.scores.common_silhouette or 0)
        if leaders[1:]
        else [],
        recommended=study.result(study.recommended) if study.recommended else None,
        scaled_otherwise=[result for result in ranked if result.scale != ranked[0].scale],
        warned={
            code: results
            for code in get_args(WarningCode)
            if (results := [result for result in study.results if code in result.warnings])
        },
        demoted=_demoted(study, ranked),
    )


def has_ranks(study: Publication) -> bool:
    """Whether the order of the methods is worth telling."""
    if not study.leading_answer:
        return True
    best = study.places[0].leader.scores.modularity if study.places else 0
    return study.structure != "none" and best >= NEXT_TO_NOTHING


def _demoted(study: Publication, ranked: list[Result]) -> list[Result]:
    least = min((each.scores.modularity for each in ranked if is_sound(each)), default=1)
    return [
        each for each in ranked if not (study.classes or is_sound(each)) and each.scores.modularity > least
    ]


def find_ties(standings: list[Standing]) -> list[tuple[int, int]]:
    """The neighbouring ranks whose seed ranges overlap."""
    return [
        (upper.rank, lower.rank)
        for upper, lower in pairwise(standings)
        if (upper.varies or lower.varies)
        and printed(upper.low) <= printed(lower.high)
        and printed(lower.low) <= printed(upper.high)
    ]


def find_swing(seeded: list[Standing], standings: list[Standing]) -> Swing | None:
    """The range that spans the most ranks. None if no score varies with the seed."""
    swings = []
    for each in (standing for standing in seeded if standing.varies):
        others = [printed(standing.score) for standing in standings if standing.rank != each.rank]
        best, worst = (1 + sum(other > printed(end) for other in others) for end in (each.high, each.low))
        swings.append(Swing(each, best, worst))
    return max(
        swings,
        key=lambda it: (it.worst_rank - it.best_rank, it.standing.high - it.standing.low),
        default=None,
    )


def _standing(study: Publication, place: Place, result: Result) -> Standing:
    scores = [score_by(each, study.criterion) for each in (result.scores, *result.reruns.values())]
    return Standing(place.rank, result, len(place.results) > 1, scores[0], min(scores), max(scores))
