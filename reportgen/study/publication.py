"""The one place where privacy is enforced.

The PDF, the HTML and the JSON are made from a Publication, and never see a Study. What they may not show is
not in it: without --id, no single row of a user's table, and no profile of a cluster under five rows.
"""

import hashlib
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.data import vocabulary
from reportgen.data.dataset import Categorical, Dataset, Excluded, Feature, WordedScale
from reportgen.data.decisions import Note, Source
from reportgen.settings import Column, Recipe, listed
from reportgen.study.answer.answer import Answer
from reportgen.study.contest import Contest
from reportgen.study.external import similarity
from reportgen.study.profiles import CategoryCounts, Profile, make_profile
from reportgen.study.study import Study

SMALLEST_SHOWN = 5
ANSWER = "answer"
FINER = "finer"


@dataclass(frozen=True)
class SingleRows:
    """The rows themselves, where they may be shown."""

    values: Floats
    positions: Ints
    names: list[str] | None
    """From the column of --id."""


@dataclass(frozen=True)
class PublicData:
    """What may be said of a data set."""

    name: str
    source: Source
    rows: int
    features: tuple[Feature, ...]
    label: Categorical | None
    image_shape: tuple[int, ...] | None
    id_column: str | None
    """The column that names the single rows."""
    scales: tuple[WordedScale, ...]
    unit: str | None
    excluded: tuple[Excluded, ...]
    notes: tuple[Note, ...]
    fingerprint: str
    pixel_range: tuple[float, float] | None
    single_rows: SingleRows | None
    hides_identifiers: bool

    @property
    def is_digits(self) -> bool:
        """Whether it is the data of the case study."""
        return (self.source, self.name) == ("bundled", "digits")


@dataclass(frozen=True, repr=False, eq=False)
class Publication(Contest):
    """A study as it may be handed round."""

    data: PublicData
    profiles: dict[str, Profile]
    """Of the detailed methods by id, and of a table's ANSWER and its FINER level."""

    @property
    def leading_answer(self) -> Answer | None:
        """The answer, if it opens the report. With labels, and for images, the top methods do."""
        return self.answer if ANSWER in self.profiles and self.data.label is None else None

    @cached_property
    def similarities_to_answer(self) -> dict[str, float]:
        """Each method's ARI with the answer, over all rows."""
        answer = self.answer
        return (
            {each.id: similarity(answer.labels, self.labels(each.id)) for each in self.results}
            if answer
            else {}
        )


def publish(study: Study) -> Publication:
    """The study without what a reader may not see."""
    dataset = study.dataset
    partitions = {result.id: study.labels(result.id) for result in study.detailed}
    answer = study.answer
    if answer and not dataset.image_shape:
        own = {ANSWER: answer.labels}
        if answer.alternatives and answer.alternatives[-1].k > answer.k:
            own[FINER] = answer.alternatives[-1].labels
        partitions = partitions | own if dataset.label else own | partitions
    profiles = {key: make_profile(dataset, labels) for key, labels in partitions.items()}
    if dataset.private:
        first = next(iter(partitions.values()), None)
        for key, labels in partitions.items():
            is_first = first is not None and similarity(first, labels) == 1
            profiles[key] = censored(profiles[key], int((labels == NOISE).sum()), is_first=is_first)
    shared = {field.name: getattr(study, field.name) for field in fields(Contest)}
    shared["recipe"] = _without_names(study.recipe, dataset.neutral_names)
    return Publication(**shared, data=_public(dataset), profiles=profiles)


def censored(profile: Profile, noise: int, *, is_first: bool) -> Profile:
    """Without single rows or small clusters, nor anything from which they follow by subtraction."""
    withheld, hidden_rows = [], noise
    for group in sorted(profile.groups, key=lambda group: group.size):
        # The whole less the other clusters would reveal a small one, so the next smallest goes with it.
        if group.size < SMALLEST_SHOWN or 0 < hidden_rows < SMALLEST_SHOWN:
            withheld.append(group.cluster)
            hidden_rows += group.size
    groups = [
        replace(group, typical=[], categories=list(map(_without_rare_levels, group.categories)))
        for group in profile.groups
        if group.cluster not in withheld
    ]
    if not is_first:  # Two partitions that differ by a row would give that row away.
        groups = [replace(group, means=None, categories=[]) for group in groups]
    explained = profile.explained if is_first and not withheld else None
    hides_large = any(profile.groups[each].size >= SMALLEST_SHOWN for each in withheld)
    return replace(
        profile,
        groups=groups,
        withheld=sorted(withheld),
        hides_a_large_cluster=hides_large,
        explained=explained,
    )


def _without_rare_levels(category: CategoryCounts) -> CategoryCounts:
    """A category that few rows have would point to them, so it is counted but not named."""
    named = zip(category.levels, category.overall, strict=True)
    return replace(category, levels=tuple(level if rows >= SMALLEST_SHOWN else "" for level, rows in named))


def _without_rare_answers(scale: WordedScale) -> WordedScale:
    return replace(scale, answers=tuple(each for each in scale.answers if each.rows >= SMALLEST_SHOWN))


def fingerprint(dataset: Dataset) -> str:
    """Changes with any clustered value or label."""
    digest = hashlib.sha256(np.ascontiguousarray(dataset.values, "<f8").data)
    if dataset.label:
        digest.update(dataset.label.codes.astype("<i4").data)
    return digest.hexdigest()[:16]


def _public(dataset: Dataset) -> PublicData:
    values, features, scales, single_rows = dataset.values, dataset.features, dataset.scales, None
    if dataset.private:
        features = tuple(replace(feature, minimum=None, maximum=None) for feature in features)
        scales = tuple(map(_without_rare_answers, scales))
    else:
        single_rows = SingleRows(values, dataset.positions, dataset.identifiers.get(dataset.id_column or ""))
    return PublicData(
        name=dataset.name,
        source=dataset.source,
        rows=dataset.rows,
        features=features,
        label=dataset.label,
        image_shape=dataset.image_shape,
        id_column=dataset.id_column if single_rows else None,
        scales=scales,
        unit=dataset.unit,
        excluded=dataset.excluded,
        notes=dataset.notes,
        fingerprint=fingerprint(dataset),
        pixel_range=(float(values.min()), float(values.max())) if dataset.image_shape else None,
        single_rows=single_rows,
        hides_identifiers=dataset.private and bool(dataset.identifiers.keys() - {dataset.id_column}),
    )


def _without_names(recipe: Recipe, neutral_names: dict[str, str]) -> Recipe:
    """The report prints the command that rebuilds it. There, a person's column is given by its position."""
    if not neutral_names:
        return recipe
    positions = {vocabulary.key(header): name.split()[-1] for header, name in neutral_names.items()}

    def neutral(column: Column) -> Column:
        return positions.get(vocabulary.key(str(column)), column)

    changes: dict[str, object] = {
        option: [neutral(name) for item in getattr(recipe, option) for name in listed([neutral(item)])]
        for option in ("columns", "exclude", "categorical")
    }
    changes["weight"] = {neutral(column): weight for column, weight in recipe.weight.items()}
    return recipe.updated(changes | {"label": recipe.label and neutral(recipe.label)})
