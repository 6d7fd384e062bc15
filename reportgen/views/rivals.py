"""The top places beside the answer, where that opens the report."""

from dataclasses import dataclass
from typing import Literal

from reportgen.findings.comparison import has_ranks
from reportgen.findings.details import Detail
from reportgen.findings.likeness import Likeness
from reportgen.study.answer.choice import NESTED_SHARE
from reportgen.study.publication import Publication
from reportgen.views.profile_tables import ProfileTables, RowName, few_names, profile_tables

Change = Literal["keeps", "joins", "divides", "redraws"]

_SIZES_LISTED = 6


@dataclass(frozen=True)
class Rival:
    """One place, and what it does otherwise than the answer."""

    found: Detail
    likeness: Likeness
    sizes: list[int]
    """Largest first; none if they are too many to list."""
    is_lopsided: bool
    only_regroups: bool
    """It is the answer with some clusters joined or divided, strays aside."""
    movers: list[RowName]
    """The rows that the answer puts elsewhere, if they are few and have names."""
    profile: ProfileTables | None
    """Only of a grouping that is another way to see the table."""

    @property
    def level(self) -> Change | None:
        """Whether, on the whole, it is the answer at a finer or a coarser level."""
        is_nested = self.likeness.regrouping.nested_share >= NESTED_SHARE
        if self.is_lopsided or self.found.result.noise or self.likeness.k == "same" or not is_nested:
            return None
        return "divides" if self.likeness.k == "higher" else "joins"

    @property
    def changes(self) -> list[Change]:
        """What it does to the answer's clusters."""
        change = self.likeness.regrouping
        if self.likeness.is_alike:
            return ["keeps"]
        if self.is_lopsided or not self.only_regroups:
            return [self.level or "redraws"]
        made: dict[Change, object] = {"joins": change.merged, "divides": change.divided}
        return [kind for kind, nesting in made.items() if nesting]


def rival_views(study: Publication, top: list[Detail]) -> list[Rival]:
    """None unless the answer leads, there are methods to rank, and their scores can rank them."""
    if sum(len(place.results) for place in study.places) < 2 or not has_ranks(study):
        return []
    return [_rival(study, each, each.to_answer) for each in top if each.to_answer]


def _rival(study: Publication, found: Detail, likeness: Likeness) -> Rival:
    assert study.answer
    result, change = found.result, likeness.regrouping
    lost, gained = (len(each.parts) - 1 if each else 0 for each in (change.merged, change.divided))
    only_regroups = bool(lost or gained) and result.k - len(found.tiny) == study.answer.k - lost + gained
    is_lopsided = "degenerate" in result.warnings
    is_known = likeness.is_alike or only_regroups or bool(found.contrast and found.contrast.is_alike)
    is_told = not (is_known or is_lopsided) and found.profile.portraits[1:]
    return Rival(
        found=found,
        likeness=likeness,
        sizes=sorted(result.sizes.tolist(), reverse=True) if result.k <= _SIZES_LISTED else [],
        is_lopsided=is_lopsided,
        only_regroups=only_regroups,
        movers=few_names(study, change.moved_rows),
        profile=profile_tables(study.data, found.profile) if is_told else None,
    )
