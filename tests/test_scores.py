"""Seeded property tests of the scores, and the rules for noise, ranks and samples."""

import numpy as np
import pytest
from sklearn import metrics
from support import blobs

from reportgen.data.dataset import Categorical
from reportgen.methods.internal import silhouettes, within_squares
from reportgen.study.external import Tally, agreement


def crosstab(labels, truth):
    classes = Categorical("", tuple(map(str, range(truth.max() + 1))), truth)
    return Tally(classes, np.arange(len(truth))).crosstab(labels)


@pytest.mark.parametrize("seed", range(25))
def test_scores_agree_with_scikit_learn(seed):
    random = np.random.default_rng(seed)
    rows, k = random.integers(12, 600), random.integers(2, 9)
    points = random.normal(size=(rows, random.integers(1, 9))).round(random.integers(0, 3))
    labels = random.permutation(np.r_[np.arange(k), random.integers(-(seed % 2), k, rows - k)])
    truth = np.where(random.random(rows) < 0.5, labels % 3, random.integers(0, 3, rows))
    scores, kept = agreement(crosstab(labels, truth)), labels >= 0
    assert scores.ari == pytest.approx(metrics.adjusted_rand_score(truth, labels))
    assert scores.nmi == pytest.approx(metrics.normalized_mutual_info_score(truth, labels))
    assert scores.accuracy <= scores.purity <= kept.mean()
    expected = metrics.silhouette_score(points[kept], labels[kept])
    assert silhouettes(points + 1e6, [labels]) == [pytest.approx(expected, abs=1e-6)]
    by_cluster = [points[labels == at].var(axis=0).sum() * (labels == at).sum() for at in range(k)]
    assert within_squares(points, labels) == pytest.approx(sum(by_cluster))


def test_noise_is_a_miss_for_purity_and_accuracy():
    scores = agreement(crosstab(np.array([0, 0, 1, 2, -1, -1]), np.array([0, 0, 1, 1, 2, 2])))
    assert (scores.purity, scores.accuracy) == pytest.approx((4 / 6, 3 / 6))


def test_ari_is_exact_on_a_million_rows():
    assert agreement(np.array([[500_000, 0], [0, 500_000], [0, 0]])).ari == 1


def test_the_same_partition_shares_a_place(study_of):
    study = study_of(blobs(), label="kind", methods="kmeans,ward,gmm", k=3, repeats=1)
    assert [[result.id for result in place.results] for place in study.places] == [["gmm", "kmeans", "ward"]]
    assert study.top == ["gmm"]


@pytest.mark.parametrize("criterion", ["ari", "nmi"])
def test_places_follow_the_criterion(study_of, criterion):
    study = study_of("wine", rank_by=criterion, top=2, methods="gmm,kmeans,ward,complete,pca2-gmm", repeats=1)
    assert study.comparison[criterion].is_monotonic_decreasing
    assert study.top == study.comparison.drop_duplicates("rank").index[:2].tolist()


def test_rows_beyond_the_sample_take_their_nearest_row(study_of):
    frame = blobs(rows=900, spread=3)
    study = study_of(frame, label="kind", sample=100, methods="ward", k=3, repeats=1)
    scaled = (study.dataset.values - study.dataset.values.mean(axis=0)) / study.dataset.values.std(axis=0)
    nearest = metrics.pairwise_distances_argmin(scaled, scaled[study.fitted_rows])
    labels = study.labels("ward")
    assert np.array_equal(labels, labels[study.fitted_rows][nearest])
    assert study.comparison.ari["ward"] == pytest.approx(metrics.adjusted_rand_score(frame.kind, labels))
    assert study.crosstab("ward").to_numpy().sum() == 900


def test_unlabelled_rows_are_clustered_but_not_scored(study_of):
    frame = blobs()
    frame.loc[:9, "kind"] = None
    study = study_of(frame, label="kind", methods="ward", k=3, repeats=1)
    assert (len(study.labels("ward")), study.crosstab("ward").to_numpy().sum()) == (150, 140)
    assert study.comparison.ari["ward"] == 1


def test_a_weight_multiplies_a_scaled_column(study_of):
    frame = blobs(spread=4).drop(columns="kind")
    study = study_of(frame, weight={"v2": 1000}, methods="kmeans", k=2, repeats=1)
    low, high = sorted((frame.v2[study.labels("kmeans") == at] for at in range(2)), key=min)
    assert low.max() < high.min()


def test_the_default_range_leaves_five_rows_to_a_cluster(study_of):
    assert study_of(blobs(rows=32), label="kind", methods="ward", repeats=1).ks == range(2, 7)
