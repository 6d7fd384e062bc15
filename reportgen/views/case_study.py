"""Where a run on Digits differs from the case study that it follows."""

from dataclasses import dataclass

from reportgen.findings.comparison import ComparisonFindings, Standing
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication

# The ARIs that the case study prints.
PUBLISHED = {"ward": 0.688, "dec": 0.566}


@dataclass(frozen=True)
class CaseStudyView:
    """Ward, which wins there, and what stands otherwise here."""

    published: dict[str, float]
    ward: Standing
    added_above: list[Result]
    """Methods that the case study lacks, and that rank above Ward."""
    dec: Standing | None
    dec_straddles_ward: bool
    """Over the seeds, DEC scores both above and below Ward."""


def case_study_view(study: Publication, found: ComparisonFindings) -> CaseStudyView | None:
    """None unless Ward was ranked by its ARI on Digits."""
    standings = {standing.result.id: standing for standing in found.standings}
    if not (study.data.is_digits and study.criterion == "ari" and "ward" in standings):
        return None
    ward, dec = standings["ward"], standings.get("dec")
    above = [standing.result for standing in found.standings if standing.rank < ward.rank]
    return CaseStudyView(
        published=PUBLISHED,
        ward=ward,
        added_above=[result for result in above if not result.method.in_case_study],
        dec=dec,
        dec_straddles_ward=dec is not None and dec.low < ward.score < dec.high,
    )
