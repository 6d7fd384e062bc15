"""One contract for every method, and scikit-learn as the oracle for what is written here."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from scipy.stats import rankdata
from sklearn import cluster, datasets, metrics, mixture
from support import blobs, text_of

from reportgen.data import load
from reportgen.methods.catalogue import GROUPS, METHODS
from reportgen.methods.em import fit_mixture
from reportgen.methods.gaussians import COVARIANCES
from reportgen.methods.internal import nearest_known, silhouettes
from reportgen.methods.kmeans import best_run, run_kmeans
from reportgen.methods.linkage import cut, merge_tree, pair_distances
from reportgen.methods.lloyd import iterate
from reportgen.methods.method import Embedding
from reportgen.methods.ties import mid_ranks
from reportgen.settings import Settings
from reportgen.study.rounds import run_study
from reportgen.study.sample import Sample
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner

OPTIONS = {"label": "kind", "image_shape": "6x6", "k": "2-4", "repeats": 1}


@pytest.fixture(scope="module")
def easy():
    return blobs(rows=300, columns=36, spread=0.3)


@pytest.fixture(scope="module")
def first(study_of, easy):
    return study_of(easy, **OPTIONS)


@pytest.fixture(scope="module")
def again_with_shuffled_labels(runner, easy):
    shuffled = easy.assign(kind=np.random.default_rng(1).permutation(easy.kind))
    settings = Settings(**OPTIONS)
    # A runner of its own, which remembers no result.
    return run_study(Sample(load(shuffled, settings), settings), METHODS, Runner(runner.workers))


# The factors of mixed data need categories, and are tested with them.
@pytest.mark.parametrize(
    "method", [each for each in METHODS if each.id != "famd-kmeans"], ids=lambda each: each.id
)
class TestContract:
    def test_recovers_easy_blobs(self, first, easy, method):
        labels = first.labels(method.id)
        assert len(labels) == len(easy)
        # The density methods leave a blob's fringe as noise; nothing may be in the wrong cluster.
        assigned = labels >= 0
        assert assigned.mean() > 0.85
        assert metrics.adjusted_rand_score(easy.kind[assigned], labels[assigned]) == 1

    def test_same_seed_same_clusters_whatever_the_labels(self, first, again_with_shuffled_labels, method):
        # The labels only put the finished clusters in reading order.
        labels = first.labels(method.id), again_with_shuffled_labels.labels(method.id)
        assert metrics.adjusted_rand_score(*labels) == 1
        assert np.array_equal(labels[0] < 0, labels[1] < 0)

    def test_leaves_its_input_alone(self, runner, first, method):
        problem = Sample(first.dataset, first.recipe).problem
        pending, seen = [method.plan(replace(problem, ks=range(3, 4)))], []
        while pending:
            seen.append(task := pending.pop())
            pending += task.needs
        runner.run("", seen)
        for task in (each for each in seen if each.needs):
            checked = Task(_changes_an_input, task.function, *task.args, toolkit=task.toolkit)
            runner.run("", [checked])
            assert runner.value(checked) is False


def _changes_an_input(function, *args):
    spaces = [(arg.points, arg.points.copy()) for arg in args if isinstance(arg, Embedding)]
    function(*args)
    return not all(np.array_equal(*pair) for pair in spaces)


def test_the_labels_change_no_recommendation(first, again_with_shuffled_labels):
    assert again_with_shuffled_labels.recommended == first.recommended is not None


def test_the_case_study_has_twelve_methods():
    assert len(GROUPS["case-study"]) == 12


# Mostly zeros, so that many monomials take the sparse path.
COUNTS = np.random.default_rng(0).poisson(np.geomspace(0.05, 5, 42), (400, 42))


def overlapping(columns):
    return datasets.make_blobs(400, columns, centers=4, cluster_std=[3, 5, 7, 9], random_state=columns)[0]


@pytest.mark.parametrize("covariance", COVARIANCES)
@pytest.mark.parametrize(
    "points", [datasets.load_wine().data, COUNTS, *map(overlapping, (1, 3, 45))], ids=np.shape
)
@pytest.mark.parametrize("k", [2, 5])
def test_em_agrees_with_scikit_learn(covariance, points, k):
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    ours = fit_mixture(COVARIANCES[covariance](points), run_kmeans(Embedding(points), k, 7).labels[:10], k)
    theirs = mixture.GaussianMixture(k, covariance_type=covariance, n_init=10, max_iter=500, random_state=7)
    theirs.fit(points)
    assert (ours.aic, ours.bic) == pytest.approx((theirs.aic(points), theirs.bic(points)), rel=1e-7)
    assert (ours.iterations, ours.converged) == (theirs.n_iter_, theirs.converged_)
    # Starts that end alike may number their components differently.
    assert np.sort(ours.responsibilities.T) == pytest.approx(np.sort(theirs.predict_proba(points)), abs=1e-5)


def test_the_starts_are_those_of_scikit_learn():
    points = overlapping(5)
    ours = best_run(6, run_kmeans(Embedding(points), 6, 3))
    assert np.array_equal(ours.labels, cluster.KMeans(6, n_init=20, random_state=3).fit_predict(points))


def assert_iterates_like_scikit_learn(points, centres):
    ours = iterate(points, centres)
    for at, start in enumerate(centres):
        theirs = cluster.KMeans(len(start), init=start, n_init=1).fit(points)
        assert np.array_equal(ours.labels[at], theirs.labels_)
        assert (ours.wss[at], ours.iterations[at]) == (pytest.approx(theirs.inertia_), theirs.n_iter_)


@pytest.mark.parametrize("columns", [1, 3, 45])
@pytest.mark.parametrize("k", [2, 7, 140])
def test_every_start_ends_where_scikit_learns_does(columns, k):
    points, random = overlapping(columns), np.random.default_rng(k)
    points -= points.mean(axis=0)
    starts = [random.choice(points, k, replace=False) for _ in range(8)]
    assert_iterates_like_scikit_learn(points, np.array(starts))


def test_an_empty_cluster_takes_the_farthest_row():
    points = overlapping(3)
    points -= points.mean(axis=0)
    assert_iterates_like_scikit_learn(points, np.array([[*points[:3], [1e3] * 3], points[4:8]]))


def test_more_clusters_than_different_rows_keep_equal_rows_together():
    kinds = np.arange(30) % 3
    runs = run_kmeans(Embedding(np.eye(3)[kinds]), 5, 0)
    assert {metrics.adjusted_rand_score(kinds, labels) for labels in runs.labels} == {1}
    assert runs.wss == pytest.approx(0)


def test_equal_values_share_their_mean_rank():
    assert np.array_equal(mid_ranks(COUNTS), rankdata(COUNTS, axis=0))


@pytest.mark.parametrize("linkage", ["ward", "complete", "average", "single"])
def test_cuts_agree_with_scikit_learn(linkage):
    points = overlapping(3)
    for k in (2, 7):
        theirs = cluster.AgglomerativeClustering(k, linkage=linkage).fit_predict(points)
        assert metrics.adjusted_rand_score(cut(hierarchy.linkage(points, linkage), k), theirs) == 1


def test_a_tree_with_inversions_is_cut_into_every_k():
    merges = hierarchy.linkage(overlapping(35), "centroid")
    assert not hierarchy.is_monotonic(merges)
    assert [len(set(cut(merges, k))) for k in range(2, 30)] == list(range(2, 30))


@pytest.mark.parametrize(
    ("metric", "columns", "oracle"),
    [("minkowski", 5, {"metric": "minkowski", "p": 3}), ("euclidean", 150, {}), ("euclidean", 400, {})],
)
def test_distances(metric, columns, oracle):
    points = overlapping(columns)
    np.testing.assert_allclose(pair_distances(points, metric), pdist(points, **oracle), rtol=1e-5)


def test_many_rows_give_the_same_in_single_precision():
    points, labels = datasets.make_blobs(2100, 5, centers=4, cluster_std=3, random_state=0)
    assert silhouettes(points, [labels]) == [
        pytest.approx(metrics.silhouette_score(points, labels), abs=1e-6)
    ]
    others = points[:300] + 0.5
    assert np.array_equal(nearest_known(others, points), metrics.pairwise_distances_argmin(others, points))
    assert merge_tree(pdist(points), "ward") == pytest.approx(hierarchy.linkage(points, "ward"))


def test_screening_finds_the_mixture_that_the_whole_search_finds(study_of):
    points = datasets.make_blobs(1100, 4, centers=5, cluster_std=[1, 2, 2, 3, 3], random_state=3)[0]
    search = study_of(points, methods="gmm", k="2-7", scale="none", repeats=1).result("gmm").mixtures
    options = {"n_init": 10, "max_iter": 500, "random_state": 42}
    models = (
        mixture.GaussianMixture(k, covariance_type=each, **options)
        for k in range(2, 8)
        for each in COVARIANCES
    )
    assert any(model.is_screened for model in search.models)
    assert search.by_bic.model.bic == pytest.approx(min(model.fit(points).bic(points) for model in models))


def test_very_wide_kmeans_is_fitted_on_components_and_says_so(study_of):
    study = study_of(blobs(columns=320), label="kind", methods="kmeans", k=3, repeats=1)
    assert study.result("kmeans").scores.agreement.ari == 1
    assert "주성분 50개로 군집을 나누었다" in text_of(study)


def test_a_wide_mixture_is_fitted_on_components(study_of):
    result = study_of(blobs(columns=100), label="kind", methods="gmm", k=3, repeats=1).result("gmm")
    assert (result.mixtures.reduced_to, result.scores.agreement.ari) == (25, 1)


def test_no_mixture_wins_by_components_too_small_for_a_covariance(study_of):
    search = study_of("wine", methods="gmm", repeats=1).result("gmm").mixtures
    assert min(search.models, key=lambda model: model.bic).collapse == "few-rows"
    for winner in (search.by_bic, search.by_aic):
        needed = {"full": 14, "tied": 1}.get(winner.model.covariance, 2)
        assert np.mean(np.bincount(winner.labels)[winner.labels] < needed) <= 0.01
    assert search.by_bic.model.k <= 5
    starved = tuple(model for model in search.models if model.collapse)
    assert not set(search.compared) & set(starved)
    assert replace(search, models=starved).compared == list(starved)
