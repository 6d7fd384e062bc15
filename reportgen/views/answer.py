"""The chapter that gives a table's one grouping."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from reportgen.findings.answer import (
    LOW_SILHOUETTE,
    AnswerFindings,
    Level,
    NamedCluster,
    Subcluster,
    narrow_picks,
)
from reportgen.findings.profiles import Mark, overlooked_pair
from reportgen.plots.values import Panel, Series
from reportgen.study.answer import evidence
from reportgen.study.answer.evidence import Index
from reportgen.study.answer.simple import Condition, Leaf
from reportgen.study.publication import ANSWER, Publication, PublicData
from reportgen.views.answer_charts import Biplot, NamedTree, ProfileChart, biplot, named_tree, profile_chart
from reportgen.views.layout import Cell, blocks, heat
from reportgen.views.numbers import fixed, measured, percent
from reportgen.views.profile_tables import RowName, few_names, mean_cell, mean_of, row_names

_FEATURES_LISTED = 20
_CLUSTERS_ACROSS = 6
_LEVELS_ACROSS = 6
_CATEGORIES_TABULATED = 3
_MARKS_TOLD = 3
_NAMING_SHARE = 0.8
_MEMBERS_LISTED = 300
_MEMBERS_LISTED_TWICE = 60
_SUBCLUSTERS_LISTED = 10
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
    narrow_picks: list[Index]
    """The indices whose runner-up is nearly as high as their pick."""
    widest_gap_agrees: bool
    """The gap statistic's rule stops at another K, though the statistic peaks at the answer's."""
    low_silhouette: float | None
    """The highest in the table by K, if even that is low."""
    levels: list[tuple[Level, list[RowName]]]
    """With the rows that do not follow the nesting, if they are few and have names."""
    k_rows: list[tuple[list[Cell], bool]]
    curves: list[Panel]
    values: list[ValuesBlock]
    lists_all_features: bool
    categories: list[CategoryTable]
    unrelated_categories: list[str]
    members: list[Members]
    subclusters: list[tuple[Subcluster, list[RowName]]]
    """Of the finer level, with their members where those are few."""
    miscounted: list[tuple[NamedCluster, int]]
    """The clusters whose parts add up to another size, and that size."""
    overlooked: tuple[list[int], int] | None
    """Two clusters that the best feature does not tell apart, and the feature that does."""
    outliers: list[RowName]
    rule: list[Leaf]
    worded_bounds: dict[Condition, tuple[int, str | None]]
    """On a worded scale: the nearest point that meets a condition, and its words if they may be told."""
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
    indices = [row.indices for row in answer.by_k]
    silhouette = max((row.silhouette or 0 for row in indices), default=0)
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
        agreeing=[index for index, k in found.answer.picks.items() if k == answer.k],
        differing=[(index, k) for index, k in found.answer.picks.items() if k != answer.k],
        narrow_picks=narrow_picks(answer.by_k) if answer.picks else [],
        widest_gap_agrees=answer.picks.get("gap", answer.k) != answer.k
        and max(indices, key=lambda row: row.gap).k == answer.k,
        low_silhouette=silhouette if answer.picks and silhouette < LOW_SILHOUETTE else None,
        levels=[(level, few_names(study, level.moved_rows)) for level in found.levels if level.changed],
        k_rows=_k_rows(found),
        curves=_curves(found),
        values=_values(study, found, features),
        lists_all_features=len(features) == len(data.features),
        categories=categories,
        unrelated_categories=unrelated,
        members=_members(study, found),
        subclusters=_subclusters(study, found),
        miscounted=_miscounted(found),
        overlooked=overlooked_pair(found.profile),
        outliers=row_names(data, list(answer.outliers.rows)),
        rule=sorted(answer.rule, key=lambda leaf: (leaf.cluster, -leaf.rows)),
        worded_bounds=_worded_bounds(data, answer.rule),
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


def _worded_bounds(data: PublicData, rule: tuple[Leaf, ...]) -> dict[Condition, tuple[int, str | None]]:
    scales = {
        column: {answer.points: answer.words for answer in scale.answers}
        for scale in data.scales
        for column in scale.columns
    }
    bounds = {}
    for condition in (each for leaf in rule for each in leaf.conditions):
        words = scales.get(data.features[condition.feature].name)
        if words and all(points % 1 == 0 for points in words):
            points = math.floor(condition.threshold) + condition.is_above
            bounds[condition] = points, words.get(points)
    return bounds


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
        cells = [
            (text, "h2" if found.answer.picks.get(index) == indices.k else "")
            for index, text in texts.items()
        ]
        cells.insert(list(texts).index("gap") + 1, (fixed(indices.gap_error, 3), ""))
        score = fixed(row.score, 2), "h2" if row.score is not None and row.score == best_score else ""
        rows.append(([fixed(indices.k, 0), *cells, score], indices.k == found.answer.k))
    return rows


def _curves(found: AnswerFindings) -> list[Panel]:
    rows, ringed = [row.indices for row in found.answer.by_k], [found.answer.k]
    if not found.answer.picks:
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


def _lists_members(study: Publication, at_most: int) -> bool:
    return study.recipe.id is not None and study.data.single_rows is not None and study.data.rows <= at_most


def _subclusters(study: Publication, found: AnswerFindings) -> list[tuple[Subcluster, list[RowName]]]:
    finer = next((level for level in found.levels if level.is_finer), None)
    if finer is None or len(finer.subclusters) > _SUBCLUSTERS_LISTED:
        return []
    if not _lists_members(study, _MEMBERS_LISTED_TWICE):
        is_described = any(
            (name := each.named.name) and (name.high or name.low or name.throughout)
            for each in finer.subclusters
        )
        return [(each, []) for each in finer.subclusters if is_described]
    labels = finer.grouping.labels
    return [
        (each, row_names(study.data, np.flatnonzero(labels == each.named.number).tolist()))
        for each in finer.subclusters
    ]


def _miscounted(found: AnswerFindings) -> list[tuple[NamedCluster, int]]:
    sizes: Counter[int] = Counter()
    for part in (each for level in found.levels for each in level.subclusters):
        sizes[part.home] += part.named.size
    return [(found.clusters[home], rows) for home, rows in sizes.items() if rows != found.clusters[home].size]


def _members(study: Publication, found: AnswerFindings) -> list[Members]:
    answer = found.answer
    if not _lists_members(study, _MEMBERS_LISTED):
        return []
    members = []
    for cluster in found.clusters:
        rows = np.flatnonzero(answer.labels == cluster.number).tolist()
        are_borderline = found.is_borderline[rows].tolist()
        members.append(Members(cluster, list(zip(row_names(study.data, rows), are_borderline, strict=True))))
    return members
