"""One method in detail, among the top places or in its family's chapter."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from reportgen.findings.classes import ClassReading, Confusion, Stray
from reportgen.findings.details import Detail, Picture
from reportgen.findings.grades import follows_classes
from reportgen.study.outcomes import TINY_CLUSTER_ROWS
from reportgen.study.publication import Publication
from reportgen.study.tables import Composition
from reportgen.views.class_tables import ClassTables, class_tables
from reportgen.views.profile_tables import ProfileTables, profile_tables

Untold = Literal["like-above", "withheld"]

_EXAMPLES = 2
_SMALL_SHARE = 0.2


@dataclass(frozen=True)
class ClassesView:
    """What the text says of a cross-tab, and its tables."""

    tables: ClassTables
    pure: list[int]
    others: list[int]
    """The clusters that are pure, and the rest."""
    mixed: list[Composition]
    all_whole: bool
    absorbed: Confusion | None
    """The one class without a cluster, and the class in whose cluster most of it lies."""
    confusion: Confusion | None
    """The worst, unless a mixed cluster shows it already."""
    is_mostly_right: bool
    """The worst confusion takes only a small part of its two classes."""
    repeats_above: bool
    """The classes fare just as under the method above."""


@dataclass(frozen=True)
class PicturesView:
    """What there is to see in the images of a labelled partition."""

    misleading: tuple[Picture, int] | None
    """A representative that is not of its cluster's majority, and that majority."""
    alike: list[Composition]
    """Two clusters with the same majority."""
    strays: list[Stray]
    stray_pictures: list[Picture]
    stray_rows: int


@dataclass(frozen=True)
class DetailView:
    """A method's finding, with its tables."""

    found: Detail
    is_top: bool
    has_equal_sizes: bool
    only_peels_off: bool
    """Nearly all rows are in one cluster, and not because the classes are so."""
    untold: Untold | None
    """Why the traits of a table's clusters are left out."""
    classes: ClassesView | None
    profile: ProfileTables | None
    """None for images, which get pictures."""
    pictures: PicturesView


def detail_view(study: Publication, found: Detail) -> DetailView:
    """Of one of the study's detailed methods."""
    result, data = found.result, study.data
    return DetailView(
        found=found,
        is_top=(found.rank or 0) <= study.recipe.top,
        has_equal_sizes=bool(result.sizes.min() == result.sizes.max()),
        only_peels_off="degenerate" in result.warnings and not follows_classes(found.match),
        untold=None if data.image_shape else _untold(found),
        classes=_classes(study, found),
        profile=None if data.image_shape else profile_tables(data, found.profile),
        pictures=_pictures(found),
    )


def _untold(found: Detail) -> Untold | None:
    if found.contrast and found.contrast.is_alike:
        return "like-above"
    return "withheld" if found.profile.withheld and len(found.profile.portraits) < 2 else None


def _classes(study: Publication, found: Detail) -> ClassesView | None:
    reading, label = found.classes, study.data.label
    if reading is None or label is None:
        return None
    pure = sorted(line.cluster for line in reading.pure)
    return ClassesView(
        tables=class_tables(reading.table, label.levels, study.data.rows),
        pure=pure,
        others=[number for number in range(found.result.k) if number not in pure],
        mixed=reading.mixed[:_EXAMPLES],
        all_whole=len(reading.whole) == len(label.levels),
        absorbed=_absorbed(reading),
        confusion=reading.confusions[0] if reading.confusions and not reading.mixed else None,
        is_mostly_right=all(_is_small(each, reading) for each in reading.confusions[:1]),
        repeats_above=any(reading.pattern) and bool(found.contrast and found.contrast.has_same_pattern),
    )


def _is_small(confusion: Confusion, reading: ClassReading) -> bool:
    return confusion.rows <= _SMALL_SHARE * sum(
        reading.table.splits[level].size for level in confusion.levels
    )


def _absorbed(reading: ClassReading) -> Confusion | None:
    # Unlike `leaderless`, this counts the loser of a tie.
    leaders = {row.majority for row in reading.table.compositions if row.size >= TINY_CLUSTER_ROWS}
    unled = set(range(len(reading.table.splits))) - leaders - set(reading.whole)
    if len(unled) != 1:
        return None
    (level,) = unled
    stray = next((each for each in reading.strays if each.level == level), None)
    if stray is None or 2 * stray.rows <= reading.table.splits[level].size:
        return None
    return Confusion((min(level, stray.majority), max(level, stray.majority)), stray.rows)


def _pictures(found: Detail) -> PicturesView:
    lines = found.classes.table.compositions if found.classes else []
    sizeable = {line.cluster: line for line in lines if line.cluster not in found.tiny}
    misleading = (
        (picture, sizeable[picture.cluster].majority)
        for picture in found.representatives
        if picture.cluster in sizeable and picture.level not in (None, sizeable[picture.cluster].majority)
    )
    shown = [sizeable[picture.cluster] for picture in found.representatives if picture.cluster in sizeable]
    alike = (list(both) for both in pairwise(shown) if both[0].majority == both[1].majority)
    return PicturesView(
        misleading=next(misleading, None),
        alike=next(alike, []),
        strays=[stray for stray, _ in found.misplaced],
        stray_pictures=[picture for _, picture in found.misplaced],
        stray_rows=sum(line.size - line.majority_count for line in lines),
    )
