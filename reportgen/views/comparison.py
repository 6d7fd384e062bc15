"""The chapter that puts all methods side by side."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.findings.collect import Findings
from reportgen.findings.comparison import ComparisonFindings, has_ranks
from reportgen.findings.grades import follows_classes, printed
from reportgen.findings.sensitivity import AtClassCount
from reportgen.methods.edges import has_edges
from reportgen.methods.kmeans import Centres
from reportgen.methods.method import Rule
from reportgen.methods.ties import mid_ranks
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.study.ranking import Place, is_sound
from reportgen.views.case_study import CaseStudyView, case_study_view
from reportgen.views.charts import RankingChart, ranking_chart
from reportgen.views.numbers import Number, external, fixed


@dataclass(frozen=True)
class ComparisonRow:
    """One method's line in the table."""

    result: Result
    rank: int | None
    rule: Rule | Literal["given"]
    cells: list[Number]
    is_top: bool


@dataclass(frozen=True)
class Recommendation:
    """The choice without labels, and what the silhouette would have chosen."""

    result: Result
    place: Place
    has_best_silhouette: bool
    rivals: list[Place]
    rivals_have_noise: bool


@dataclass(frozen=True)
class ComparisonView:
    """The structure verdict, the ranking and the label-free choice."""

    found: ComparisonFindings
    leader: Result | None
    verdict_against_classes: Literal["found-anyway", "other-structure"] | None
    rows: list[ComparisonRow]
    takes_k: bool
    finds_own_k: list[Result]
    only_density_finds_own_k: bool
    has_twins: bool
    prints_equal_scores: bool
    """Two places differ only in digits that are not printed."""
    reduced_to: int | None
    kmeans_reduced_to: int | None
    has_rivals: bool
    has_ranks: bool
    """Not so beside an answer, if the table has no structure or the scores are next to nothing."""
    shows_modularity: bool
    rests_on_one_seed: bool
    namesake: Result | None
    """The answer's own method, if it found another partition in the contest."""
    leader_at_class_count: AtClassCount | None
    """The best method when all are told the number of classes, if that is not the first place."""
    rival_by_scale: Result | None
    rival_is_handicapped: bool
    chart: RankingChart
    has_measurements: bool
    has_edge_graph: bool
    edges_decide: bool
    """The recommended method clusters the very edges on which half of its score is measured."""
    pixel_leader: Result | None
    """The method that the pixels' graph alone would recommend."""
    recommendation: Recommendation | None
    case_study: CaseStudyView | None
    scatter: list[list[tuple[float, float, int]]]
    """(score, ARI, rank) under the common silhouette, and under the modularity."""
    scatter_has_unsound: bool
    rank_correlations: list[float]
    """Spearman's, of each of those."""


def comparison_view(study: Publication, found: Findings) -> ComparisonView:
    """Ranked methods come first, best on top."""
    comparison, results = found.comparison, study.results
    ranked = [result for place in study.places for result in place.results]
    listed = ranked + comparison.unranked
    if not has_ranks(study):
        listed.sort(key=lambda result: -study.similarities_to_answer[result.id])
    finds_own_k = [result for result in results if result.method.rule == "itself"]
    victim = found.sensitivity.scaling_victim if found.sensitivity else None
    scatter = _scatter(study) if study.classes and len(study.places) > 2 else []
    return ComparisonView(
        found=comparison,
        leader=found.top[0].result if found.top else None,
        verdict_against_classes=_against_classes(study, found),
        rows=[_row(study, result) for result in listed],
        takes_k=len(finds_own_k) < len(results),
        finds_own_k=finds_own_k,
        only_density_finds_own_k=all(result.method.family == "density" for result in finds_own_k),
        has_twins=any(place.twins for place in study.places),
        prints_equal_scores=len({printed(each.score) for each in comparison.standings}) < len(study.places),
        reduced_to=found.mixture.search.reduced_to if found.mixture else None,
        kmeans_reduced_to=next((own.reduced_to for each in results if (own := each.fit.find(Centres))), None),
        has_rivals=len(comparison.standings) > 1,
        has_ranks=has_ranks(study),
        shows_modularity=_shows_modularity(study),
        rests_on_one_seed=not found.sensitivity and any(result.method.is_random for result in results),
        namesake=_namesake(study),
        leader_at_class_count=_leader_at_class_count(study, found),
        rival_by_scale=next(
            (each for each in (victim, *comparison.scaled_otherwise) if each and study.rank_of(each) != 1),
            None,
        ),
        rival_is_handicapped=victim is not None,
        chart=ranking_chart(comparison.standings, study.recipe.top),
        has_measurements=any(feature.category is None for feature in study.data.features),
        edges_decide=comparison.recommended is not None and comparison.recommended.method.space.uses_edges,
        pixel_leader=max(
            filter(is_sound, results), key=lambda each: each.scores.plain_modularity, default=None
        ),
        has_edge_graph=has_edges(study.data.image_shape),
        case_study=case_study_view(study, comparison),
        recommendation=_recommendation(study, comparison),
        scatter=scatter,
        scatter_has_unsound=not all(is_sound(place.leader) for place in study.places),
        rank_correlations=[_rank_correlation(points) for points in scatter],
    )


