"""One method in detail, among the top places or in its family's chapter."""

from dataclasses import dataclass
from typing import Literal

from reportgen.findings.classes import Confusion, Stray
from reportgen.findings.details import Detail, Picture
from reportgen.findings.grades import follows_classes
from reportgen.study.publication import SMALLEST_SHOWN, Publication
from reportgen.study.tables import Composition
from reportgen.views.class_tables import ClassTables, class_tables
from reportgen.views.profile_tables import ProfileTables, RowName, profile_tables, row_names

Untold = Literal["like-the-answer", "no-structure", "like-above", "withheld"]

_MOVED_ROWS_NAMED = 6
_STRAYS = 0.02
_EXAMPLES = 2


@dataclass(frozen=True)
class ClassesView:
    """What the text says of a cross-tab, and its tables."""

    tables: ClassTables
    pure: list[int]
    all_pure: bool
    mixed: list[Composition]
    all_whole: bool
    other_split: list[int]
    """The split classes after the most scattered one."""
    confusions: list[Confusion]
    more_confusions: int
    has_remarks: bool
    repeats_above: bool
    """The classes fare just as under the method above."""


@dataclass(frozen=True)
class DetailView:
    """A method's finding, with its tables."""

    found: Detail
    is_top: bool
    has_equal_sizes: bool
    only_peels_off: bool
    """Nearly all rows are in one cluster, and not because the classes are so."""
    hides_a_large_cluster: bool
    repeats_above: bool
    """It is the partition above but for a stray or two, and further from the answer than from that."""
    untold: Untold | None
    """Why the traits of a table's clusters are left out."""
    movers: list[RowName]
    """The rows that the answer puts elsewhere, if they are few and have names."""
    classes: ClassesView | None
    profile: ProfileTables | None
    """None for images, which get pictures."""
    strays: list[Stray]
    stray_pictures: list[Picture]

    @property
    def names_clusters(self) -> bool:
        """Whether the text speaks of its clusters by number."""
        change = self.found.to_answer.regrouping if self.found.to_answer else None
        return not self.untold or bool(change and (change.merged or change.divided))


def detail_view(study: Publication, found: Detail) -> DetailView:
    """Of one of the study's detailed methods."""
    result, data = found.result, study.data
    is_top = (found.rank or 0) <= study.recipe.top
    moved = found.to_answer.regrouping.moved_rows if found.to_answer and study.recipe.id is not None else ()
    return DetailView(
        found=found,
        is_top=is_top,
        has_equal_sizes=bool(result.sizes.min() == result.sizes.max()),
        only_peels_off="degenerate" in result.warnings and not follows_classes(found.match),
        hides_a_large_cluster=any(result.sizes[each] >= SMALLEST_SHOWN for each in found.profile.withheld),
        repeats_above=_repeats_above(found),
        untold=None if data.image_shape else _untold(study, found, is_top),
        movers=row_names(data, list(moved)) if len(moved) <= _MOVED_ROWS_NAMED else [],
        classes=_classes(study, found, is_top),
        profile=None if data.image_shape else profile_tables(data, found.profile),
        strays=[stray for stray, _ in found.misplaced],
        stray_pictures=[picture for _, picture in found.misplaced],
    )


def _repeats_above(found: Detail) -> bool:
    if not (found.contrast and found.to_answer):
        return False
    to_above = found.contrast.regrouping
    return to_above.moved_share <= _STRAYS and to_above.moved < found.to_answer.regrouping.moved


def _untold(study: Publication, found: Detail, is_top: bool) -> Untold | None:
    if found.to_answer and found.to_answer.is_alike:
        return "like-the-answer"
    if found.to_answer and study.structure == "none":
        return "no-structure"
    if is_top and found.contrast and (found.contrast.is_alike or _repeats_above(found)):
        return "like-above"
    return "withheld" if found.profile.withheld and len(found.profile.portraits) < 2 else None


def _classes(study: Publication, found: Detail, is_top: bool) -> ClassesView | None:
    reading, label = found.classes, study.data.label
    if reading is None or label is None:
        return None
    has_pattern = bool(reading.whole or reading.split or reading.leaderless)
    return ClassesView(
        tables=class_tables(reading.table, label.levels, study.data.rows),
        pure=sorted(line.cluster for line in reading.pure),
        all_pure=len(reading.pure) == found.result.k,
        mixed=reading.mixed[:_EXAMPLES],
        all_whole=len(reading.whole) == len(label.levels),
        other_split=sorted(split.level for split in reading.split[1:]),
        confusions=reading.confusions[:_EXAMPLES],
        more_confusions=len(reading.confusions[_EXAMPLES:]),
        has_remarks=has_pattern or bool(reading.confusions),
        repeats_above=is_top and has_pattern and bool(found.contrast and found.contrast.has_same_pattern),
    )
