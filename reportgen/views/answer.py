"""The chapter that gives a table's one grouping."""

from dataclasses import dataclass

import numpy as np

from reportgen.findings.answer import AnswerFindings, Index, NamedCluster
from reportgen.findings.profiles import Mark
from reportgen.plots.values import Panel, Series
from reportgen.study.answer import evidence
from reportgen.study.answer.simple import Leaf
from reportgen.study.publication import ANSWER, Publication
from reportgen.views.answer_charts import Biplot, NamedTree, ProfileChart, biplot, named_tree, profile_chart
from reportgen.views.layout import Cell, blocks, heat
from reportgen.views.numbers import fixed, measured, percent
from reportgen.views.profile_tables import RowName, mean_cell, mean_of, row_names

_FEATURES_LISTED = 20
_CLUSTERS_ACROSS = 6
_LEVELS_ACROSS = 6
_CATEGORIES_TABULATED = 3
_MARKS_TOLD = 3
_NAMING_SHARE = 0.8
_MEMBERS_LISTED = 300
_CLUSTERS_IN_SUMMARY = 8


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


@dataclass(frozen=True)
class Members:
    """Who is in one cluster, each with whether it is borderline."""

    cluster: NamedCluster
    rows: list[tuple[RowName, bool]]


@dataclass(frozen=True)
class AnswerView:
    """The groups, their members and values, and why there are so many."""

    found: AnswerFindings
    leads: bool
    """It opens the report. With labels, the top methods do."""
    in_summary: list[NamedCluster]
    shaky: list[int]
    least_stability: float
    is_thinned: bool
    """The indices were measured on a sample of the fitted rows."""
    has_gaps: bool
    has_plain_input: bool
    """It was found on the very values that the methods' chapters use."""
    has_bic: bool
    blurred: list[tuple[NamedCluster, int]]
    """The clusters of which most rows are borderline, and how many are."""
    agreeing: list[Index]
    differing: list[tuple[Index, int]]
    k_rows: list[tuple[list[Cell], bool]]
    curves: list[Panel]
    values: list[ValuesBlock]
    lists_all_features: bool
    categories: list[CategoryTable]
    unrelated_categories: list[str]
    members: list[Members]
    outliers: list[RowName]
    rule: list[Leaf]
    rule_accuracy: float
    mean_silhouette: float
    silhouettes: list[list[float]]
    profile: ProfileChart | None
    biplot: Biplot | None
    tree: NamedTree | None


def answer_view(study: Publication, found: AnswerFindings | None) -> AnswerView | None:
    """Members, the biplot and the dendrogram need single rows."""
    if found is None:
        return None
    answer, data = found.answer, study.data
    features = np.argsort(-study.profiles[ANSWER].between, kind="stable")[:_FEATURES_LISTED].tolist()
    categories, unrelated = _categories(study, found)
    own = answer.labels[answer.fitted]
    has_gaps = any(feature.filled for feature in data.features)
    return AnswerView(
        found=found,
        leads=study.leading_answer is not None,
        in_summary=found.clusters[:_CLUSTERS_IN_SUMMARY],
        shaky=[each.number for each in found.clusters if each.firmness in ("doubtful", "unstable")],
        least_stability=min(each.stability or 0 for each in found.clusters),
        is_thinned=len(answer.fitted) > evidence.MAX_ROWS,
        has_gaps=has_gaps,
        has_plain_input=answer.preparation == study.scales["scaled"]
        and not (has_gaps or answer.outliers.rows),
        has_bic=_has_bic(found),
        blurred=_blurred(found),
        agreeing=[index for index, k in found.picks.items() if k == answer.k],
        differing=[(index, k) for index, k in found.picks.items() if k != answer.k],
        k_rows=_k_rows(found),
        curves=_curves(found),
        values=_values(study, found, features),
        lists_all_features=len(features) == len(data.features),
        categories=categories,
        unrelated_categories=unrelated,
        members=_members(study, found),
        outliers=row_names(data, list(answer.outliers.rows)),
        rule=sorted(answer.rule, key=lambda leaf: (leaf.cluster, -leaf.rows)),
        rule_accuracy=sum(leaf.hits for leaf in answer.rule) / len(answer.fitted),
        mean_silhouette=float(answer.silhouettes.mean()),
        silhouettes=[
            sorted(answer.silhouettes[own == number].tolist(), reverse=True) for number in range(answer.k)
        ],
        profile=profile_chart(data, found.profile),
        biplot=biplot(study, answer, features),
        tree=named_tree(study, answer),
    )


def _blurred(found: AnswerFindings) -> list[tuple[NamedCluster, int]]:
    answer = found.answer
    borderline = np.bincount(answer.labels[found.is_borderline], minlength=answer.k).tolist()
    return [
        (each, rows) for each, rows in zip(found.clusters, borderline, strict=True) if 2 * rows > each.size
    ]


def _has_bic(found: AnswerFindings) -> bool:
    return any(row.bic is not None for row in found.answer.by_k)


def _k_rows(found: AnswerFindings) -> list[tuple[list[Cell], bool]]:
    rows: list[tuple[list[Cell], bool]] = []
    by_k, has_bic = found.answer.by_k, _has_bic(found)
    best_score = max((row.score for row in by_k if row.score is not None), default=None)
    for row in by_k:
        indices = row.indices
        texts: dict[Index, str] = {
            "silhouette": fixed(indices.silhouette, 3),
            "elbow": measured(indices.wss, by_k[-1].indices.wss),
            "gap": fixed(indices.gap, 3),
            "calinski-harabasz": fixed(indices.calinski_harabasz, 1),
        }
        if has_bic:
            texts["bic"] = fixed(row.bic, 1)
        cells = [(text, "h2" if found.picks.get(index) == indices.k else "") for index, text in texts.items()]
        cells.insert(list(texts).index("gap") + 1, (fixed(indices.gap_error, 3), ""))
        score = fixed(row.score, 2), "h2" if row.score is not None and row.score == best_score else ""
        rows.append(([fixed(indices.k, 0), *cells, score], indices.k == found.answer.k))
    return rows


def _curves(found: AnswerFindings) -> list[Panel]:
    rows, ringed = [row.indices for row in found.answer.by_k], [found.answer.k]
    if not found.picks:
        return []
    lines = [row.wss for row in rows], [row.silhouette for row in rows], [row.gap for row in rows]
    return [Panel([Series(line, [row.k for row in rows], ringed=ringed)]) for line in lines]


def _values(study: Publication, found: AnswerFindings, features: list[int]) -> list[ValuesBlock]:
    tables = []
    for block in blocks(found.profile.portraits, _CLUSTERS_ACROSS):
        rows: list[list[Cell]] = []
        for at in features:
            feature = study.data.features[at]
            cells = [mean_cell(feature, portrait, at) for portrait in block]
            rows.append([feature.name, *cells, mean_of(feature, feature.mean)])
        tables.append(ValuesBlock([portrait.cluster for portrait in block], rows))
    return tables


def _categories(study: Publication, found: AnswerFindings) -> tuple[list[CategoryTable], list[str]]:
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


def _members(study: Publication, found: AnswerFindings) -> list[Members]:
    answer = found.answer
    if study.recipe.id is None or study.data.single_rows is None or study.data.rows > _MEMBERS_LISTED:
        return []
    members = []
    for cluster in found.clusters:
        rows = np.flatnonzero(answer.labels == cluster.number).tolist()
        are_borderline = found.is_borderline[rows].tolist()
        members.append(Members(cluster, list(zip(row_names(study.data, rows), are_borderline, strict=True))))
    return members
