"""Each finding, on both sides of its threshold."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from support import blobs, findings_of

from reportgen.findings import grades
from reportgen.findings.answer import narrow_picks
from reportgen.findings.classes import find_recurring, read_classes
from reportgen.findings.classic import find_elbow
from reportgen.findings.comparison import Standing, find_swing, find_ties
from reportgen.findings.consensus import find_subgroups
from reportgen.findings.density import spread
from reportgen.findings.likeness import find_regrouping
from reportgen.findings.mixture import bic_sign
from reportgen.findings.profiles import read_profile
from reportgen.findings.sensitivity import Effect, ScalingControl, find_best_start
from reportgen.study.outcomes import find_warnings
from reportgen.study.profiles import Group, Profile, make_profile
from reportgen.study.publication import censored
from reportgen.study.tables import Crosstab


def reading(*clusters):
    return read_classes(Crosstab(np.array([*clusters, [0] * len(clusters[0])])))


@pytest.mark.parametrize(("value", "kind"), [(0.5004, "same"), (0.5006, "higher"), (0.4994, "lower")])
def test_numbers_that_print_alike_are_the_same(value, kind):
    assert grades.order(value, 0.5) == kind


@pytest.mark.parametrize(
    ("ari", "kind"),
    [
        (0.8, "close"),
        (0.799, "substantial"),
        (0.5, "substantial"),
        (0.499, "partial"),
        (0.2, "partial"),
        (0.199, "slight"),
    ],
)
def test_match(ari, kind):
    assert grades.match(ari) == kind


@pytest.mark.parametrize(
    ("counts", "is_pure"),
    [([95, 5], True), ([9496, 504], True), ([94, 6], False), ([5, 0], True), ([4, 0], False)],
)
def test_pure(counts, is_pure):
    assert (0 in [row.cluster for row in reading(counts, [0, 50]).pure]) == is_pure


@pytest.mark.parametrize(("counts", "is_mixed"), [([69, 31], True), ([70, 30], False), ([2, 2], False)])
def test_mixed(counts, is_mixed):
    assert bool(reading(counts, [0, 50]).mixed) == is_mixed


def test_a_handful_of_rows_is_not_the_first_example_of_mixing():
    assert [row.cluster for row in reading([3, 3], [60, 40]).mixed] == [1, 0]


@pytest.mark.parametrize(("kept", "is_whole", "is_split"), [(90, 1, 0), (89, 0, 0), (75, 0, 0), (74, 0, 1)])
def test_whole_and_split(kept, is_whole, is_split):
    found = reading([kept, 0], [100 - kept, 0], [0, 50])
    assert (0 in found.whole, bool(found.split)) == (is_whole, is_split)


@pytest.mark.parametrize(
    ("size", "strays", "is_confused"), [(100, 5, 1), (100, 4, 0), (20, 3, 1), (20, 2, 0)]
)
def test_confusion(size, strays, is_confused):
    assert len(reading([200, strays], [0, size - strays]).confusions) == is_confused


@pytest.mark.parametrize(("own", "leaderless"), [(4, [1]), (5, [])])
def test_a_tiny_cluster_is_no_home(own, leaderless):
    assert reading([60, 30], [0, own]).leaderless == leaderless


def test_scores_that_print_alike_share_the_highest():
    assert grades.highest([0.8454, 0.8446, 0.8444], float) == [0.8454, 0.8446]
    assert grades.highest([], float) == []


@pytest.mark.parametrize(("confusing", "clean", "recurs"), [(2, 2, 1), (2, 3, 0), (1, 1, 0), (1, 0, 0)])
def test_a_confusion_recurs_in_half_of_the_partitions(confusing, clean, recurs):
    mixed, apart = reading([50, 20, 0], [0, 30, 0], [0, 0, 50]), reading([50, 0, 0], [0, 50, 0], [0, 0, 50])
    found = find_recurring([mixed] * confusing + [apart] * clean)
    pairs = [(pair.levels, pair.partitions, pair.mean_rows) for pair in found.pairs] if found else []
    assert pairs == [((0, 1), 2, 20)] * recurs


def test_two_classes_have_no_pair_worth_naming():
    assert find_recurring([reading([50, 20], [0, 30])] * 3) is None


@pytest.mark.parametrize(("joined", "parts"), [(8, [0, 1]), (7, None)])
def test_clusters_merge_and_divide(joined, parts):
    fine, coarse = np.repeat([0, 1, 2], 10), np.repeat([1, 0], [10 + joined, 20 - joined])
    forth, back = find_regrouping(fine, coarse), find_regrouping(coarse, fine)
    assert (forth.merged and forth.merged.parts, forth.divided, forth.moved) == (parts, None, 10)
    assert (back.divided, back.merged) == (forth.merged, None)


def test_noise_is_paired_with_noise_alone():
    labels = np.repeat([-1, 0, 1], 10)
    assert find_regrouping(labels, labels).moved == 0
    assert find_regrouping(labels, labels + 1).moved == 10


@pytest.mark.parametrize(
    ("second", "error", "is_named"),
    [(1010.1, 0, True), (1009.9, 0, False), (1020, 7, True), (1020, 8, False)],
)
def test_best_start(second, error, is_named):
    starts = [SimpleNamespace(mean_wss=wss, wss_error=error) for wss in (2000, 1000, second)]
    assert find_best_start(starts) is (starts[1] if is_named else None)


@pytest.mark.parametrize(
    ("bic", "narrow"), [(531.0, {"silhouette": 2}), (529.7, {"silhouette": 2, "bic": 2})]
)
def test_a_pick_is_narrow_when_the_runner_up_nearly_equals_it(bic, narrow):
    table = [
        SimpleNamespace(indices=SimpleNamespace(k=k, silhouette=silhouette, calinski_harabasz=index), bic=own)
        for k, silhouette, index, own in ((1, None, None, 528.1), (2, 0.131, 5.1, bic), (3, 0.132, 4.0, None))
    ]
    assert narrow_picks(table) == narrow


def test_a_straight_curve_has_no_elbow_to_trust():
    straight, bent = find_elbow(np.array([100.0, 89, 79, 71])), find_elbow(np.array([100.0, 70, 55, 45]))
    assert (straight.is_straight, bent.is_straight) == (True, False)


def test_elbow():
    sharp, smooth = (
        find_elbow(np.array([100.0, 50, 10, 9, 8, 7])),
        find_elbow(np.array([100.0, 88, 77, 67, 63, 54])),
    )
    assert (sharp.by_chord, sharp.rules_agree, sharp.is_clear) == (2, True, True)
    assert not smooth.is_clear
    assert find_elbow(np.array([2.0, 1])) is None


@pytest.mark.parametrize(
    ("bic", "effect", "kind"),
    [
        (-10, 10, "negative-by-floor"),
        (-10, 9, "negative"),
        (-10, 0, "negative"),
        (1, 5, "floored"),
        (1, 0, "plain"),
    ],
)
def test_bic_sign(bic, effect, kind):
    assert bic_sign(bic, effect) == kind


@pytest.mark.parametrize(
    ("sizes", "noise", "verdict"),
    [
        ([], 100, "all-noise"),
        ([90, 5], 5, "one-mass"),
        ([89, 6], 5, "separated"),
        ([89], 11, "one-cluster"),
        ([25, 24], 51, "mostly-noise"),
        ([25, 25], 50, "separated"),
    ],
)
def test_density_verdict(sizes, noise, verdict):
    assert spread(np.array(sizes, int), noise).verdict == verdict


@pytest.mark.parametrize(
    ("sizes", "noise", "ks", "expected"),
    [
        ([89, 11], 0, range(2, 5), ()),
        ([90, 10], 0, range(2, 5), ("degenerate",)),
        ([25, 25], 50, range(2, 5), ()),
        ([25, 24], 51, range(2, 5), ("mostly-noise",)),
        ([30, 30, 5], 0, range(2, 5), ()),
        ([30, 30, 4], 0, range(2, 5), ("tiny-clusters",)),
        ([30, 30, 30], 0, range(2, 4), ("k-at-edge",)),
        ([30, 30, 30], 0, range(3, 4), ()),
    ],
)
def test_warnings(iris, sizes, noise, ks, expected):
    fit = SimpleNamespace(detail=None, chosen=SimpleNamespace(candidate=SimpleNamespace(k=len(sizes))))
    assert (
        find_warnings(iris.result("ward").method, fit, SimpleNamespace(ks=ks), np.array(sizes), noise)
        == expected
    )


@pytest.mark.parametrize(
    ("change", "expected"),
    [({}, ()), ({"floored_dims": 0.1}, ("variance-floor",)), ({"converged": False}, ("not-converged",))],
)
def test_mixture_warnings(iris, change, expected):
    result = iris.result("gmm")
    winner = replace(result.mixtures.by_bic, model=replace(result.mixtures.by_bic.model, **change))
    fit = replace(result.fit, detail=replace(result.mixtures, by_bic=winner))
    assert find_warnings(result.method, fit, SimpleNamespace(ks=iris.ks), result.sizes, 0) == expected


def standings(*ranges):
    return [Standing(rank, None, False, *each) for rank, each in enumerate(ranges, 1)]


@pytest.mark.parametrize(("low", "ties"), [(0.6, [(1, 2)]), (0.601, [])])
def test_overlapping_neighbours_tie(low, ties):
    assert find_ties(standings((0.7, low, 0.7), (0.6, 0.6, 0.6))) == ties


def test_swing():
    ranked = standings((0.7, 0.7, 0.7), (0.6, 0.4, 0.8), (0.5, 0.5, 0.5))
    swing = find_swing(ranked, ranked)
    assert (swing.best_rank, swing.worst_rank) == (1, 3)
    assert find_swing(ranked[:1], ranked) is None


@pytest.mark.parametrize(("worst", "matters"), [(0.95, True), (0.951, False)])
def test_effect(worst, matters):
    assert Effect([SimpleNamespace(score=each) for each in (1, worst)]).matters == matters


@pytest.mark.parametrize(
    ("scores", "explains"), [((0.6, 0.5, 0.56), 1), ((0.6, 0.5, 0.54), 0), ((0.54, 0.5, 0.6), 0)]
)
def test_scaling_control(scores, explains):
    assert ScalingControl(*scores).scaling_explains_lead == explains


def profile(sizes, deviation=1.0):
    groups = [Group(at, size, np.zeros(4), np.full(4, deviation), [0], []) for at, size in enumerate(sizes)]
    return Profile(groups, np.full(4, deviation**2), deviation**2, [])


@pytest.mark.parametrize(("deviation", "traits"), [(0.5, 3), (0.49, 0)])
def test_traits(deviation, traits):
    assert len(read_profile(profile([75, 75], deviation)).portraits[0].traits) == traits


@pytest.mark.parametrize(("size", "stands_out"), [(5, True), (4, False)])
def test_a_tiny_cluster_does_not_stand_out(size, stands_out):
    assert bool(read_profile(profile([size, size])).most_distinct) == stands_out


def test_explained_variance(iris):
    found = read_profile(make_profile(iris.dataset, iris.dataset.label.codes))
    assert (found.separating, round(found.explained, 3)) == ([2, 3], 0.941), "petal width has 0.929"
    assert censored(profile([1, 20, 30]), 0, is_first=True).explained is None


@pytest.mark.parametrize(
    ("sizes", "withheld"),
    [([5, 20, 30], []), ([4, 4, 30], [0, 1]), ([1, 20, 30], [0, 1]), ([2, 3, 20, 30], [0, 1])],
)
def test_no_small_group_can_be_had_by_subtraction(sizes, withheld):
    assert censored(profile(sizes), 0, is_first=True).withheld == withheld


@pytest.mark.parametrize(("offset", "named"), [(300, [1]), (0, None)])
def test_an_isolated_outlier_is_named(study_of, offset, named):
    frame = blobs()
    frame.loc[0, "v1"] += offset
    isolations = findings_of(
        study_of(frame, label="kind", id="row", methods="single", k=2, repeats=1)
    ).classic.isolations
    assert ([outlier.position for outlier in isolations[0].outliers] if isolations else None) == named


def test_an_offshoot_stays_together_and_apart_under_every_method():
    first = np.repeat([0, 1, 2, 3, -1], [40, 20, 12, 4, 10])
    second = np.repeat([0, 1, 0, 2, 3], [40, 20, 12, 4, 10])
    main, offshoot = find_subgroups(np.arange(86), [first, second])
    assert (main.tolist(), offshoot.tolist()) == (list(range(40)), list(range(40, 60)))
    assert find_subgroups(np.arange(86), [first, np.zeros(86, int)]) == []
