"""The chapter on the data."""

from dataclasses import dataclass

from reportgen.data.dataset import Feature
from reportgen.data.decisions import Reason
from reportgen.findings.data import DataFindings
from reportgen.methods.networks import Training
from reportgen.study.publication import Publication
from reportgen.views.layout import widest
from reportgen.views.numbers import Number, fixed, measured, percent

_PAGE_CHARACTERS = 96
_LONGEST_NAME_ACROSS = 14


@dataclass(frozen=True)
class ClassesView:
    """The sizes of the true classes."""

    names: tuple[str, ...]
    sizes: list[Number]
    shares: list[Number]
    smallest: int
    largest: int
    fit_across: bool


@dataclass(frozen=True)
class DataView:
    """Where the data came from, what it is like, and what was done to it."""

    facts: DataFindings
    is_grey: bool
    classes: ClassesView | None
    features: list[tuple[str, list[Number]]]
    lists_all_features: bool
    spread_range: tuple[Number, Number]
    uses_scaled_input: bool
    feeds_networks: bool
    neighbours_use_other_input: bool
    weighted: list[Feature]
    excluded: list[tuple[Reason, list[str]]]


def data_view(study: Publication, facts: DataFindings) -> DataView:
    """Minima and maxima are listed only where the publication has them."""
    data, results = study.data, study.results
    features = []
    for feature in (data.features[at] for at in facts.listed_features):
        numbers = feature.mean, feature.std, feature.minimum, feature.maximum
        features.append((feature.name, [measured(each, feature.std) for each in numbers if each is not None]))
    narrow, wide = data.features[facts.narrowest].std, data.features[facts.widest].std
    on_neighbours = [result.method for result in results if result.method.family in ("density", "neighbour")]
    unused = [column for column in data.excluded if column.name != data.id_column]
    return DataView(
        facts=facts,
        is_grey=data.image_shape is not None and len(data.image_shape) == 2,
        classes=_classes(study, facts),
        features=features,
        lists_all_features=len(features) == len(data.features),
        spread_range=(measured(narrow, narrow), measured(wide, wide)),
        uses_scaled_input=any(result.method.space.input == "scaled" for result in results),
        feeds_networks=any(result.fit.find(Training) for result in results),
        neighbours_use_other_input=study.scales["common"] != study.scales["scaled"]
        and any(method.space.input == "common" for method in on_neighbours),
        weighted=[feature for feature in data.features if feature.weight != 1],
        excluded=[
            (reason, [column.name for column in unused if column.reason == reason])
            for reason in sorted({column.reason for column in unused})
        ],
    )


def _classes(study: Publication, facts: DataFindings) -> ClassesView | None:
    label, sizes = study.data.label, facts.class_sizes
    if label is None or sizes is None:
        return None
    name_width = widest(label.levels)
    cell_width = max(name_width, len(fixed(study.data.rows, 0)), 5) + 2
    return ClassesView(
        names=label.levels,
        sizes=[fixed(size, 0) for size in sizes],
        shares=[percent(size / sizes.sum()) for size in sizes],
        smallest=int(sizes.min()),
        largest=int(sizes.max()),
        fit_across=len(sizes) * cell_width <= _PAGE_CHARACTERS and name_width <= _LONGEST_NAME_ACROSS,
    )
