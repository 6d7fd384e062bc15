"""The cover, the summary and the chapter on foundations."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.findings.classes import Recurrence
from reportgen.findings.collect import Findings
from reportgen.findings.comparison import Standing
from reportgen.findings.details import Detail, Picture
from reportgen.findings.grades import follows_classes
from reportgen.findings.profiles import Portrait
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.study.ranking import Place
from reportgen.views.charts import RankingChart, ranking_chart
from reportgen.views.numbers import Number, external, fixed, percent

_PLACES_LISTED = 5
_PLACES_DRAWN = 6
_PICTURES_SHOWN = 20


@dataclass(frozen=True)
class CoverView:
    """The cover's ornament, where the data has no pictures."""

    sizes: list[int]
    """Of the answer's clusters."""


@dataclass(frozen=True)
class Trait:
    """The feature on which a cluster differs most."""

    portrait: Portrait
    feature: int
    is_high: bool


@dataclass(frozen=True)
class SummaryView:
    """What a reader of one page should know."""

    first: Detail | None
    has_rivals: bool
    follows_classes: bool
    places: list[tuple[Place, list[Number]]]
    has_twins: bool
    whole: list[int]
    split: list[int]
    """The classes that the first place keeps whole, and those that it splits."""
    recurring: list[Recurrence]
    separating: list[int]
    traits: list[Trait]
    """Of the largest clusters."""
    recommended: Result | None
    scaling_gap: float | None
    case_study_best: Result | None
    """Unless it is the first place."""
    case_study_seeds: Standing | None
    """Its standing, if the seed moves that."""
    case_study_has_twins: bool
    ties: list[tuple[int, int]]
    degenerate: list[Result]
    at_edge: list[Result]
    """Of the top places."""
    chart: RankingChart
    pictures: list[Picture]


@dataclass(frozen=True)
class FoundationsView:
    """The families side by side on made-up shapes."""

    recovered: dict[tuple[str, ...], list[str]]
    """The shapes, by the methods that found them."""
    cells: list[list[tuple[Floats, Ints, str]]]
    method_ids: list[str]


def cover_view(study: Publication) -> CoverView:
    """The answer at a glance."""
    return CoverView(np.bincount(study.answer.labels).tolist() if study.answer else [])


def summary_view(study: Publication, found: Findings) -> SummaryView:
    """The few findings that lead the report."""
    data, comparison = study.data, found.comparison
    first = found.top[0] if found.top else None
    classes = first.classes if first else None
    profile = first.profile if first and not data.image_shape else None
    has_rivals = len(comparison.standings) > 1
    places = study.top_places[:_PLACES_LISTED]
    scaling = found.sensitivity.largest_scaling_effect if found.sensitivity and data.label else None
    best = study.best_of_case_study
    best_place = study.place_of(best) if best else None
    equals = [result for result in best_place.results if result.method.in_case_study] if best_place else []
    return SummaryView(
        first=first,
        has_rivals=has_rivals,
        follows_classes=first is not None and follows_classes(first.match),
        places=[(place, _scores(place.leader)) for place in places],
        has_twins=any(place.twins for place in places),
        whole=classes.whole if classes else [],
        split=classes.split_levels if classes else [],
        recurring=found.recurring.pairs[:2] if found.recurring else [],
        separating=profile.separating if profile and profile.most_distinct and data.features[1:] else [],
        traits=_traits(profile.portraits) if profile and not data.label else [],
        recommended=comparison.recommended if data.label and has_rivals else None,
        scaling_gap=scaling.gap if scaling and scaling.matters else None,
        case_study_best=best if data.label and best_place and best_place.rank != 1 else None,
        case_study_seeds=next(
            (each for each in comparison.standings if each.result is best and each.varies), None
        ),
        case_study_has_twins=len(equals) > 1,
        ties=comparison.top_ties[:3],
        degenerate=comparison.warned.get("degenerate", []),
        at_edge=[each.result for each in found.top if "k-at-edge" in each.result.warnings],
        chart=ranking_chart(comparison.standings[:_PLACES_DRAWN], study.recipe.top),
        pictures=first.representatives[:_PICTURES_SHOWN] if first else [],
    )


def foundations_view(study: Publication, found: Findings) -> FoundationsView:
    """A row of small maps for each shape."""
    cells: dict[str, list[tuple[Floats, Ints, str]]] = {}
    for panel in study.demonstration:
        cells.setdefault(panel.shape, []).append((panel.points, panel.labels, f"ARI {fixed(panel.ari, 2)}"))
    method_ids = list(dict.fromkeys(panel.method_id for panel in study.demonstration))
    recovered: dict[tuple[str, ...], list[str]] = {}
    for shape, ids in found.shapes_recovered.items():
        recovered.setdefault(tuple(ids), []).append(shape)
    return FoundationsView(recovered, list(cells.values()), method_ids)


def _scores(result: Result) -> list[Number]:
    return external(result.scores.agreement) or [
        percent(result.largest_share),
        fixed(result.scores.modularity, 3),
    ]


def _traits(portraits: list[Portrait]) -> list[Trait]:
    largest = sorted(
        (portrait for portrait in portraits if portrait.traits), key=lambda portrait: -portrait.size
    )
    return [Trait(each, each.traits[0], bool(each.deviations[each.traits[0]] > 0)) for each in largest[:3]]
