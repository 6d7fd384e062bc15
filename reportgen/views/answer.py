"""The chapter that gives a table's one grouping."""

import math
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
from reportgen.findings.profiles import overlooked_pair
from reportgen.plots.values import Panel, Series
from reportgen.study.answer import evidence
from reportgen.study.answer.evidence import Index
from reportgen.study.answer.simple import Condition, Leaf
from reportgen.study.publication import ANSWER, Publication, PublicData
from reportgen.views.answer_charts import Biplot, NamedTree, ProfileChart, biplot, named_tree, profile_chart
from reportgen.views.answer_members import Members, member_lists, miscounted, subclusters
from reportgen.views.answer_tables import (
    CategoryTable,
    ValuesBlock,
    category_tables,
    has_bic,
    k_rows,
    values_blocks,
)
from reportgen.views.layout import Cell
from reportgen.views.profile_tables import RowName, few_names, row_names

_FEATURES_LISTED = 20
_CLUSTERS_IN_SUMMARY = 8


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
    fewest_neighbours: int
    """In the smallest cluster, how many of them decide whether a row is borderline."""
    blurred: list[tuple[NamedCluster, int]]
    """The clusters of which most rows are borderline, and how many are."""
    agreeing: list[Index]
    differing: list[tuple[Index, int]]
    narrow_picks: dict[Index, int]
    """The indices whose runner-up is nearly as good as their pick, with its K."""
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
    rule_skips_best: bool
    """The report singles out a feature, and the rule does not use it."""
    mean_silhouette: float
    misplaced: int
    """How many rows have a negative silhouette."""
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
    categories, unrelated = category_tables(study, found)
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
        has_bic=has_bic(found),
        fewest_neighbours=int(evidence.neighbours_counted(own).min()),
        blurred=_blurred(found),
        agreeing=[index for index, k in found.answer.picks.items() if k == answer.k],
        differing=[(index, k) for index, k in found.answer.picks.items() if k != answer.k],
        narrow_picks=narrow_picks(answer.by_k) if answer.picks else {},
        widest_gap_agrees=answer.picks.get("gap", answer.k) != answer.k
        and max(indices, key=lambda row: row.gap).k == answer.k,
        low_silhouette=silhouette if answer.picks and silhouette < LOW_SILHOUETTE else None,
        levels=[(level, few_names(study, level.moved_rows)) for level in found.levels if level.changed],
        k_rows=k_rows(found),
        curves=_curves(found),
        values=values_blocks(study, found, features),
        lists_all_features=len(features) == len(data.features),
        categories=categories,
        unrelated_categories=unrelated,
        members=member_lists(study, found),
        subclusters=subclusters(study, found),
        miscounted=miscounted(found),
        overlooked=overlooked_pair(found.profile),
        outliers=row_names(data, list(answer.outliers.rows)),
        rule=sorted(answer.rule, key=lambda leaf: (leaf.cluster, -leaf.rows)),
        worded_bounds=_worded_bounds(data, answer.rule),
        rule_accuracy=sum(leaf.hits for leaf in answer.rule) / len(answer.fitted),
        rule_skips_best=bool(found.profile.most_distinct and found.profile.explained)
        and not found.singles_out_no_feature
        and {each.feature for leaf in answer.rule for each in leaf.conditions}.isdisjoint(
            found.profile.separating
        ),
        mean_silhouette=float(answer.silhouettes.mean()),
        misplaced=int(np.sum(answer.silhouettes < 0)),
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


def _curves(found: AnswerFindings) -> list[Panel]:
    rows, ringed = [row.indices for row in found.answer.by_k], [found.answer.k]
    if not found.answer.picks:
        return []
    lines = [row.wss for row in rows], [row.silhouette for row in rows], [row.gap for row in rows]
    return [Panel([Series(line, [row.k for row in rows], ringed=ringed)]) for line in lines]
