"""Every answer in the key, worked out again by other code from nothing but what the question gives."""

import itertools
import math

import numpy as np
import pytest
from scipy import stats
from scipy.cluster import hierarchy
from scipy.spatial import distance
from sklearn import metrics
from sklearn.cluster import DBSCAN, KMeans
from sklearn.mixture import GaussianMixture
from support import findings_of, wrong_particles

from reportgen.rendering.homework.words import Wording, plain
from reportgen.teaching.questions import tables
from reportgen.teaching.questions.bank import TOPICS, draw_question, draw_sheet


def rows_of(counts):
    """(clusters, classes), one entry for each row of a cross-tab."""
    return np.repeat(np.indices(counts.shape).reshape(2, -1), counts.ravel(), axis=1)


def silhouette(clusters, value):
    values = np.concatenate(clusters)
    labels = np.repeat(range(len(clusters)), list(map(len, clusters)))
    return metrics.silhouette_samples(values[:, None], labels)[values == value][0]


def kmeans_step(points, names):
    squares = distance.cdist(points, points[:2])
    assert (squares[:, 0] != squares[:, 1]).all()
    centres = KMeans(2, init=points[:2], n_init=1, max_iter=1).fit(points).cluster_centers_
    return ((points - centres[squares.argmin(axis=1)]) ** 2).sum()


def seeding(sample, centre, value):
    weights = distance.cdist(sample[:, None], [[centre]], "sqeuclidean").ravel()
    return weights[sample == value][0] / weights.sum()


def elbow(wss):
    by_chord = np.argmax(np.linspace(wss[0], wss[-1], len(wss)) - wss)
    assert by_chord == 1 + np.diff(wss, 2).argmax()
    return 1 - wss[by_chord] / wss[0]


def ward(clusters):
    first, second = clusters
    return len(first) * len(second) / (len(first) + len(second)) * (first.mean() - second.mean()) ** 2


def third_merge(method):
    def height(names, distances):
        pairs = distance.squareform(distances)
        assert len(set(pairs)) == len(pairs)
        return hierarchy.linkage(pairs, method)[2, 2]

    return height


def dendrogram(names, merges, k):
    cophenetic = np.zeros((len(names), len(names)))
    for left, right, height in merges:
        cophenetic[np.ix_(left, right)] = cophenetic[np.ix_(right, left)] = height
        assert max(left) + 1 == min(right), "the figure's branches would cross"
    tree = hierarchy.linkage(distance.squareform(cophenetic), "single")
    return np.sum(hierarchy.cut_tree(tree, height=np.arange(50) + 0.5).max(axis=0) + 1 == k)


def responsibility(weights, means, variance, value):
    model = GaussianMixture(2, covariance_type="spherical")
    model.weights_, model.means_, model.precisions_cholesky_ = (
        weights,
        means[:, None],
        np.full(2, variance**-0.5),
    )
    return model.predict_proba([[value]])[0, 0]


def bic(rows, log_rows, columns, k, likelihood):
    model = GaussianMixture(k)
    model.means_ = np.zeros((k, columns))
    model.score = lambda _: likelihood / rows
    assert log_rows == math.log(rows)
    return model.bic(np.zeros((rows, columns)))


def point_types(points, names, radius, min_points, role):
    assert radius not in distance.pdist(points)
    model = DBSCAN(radius, min_samples=min_points).fit(points)
    core, noise = len(model.core_sample_indices_), np.sum(model.labels_ == -1)
    return {"core": core, "noise": noise, "border": len(points) - core - noise}[role]


def purity(counts):
    clusters, classes = rows_of(counts)
    guesses = [stats.mode(classes[clusters == cluster]).mode for cluster in clusters]
    return metrics.accuracy_score(classes, guesses)


def f1(counts, cluster, level):
    clusters, classes = rows_of(counts)
    return metrics.f1_score(classes == level, clusters == cluster)


def merged_purity(counts, first, second):
    clusters, classes = rows_of(counts)
    merged = classes[np.isin(clusters, [first, second])]
    return stats.mode(merged).count / len(merged)


def pairs_together(sizes):
    return np.mean([a == b for a, b in itertools.combinations(np.repeat(range(len(sizes)), sizes), 2)])


INDEPENDENT = {
    "euclidean": lambda first, second: distance.euclidean(first, second),
    "manhattan": lambda first, second: distance.cityblock(first, second),
    "cosine": lambda first, second: distance.cosine(first, second),
    "standard-score": lambda sample, value: stats.zscore(sample)[sample == value][0],
    "silhouette": silhouette,
    "purity": purity,
    "f1": f1,
    "ari": lambda counts: metrics.adjusted_rand_score(*rows_of(counts)),
    "kmeans-step": kmeans_step,
    "seeding": seeding,
    "ward": ward,
    "elbow": elbow,
    "single-linkage": third_merge("single"),
    "complete-linkage": third_merge("complete"),
    "dendrogram": dendrogram,
    "responsibility": responsibility,
    "bic": bic,
    "point-types": point_types,
    "merged-purity": merged_purity,
    "pairs-together": pairs_together,
    "entropy": lambda sizes: stats.entropy(sizes),
}


def assert_right(question):
    expected = INDEPENDENT[question.kind](**question.given)
    assert question.answer == pytest.approx(expected, abs=1e-9)
    assert abs(question.rounded - expected) <= question.tolerance / 2 + 1e-9


@pytest.mark.parametrize("topic", TOPICS)
def test_every_answer_agrees_with_an_independent_computation(topic):
    questions = [draw_question(topic, seed, "someone") for seed in range(100)]
    assert len({question.kind for question in questions}) == len(TOPICS[topic])
    wording = Wording(None)
    for question in questions:
        assert_right(question)
        assert wrong_particles(plain(wording.asked(question) + wording.solved(question))) == []


def test_the_reports_exercises_come_from_the_bank_and_follow_the_seed(iris, study_of):
    other = study_of("iris", no_label=True, methods="kmeans", k=3, repeats=1, seed=7)
    first, second = ([each.question for each in findings_of(study).exercises] for study in (iris, other))
    for question in first + second:
        assert_right(question)
    assert [question.kind for question in second[-3:]] == ["kmeans-step", "pairs-together", "entropy"]
    assert not {question.rounded for question in first} & {question.rounded for question in second}


def test_noise_counts_in_a_class_but_is_no_cluster():
    with_noise = np.array([[8, 2], [1, 5], [3, 0]])
    assert tables.f1_of(with_noise, 0).answer == pytest.approx(2 * 8 / (10 + 12))


@pytest.mark.parametrize("seed", [0, 42, 2027])
def test_no_two_of_sixty_sheets_share_half_their_answers(seed):
    sheets = [draw_sheet(seed, str(20270001 + at)) for at in range(60)]
    answers = np.array([[question.rounded for question in sheet] for sheet in sheets])
    assert max(np.sum(a == b) for a, b in itertools.combinations(answers, 2)) < len(TOPICS) / 2
    assert len({question.kind for sheet in sheets for question in sheet}) >= 15
