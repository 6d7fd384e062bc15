"""K-means and the linkages: the elbow against the silhouette, and partitions that only cut off outliers."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats
from reportgen.findings.grades import Order, highest, order, printed
from reportgen.methods.internal import chord_gaps, farthest_from_chord
from reportgen.methods.linkage import Tree
from reportgen.study.external import similarity
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication

CLEAR_BEND = 0.3
SLIGHT_BEND = 0.15
MISSED_WSS_SHARE = 0.002
NAMED_ROWS = 5
OUTLYING_Z = 5.0
NEARLY_CONSTANT_SHARE = 0.95
FLATTERING_SILHOUETTE = 0.5


@dataclass(frozen=True)
class Elbow:
    """Positions in the WSS curve."""

    by_second_difference: int
    by_chord: int
    is_clear: bool
    false_picks: set[int]
    """Those of the two at which the curve bends down, and so has no elbow."""
    is_straight: bool = False

    @property
    def steepens(self) -> bool:
        """Whether the largest second difference is such a pick."""
        return self.by_second_difference in self.false_picks

    @property
    def rules_agree(self) -> bool:
        """Whether both rules find the same elbow."""
        return self.by_second_difference == self.by_chord


@dataclass(frozen=True)
class Outlier:
    """A row that is far out on one feature."""

    position: int
    feature: int
    z: float
    usual_share: float
    """The share of rows that have this feature's most common value."""


@dataclass(frozen=True)
class Isolation:
    """A partition that leaves nearly every row in one cluster."""

    results: list[Result]
    bulk: int
    rest: int
    silhouette_flatters: bool
    outliers: list[Outlier]
    """The rest, if they are few, all far out on some feature, and may be shown."""
    on_nearly_constant_features: bool


@dataclass(frozen=True)
class Grown:
    """A result that is a cut of a tree."""

    result: Result
    tree: Tree


@dataclass(frozen=True)
class ClassicFindings:
    """Of the methods that choose K by the silhouette."""

    results: list[Result]
    elbows: dict[str, Elbow]
    elbow_ari: Order | None
    """For the first result: the ARI at the second-difference elbow against that at the best silhouette."""
    stuck_ks: list[int]
    """Beside K-means' elbows, the Ks at which Ward's partition shows that it missed the lowest WSS."""
    trees: list[Grown]
    most_faithful_trees: list[Grown]
    """By cophenetic correlation; none where there is nothing to compare."""
    isolations: list[Isolation]


def find_elbow(wss: Floats) -> Elbow | None:
    """None if the curve is too short or flat."""
    if len(wss) < 3 or not np.ptp(wss):
        return None
    bends = np.diff(wss, 2)
    picks, bend = (int(np.abs(bends).argmax()) + 1, farthest_from_chord(wss)), float(chord_gaps(wss).max())
    false_picks = set(picks) & set((np.flatnonzero(bends < 0) + 1).tolist())
    return Elbow(*picks, bend >= CLEAR_BEND, false_picks, bend < SLIGHT_BEND)


def read_classic(study: Publication, results: list[Result]) -> ClassicFindings:
    """The elbows, trees and lopsided partitions of these results."""
    elbows = {
        result.id: elbow
        for result in results
        if (elbow := find_elbow(np.array([trial.wss for trial in result.fit.trials])))
    }
    first, elbow_ari = results[0], None
    if first.id in elbows and first.scores.agreement:
        at_elbow = first.trial_agreements[elbows[first.id].by_second_difference]
        elbow_ari = order(at_elbow.ari, first.scores.agreement.ari) if at_elbow else None
    trees = [Grown(result, tree) for result in results if (tree := result.fit.find(Tree))]
    faithful = highest(trees, lambda grown: grown.tree.cophenetic or 0) if trees[1:] else []
    stuck = _stuck_ks(results, elbows.get("kmeans"))
    return ClassicFindings(results, elbows, elbow_ari, stuck, trees, faithful, _isolations(study, results))


def _stuck_ks(results: list[Result], elbow: Elbow | None) -> list[int]:
    kmeans, ward = (next((each for each in results if each.id == id), None) for id in ("kmeans", "ward"))
    if not (elbow and kmeans and ward) or kmeans.scale != ward.scale:
        return []
    beside = kmeans.fit.trials[max(elbow.by_chord - 1, 0) : elbow.by_chord + 2]
    rivals = [ward.at(own.candidate.k)[0] for own in beside]
    return [
        own.candidate.k
        for own, rival in zip(beside, rivals, strict=True)
        if rival and own.wss and rival.wss and rival.wss < (1 - MISSED_WSS_SHARE) * own.wss
    ]


def _isolations(study: Publication, results: list[Result]) -> list[Isolation]:
    found: list[Isolation] = []
    for result in results:
        if "degenerate" in result.warnings:
            same = [each for each in found if similarity(each.results[0].fit.labels, result.fit.labels) == 1]
            if same:
                same[0].results.append(result)
            else:
                found.append(_isolation(study, result))
    return found


def _isolation(study: Publication, result: Result) -> Isolation:
    dataset, rows = study.data, study.data.single_rows
    rest = np.flatnonzero(study.labels(result.id) != result.sizes.argmax())
    outliers = []
    if len(rest) <= NAMED_ROWS and rows and result.scale == "standard":
        means, spreads = np.array([(feature.mean, feature.std or 1) for feature in dataset.features]).T
        for row in rest:
            z = np.abs(rows.values[row] - means) / spreads
            _, counts = np.unique(rows.values[:, z.argmax()], return_counts=True)
            usual_share = counts.max() / dataset.rows
            outliers.append(Outlier(int(rows.positions[row]), int(z.argmax()), z.max(), usual_share))
    if any(outlier.z < OUTLYING_Z for outlier in outliers):
        outliers = []
    return Isolation(
        results=[result],
        bulk=int(result.sizes.max()),
        rest=len(rest),
        silhouette_flatters=printed(result.fit.chosen.silhouette or 0) >= FLATTERING_SILHOUETTE,
        outliers=outliers,
        on_nearly_constant_features=bool(outliers)
        and all(outlier.usual_share >= NEARLY_CONSTANT_SHARE for outlier in outliers),
    )