def _shows_modularity(study: Publication) -> bool:
    """Only if it ranks the methods, or chose the answer."""
    return has_ranks(study) or (study.answer is not None and study.answer.basis == "contest")


def _leader_at_class_count(study: Publication, found: Findings) -> AtClassCount | None:
    lines = found.sensitivity.at_class_count if found.sensitivity and study.criterion == "ari" else []
    best = max(lines, key=lambda line: printed(line.agreement.ari), default=None)
    has_the_first = any(study.rank_of(line.result) == 1 for line in lines)
    return best if best and has_the_first and study.rank_of(best.result) != 1 else None


def _namesake(study: Publication) -> Result | None:
    answer = study.leading_answer
    if answer is None or answer.basis == "contest":
        return None
    namesakes = (result for result in study.results if result.id == answer.method)
    return next((result for result in namesakes if study.similarities_to_answer[result.id] < 1), None)


def _against_classes(
    study: Publication, found: Findings
) -> Literal["found-anyway", "other-structure"] | None:
    match = found.top[0].match if found.top else None
    if study.structure != "clear" and follows_classes(match):
        return "found-anyway"
    if study.structure == "clear" and match == "slight":
        return "other-structure"
    return None


def _row(study: Publication, result: Result) -> ComparisonRow:
    scores, rank = result.scores, study.rank_of(result)
    cells = [fixed(result.k, 0), *external(scores.agreement)]
    if scores.agreement:
        cells.append(fixed(scores.agreement.accuracy, 3))
    cells += [fixed(result.fit.chosen.silhouette, 3), fixed(scores.common_silhouette, 3)]
    if _shows_modularity(study):
        cells.append(fixed(scores.modularity, 3))
    if study.leading_answer:
        cells.append(fixed(study.similarities_to_answer[result.id], 3))
    is_given = len(study.ks) == 1 and result.method.rule != "itself"
    is_top = has_ranks(study) and rank is not None and rank <= study.recipe.top
    return ComparisonRow(result, rank, "given" if is_given else result.method.rule, cells, is_top)


def _recommendation(study: Publication, comparison: ComparisonFindings) -> Recommendation | None:
    choice, best = comparison.recommended, comparison.best_by_silhouette
    if choice is None or (place := study.place_of(choice)) is None:
        return None
    rivals = [each for each in study.places if each.leader in best]
    return Recommendation(choice, place, place.leader in best, rivals, any(result.noise for result in best))


def _rank_correlation(points: list[tuple[float, float, int]]) -> float:
    first, second = mid_ranks(np.array(points)[:, :2]).T
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else 0.0


def _scatter(study: Publication) -> list[list[tuple[float, float, int]]]:
    by_silhouette, by_modularity = [], []
    for place in study.places:
        scores = place.leader.scores
        if scores.agreement:
            by_silhouette.append((scores.common_silhouette or 0, scores.agreement.ari, place.rank))
            by_modularity.append((scores.modularity, scores.agreement.ari, place.rank))
    return [by_silhouette, by_modularity]
