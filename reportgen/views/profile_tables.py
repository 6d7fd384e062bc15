"""One partition against the features, laid out to fit the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.arrays import Ints
from reportgen.data.dataset import Feature
from reportgen.findings.profiles import Portrait, ProfileReading
from reportgen.study.publication import Publication, PublicData
from reportgen.views.layout import Cell, blocks, deviation_heat, widest
from reportgen.views.numbers import Number, measured, percent

_MAX_FEATURES_ACROSS = 7
_PAGE_CHARACTERS = 84
_NAMED_IN_TEXT = 6


@dataclass(frozen=True)
class RowName:
    """One row: by its --id if it has one, or else by its position."""

    name: str
    position: int


@dataclass(frozen=True)
class Departure:
    """How a cluster's mean of one feature departs from the overall mean."""

    feature: str
    is_share: bool
    is_high: bool
    mean: Number | None
    overall: Number
    deviations: float


@dataclass(frozen=True)
class TraitsRow:
    """What sets one cluster apart."""

    portrait: Portrait
    traits: list[Departure]
    typical: list[RowName]


@dataclass(frozen=True)
class MeansRow:
    """One cluster's means, and the values of its most typical row."""

    cluster: int
    cells: list[Cell]
    example: RowName | None
    example_cells: list[Number]


@dataclass(frozen=True)
class MeansBlock:
    """As many features as fit across the page."""

    features: list[str]
    rows: list[MeansRow]
    overall: list[Number]


@dataclass(frozen=True)
class ProfileTables:
    """The traits and the means of the clusters that may be shown."""

    traits: list[TraitsRow]
    means: list[MeansBlock]
    lists_all_features: bool
    most_distinct: TraitsRow | None


def profile_tables(data: PublicData, profile: ProfileReading) -> ProfileTables:
    """Without means, the cells hold only arrows."""
    traits = [
        TraitsRow(
            portrait,
            [_departure(data.features[at], portrait, at) for at in portrait.traits],
            row_names(data, portrait.typical),
        )
        for portrait in profile.portraits
    ]
    extremes = [measured(value, each.std) for each in data.features for value in _extremes(each)]
    across = min(_MAX_FEATURES_ACROSS, _PAGE_CHARACTERS // (widest(extremes) + 5))
    means = [
        MeansBlock(
            [data.features[at].name for at in block],
            [_means_row(data, portrait, block) for portrait in profile.portraits],
            [mean_of(data.features[at], data.features[at].mean) for at in block],
        )
        for block in blocks(profile.features, across)
    ]
    most_distinct = next((row for row in traits if row.portrait is profile.most_distinct), None)
    return ProfileTables(traits, means, len(profile.features) == len(data.features), most_distinct)


def mean_of(feature: Feature, mean: float) -> Number:
    """In the file's units. That of a category's indicator is a share."""
    return percent(mean) if feature.category else measured(mean, feature.std)


def _extremes(feature: Feature) -> tuple[float, float]:
    if feature.minimum is None or feature.maximum is None:
        return feature.mean, feature.mean + 3 * feature.std
    return feature.minimum, feature.maximum


def _departure(feature: Feature, portrait: Portrait, at: int) -> Departure:
    mean = None if portrait.means is None else mean_of(feature, portrait.means[at])
    deviation = portrait.deviations[at]
    return Departure(
        feature.name,
        bool(feature.category),
        bool(deviation > 0),
        mean,
        mean_of(feature, feature.mean),
        abs(deviation),
    )


def row_names(data: PublicData, rows: list[int]) -> list[RowName]:
    """None of them, where single rows may not be shown."""
    shown = data.single_rows
    if shown is None:
        return []
    return [RowName(shown.names[row] if shown.names else "", int(shown.positions[row])) for row in rows]


def few_names(study: Publication, rows: Ints) -> list[RowName]:
    """None unless the rows have names, and are few enough for a sentence."""
    return (
        row_names(study.data, rows.tolist())
        if study.recipe.id is not None and len(rows) <= _NAMED_IN_TEXT
        else []
    )


def mean_cell(feature: Feature, portrait: Portrait, at: int) -> Cell:
    """A cluster's mean of feature number `at`, shaded. Where it may not be shown, arrows alone."""
    step = deviation_heat(portrait.deviations[at])
    arrow, shade = ("▲ ", "up") if portrait.deviations[at] > 0 else ("▼ ", "down")
    if portrait.means is None:
        return arrow * step, f"n {shade}{step}"
    return arrow * min(step, 1) + mean_of(feature, portrait.means[at]), f"n {shade}{step}"


def _means_row(data: PublicData, portrait: Portrait, block: Sequence[int]) -> MeansRow:
    cells = [mean_cell(data.features[at], portrait, at) for at in block]
    if not (data.single_rows and portrait.typical):
        return MeansRow(portrait.cluster, cells, None, [])
    values = data.single_rows.values[portrait.typical[0]]
    example = [measured(values[at], data.features[at].std) for at in block]
    return MeansRow(portrait.cluster, cells, row_names(data, portrait.typical)[0], example)
