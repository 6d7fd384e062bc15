"""The answer's tables: its means, its categories, and the indices by K."""

from dataclasses import dataclass

import numpy as np

from reportgen.findings.answer import (
    AnswerFindings,
)
from reportgen.findings.profiles import Mark
from reportgen.study.answer.evidence import Index
from reportgen.study.publication import ANSWER, Publication
from reportgen.views.layout import Cell, blocks, heat
from reportgen.views.numbers import fixed, measured, percent
from reportgen.views.profile_tables import mean_cell, mean_of

_CLUSTERS_ACROSS = 6
_LEVELS_ACROSS = 6
_CATEGORIES_TABULATED = 3
_MARKS_TOLD = 3
_NAMING_SHARE = 0.8


@dataclass(frozen=True)
class ValuesBlock:
    """Some clusters across the page, with a row for each feature and the whole last."""

    clusters: list[int]
    rows: list[list[Cell]]


@dataclass(frozen=True)
class CategoryTable:
    """A category's share in each cluster."""

    column: str
    levels: list[str]
    rows: list[tuple[int, list[Cell]]]
    overall: list[Cell]
    marks: list[tuple[int, Mark]]
    names_all: bool
    """Every cluster is nearly all of one category, and no two of the same."""


def values_blocks(study: Publication, found: AnswerFindings, features: list[int]) -> list[ValuesBlock]:
    """The means of these features, in as many tables as the clusters need."""
    tables = []
    for block in blocks(found.profile.portraits, _CLUSTERS_ACROSS):
        rows: list[list[Cell]] = []
        for at in features:
            feature = study.data.features[at]
            cells = [mean_cell(feature, portrait, at) for portrait in block]
            rows.append([feature.name, *cells, mean_of(feature, feature.mean)])
        tables.append(ValuesBlock([portrait.cluster for portrait in block], rows))
    return tables


def category_tables(study: Publication, found: AnswerFindings) -> tuple[list[CategoryTable], list[str]]:
    """Tables of the categories that mark some cluster, and the names of those that mark none."""
    groups = study.profiles[ANSWER].groups
    tables, unrelated = [], []
    for at, category in enumerate(groups[0].categories if groups else ()):
        marked = [
            (portrait.cluster, mark)
            for portrait in found.profile.portraits
            for mark in portrait.marks
            if mark.column == category.column
        ]
        if not marked:
            unrelated.append(category.column)
            continue
        shown = np.sort(np.argsort(-category.overall, kind="stable")[:_LEVELS_ACROSS])
        shown = shown[[bool(category.levels[level]) for level in shown]]
        rows = []
        for group in groups:
            counts = group.categories[at].counts
            shares = counts[shown] / max(1, counts.sum())
            cells: list[Cell] = [(percent(share), f"h{heat(share)}") for share in shares]
            rows.append((group.cluster, cells))
        overall: list[Cell] = [percent(count / category.overall.sum()) for count in category.overall[shown]]
        tables.append(
            CategoryTable(
                category.column,
                [category.levels[level] for level in shown],
                rows,
                overall,
                marked[:_MARKS_TOLD],
                names_all=len({mark.level for _, mark in marked if mark.share >= _NAMING_SHARE})
                == len(found.clusters),
            )
        )
    return sorted(tables, key=lambda table: -len(table.marks))[:_CATEGORIES_TABULATED], unrelated


def has_bic(found: AnswerFindings) -> bool:
    """Whether a mixture could be fitted at any K."""
    return any(row.bic is not None for row in found.answer.by_k)


def k_rows(found: AnswerFindings) -> list[tuple[list[Cell], bool]]:
    """Each K's cells, with every index's pick shaded, and whether it is the answer's K."""
    rows: list[tuple[list[Cell], bool]] = []
    by_k, with_bic = found.answer.by_k, has_bic(found)
    best_score = max((row.score for row in by_k if row.score is not None), default=None)
    for row in by_k:
        indices = row.indices
        texts: dict[Index, str] = {
            "silhouette": fixed(indices.silhouette, 3),
            "elbow": measured(indices.wss, by_k[-1].indices.wss),
            "gap": fixed(indices.gap, 3),
            "calinski-harabasz": fixed(indices.calinski_harabasz, 1),
        }
        if with_bic:
            texts["bic"] = fixed(row.bic, 1)
        cells = [
            (text, "h2" if found.answer.picks.get(index) == indices.k else "")
            for index, text in texts.items()
        ]
        cells.insert(list(texts).index("gap") + 1, (fixed(indices.gap_error, 3), ""))
        score = fixed(row.score, 2), "h2" if row.score is not None and row.score == best_score else ""
        rows.append(([fixed(indices.k, 0), *cells, score], indices.k == found.answer.k))
    return rows
