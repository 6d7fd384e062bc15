"""The study's tables as DataFrames. Pandas loads only when one is asked for."""

from collections.abc import Callable, Container
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import numpy as np

from reportgen.arrays import NOISE, Ints
from reportgen.data.dataset import Dataset
from reportgen.study import records
from reportgen.study.contest import Contest
from reportgen.study.outcomes import Result
from reportgen.study.profiles import make_profile
from reportgen.study.tables import Crosstab

if TYPE_CHECKING:
    from pandas import DataFrame


def comparison(study: Contest) -> "DataFrame":
    """One row for each method, best first."""
    frame = _frame([records.method_record(study, outcome) for outcome in study.outcomes]).set_index("id")
    return frame.astype({"rank": "Int64", "k": "Int64"}).sort_values("rank", kind="stable")


def clusters(study: Contest, dataset: Dataset) -> "DataFrame":
    """One row for each kept row."""
    users: dict[str, Any] = dict(dataset.identifiers)
    if label := dataset.label:
        users[label.name] = np.array([*label.levels, ""], object)[label.codes]
    ours: dict[str, Any] = {}
    if answer := study.answer:
        ours = {"cluster": answer.labels, "certainty": answer.certainty.round(2)}
    ours |= {result.id: study.labels(result.id) for result in study.results}
    # The user's columns keep their names; one of ours steps aside if it has the same.
    columns = {_free_name("row", users): dataset.positions, **users}
    return _frame(
        columns | {_free_name(name, users): labels for name, labels in ours.items()}, index=dataset.index
    )


def crosstab(study: Contest, dataset: Dataset, result: Result) -> "DataFrame":
    """Clusters by classes."""
    table, levels = _by_class(study, dataset, result)
    order = [row.cluster for row in table.compositions] + ([NOISE] if table.noise.any() else [])
    return _frame(table.counts[order], index=order, columns=levels).rename_axis("cluster")


def purity(study: Contest, dataset: Dataset, result: Result) -> "DataFrame":
    """One row for each cluster."""
    return _frame(records.purity_records(*_by_class(study, dataset, result)), columns=_PURITY).set_index(
        "cluster"
    )


def class_split(study: Contest, dataset: Dataset, result: Result) -> "DataFrame":
    """One row for each class."""
    return _frame(records.split_records(*_by_class(study, dataset, result))).set_index("class")


def profile(study: Contest, dataset: Dataset, result: Result) -> "DataFrame":
    """Each cluster's size and means."""
    return _profile(dataset, study.labels(result.id))


def _profile(dataset: Dataset, labels: Ints) -> "DataFrame":
    names = [feature.name for feature in dataset.features]
    groups = make_profile(dataset, labels).groups
    frame = _frame([group.means for group in groups], columns=names).rename_axis("cluster")
    frame.insert(0, _free_name("size", names), [group.size for group in groups])
    return frame


def all_tables(study: Contest, dataset: Dataset) -> "dict[str, DataFrame]":
    """Every table that is not empty, by name."""

    def by_method(rows: Callable[[Result], list[records.Record]]) -> "DataFrame":
        return _frame([{"id": result.id, **row} for result in study.results for row in rows(result)])

    tables = {"comparison": comparison(study)}
    if answer := study.answer:
        tables["answer"] = _profile(dataset, answer.labels)
        if answer.stability is not None:
            tables["answer"].insert(1, _free_name("stability", tables["answer"]), answer.stability)
        tables["answer by k"] = _frame(records.k_records(answer))
    for result in study.detailed:
        views = (crosstab, purity, class_split, profile) if study.classes else (profile,)
        tables |= {f"{result.id} {view.__name__}": view(study, dataset, result) for view in views}
    tables |= {
        "features": _frame([asdict(feature) for feature in dataset.features]),
        "excluded": _frame([asdict(column) for column in dataset.excluded]),
        "sweeps": by_method(records.sweep_records),
        "mixtures": by_method(records.mixture_records),
        "seeds": by_method(records.rerun_records),
    }
    if sensitivity := study.sensitivity:
        tables["sensitivity"] = _frame([records.variation_record(each) for each in sensitivity.variations])
        tables["starts"] = _frame([asdict(each) for each in sensitivity.starts])
    tables["clusters"] = clusters(study, dataset)
    return {name: table for name, table in tables.items() if not table.empty}


_PURITY = ("cluster", "size", "majority", "majority_count", "purity")


def _by_class(study: Contest, dataset: Dataset, result: Result) -> tuple[Crosstab, tuple[str, ...]]:
    return study.counts_by_class(result.fit.labels), dataset.label.levels if dataset.label else ()


def _free_name(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_"
    return name


def _frame(data: Any, **options: Any) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame(data, **options)
