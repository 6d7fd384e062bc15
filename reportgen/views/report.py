"""Every chapter's view. A chapter with nothing to say has None."""

from dataclasses import dataclass

from reportgen.findings.collect import Findings
from reportgen.settings import Edition
from reportgen.study.publication import Publication
from reportgen.views import (
    answer,
    appendices,
    classic,
    comparison,
    conclusion,
    data,
    detail,
    families,
    front,
    rivals,
    sensitivity,
)
from reportgen.views.layout import widest
from reportgen.views.lessons import Lessons, lessons_view
from reportgen.views.numbers import Number

_LONG_TITLE = 60


@dataclass(frozen=True)
class Views:
    """The whole report, in its order."""

    is_full: bool
    has_long_title: bool
    is_digits: bool
    is_searched: bool
    """K was chosen from a range, and not given."""
    is_sampled: bool
    cover: front.CoverView
    summary: front.SummaryView
    answer: answer.AnswerView | None
    data: data.DataView
    foundations: front.FoundationsView
    lessons: Lessons
    classic: classic.ClassicView | None
    mixture: families.MixtureView | None
    density: families.DensityView | None
    projection: families.ProjectionView | None
    network: families.NetworkView | None
    neighbour: families.NeighbourView | None
    judged: dict[str, list[Number]]
    """The last cells of each result's row in its family's table."""
    comparison: comparison.ComparisonView
    sensitivity: sensitivity.SensitivityView | None
    top: list[detail.DetailView]
    rivals: list[rivals.Rival]
    """The top places are in one of these two."""
    conclusion: conclusion.ConclusionView
    sweeps: list[appendices.SweepView]
    reproduction: appendices.ReproductionView


def build_views(study: Publication, found: Findings, edition: Edition) -> Views:
    """The views of one edition of a study."""
    top = [detail.detail_view(study, each) for each in found.top if not study.leading_answer]
    return Views(
        is_full=not edition.brief,
        has_long_title=widest([edition.title or ""]) > _LONG_TITLE,
        is_digits=study.data.is_digits,
        is_searched=len(study.ks) > 1,
        is_sampled=len(study.fitted_rows) != study.data.rows,
        cover=front.cover_view(study),
        summary=front.summary_view(study, found),
        answer=answer.answer_view(study, found.answer),
        data=data.data_view(study, found.data),
        foundations=front.foundations_view(study, found),
        lessons=lessons_view(study, found),
        classic=classic.classic_view(study, found),
        mixture=families.mixture_view(study, found),
        density=families.density_view(study, found),
        projection=families.projection_view(study, found),
        network=families.network_view(study, found),
        neighbour=families.neighbour_view(study, found),
        judged={result.id: families.judged(study, result) for result in study.results},
        comparison=comparison.comparison_view(study, found),
        sensitivity=sensitivity.sensitivity_view(study, found),
        top=top,
        rivals=rivals.rival_views(study, found.top),
        conclusion=conclusion.conclusion_view(study, found),
        sweeps=appendices.sweep_views(study),
        reproduction=appendices.reproduction_view(study, edition),
    )
