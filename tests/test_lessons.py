"""The worked examples agree with scikit-learn and SciPy, and the code that the report prints runs."""

import re
from dataclasses import replace
from html import unescape

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.sparse.csgraph import laplacian
from scipy.spatial.distance import squareform
from scipy.stats import norm
from sklearn import metrics
from sklearn.cluster import DBSCAN, KMeans, SpectralClustering
from sklearn.decomposition import PCA
from sklearn.mixture import GaussianMixture
from support import assert_coherent, findings_of, page_of, plain

from reportgen.rendering.environment import template_environment
from reportgen.teaching.lessons.classic import kmeans_lesson, linkage_lesson
from reportgen.teaching.lessons.density import density_lesson
from reportgen.teaching.lessons.mixture import em_lesson
from reportgen.teaching.lessons.neighbours import spectral_lesson
from reportgen.teaching.lessons.representation import autoencoder_lesson, pca_lesson
from reportgen.teaching.lessons.scores import agreement_lesson, silhouette_lesson

TEMPLATES = template_environment()
SNIPPETS = [name for name in TEMPLATES.list_templates() if re.fullmatch(r"snippets/\w+\.py", name)]


@pytest.fixture(scope="module")
def study(study_of):
    return study_of("iris", methods="gmm,kmeans,hdbscan", k="2-3", repeats=1)


def test_the_silhouette():
    it = silhouette_lesson()
    values = metrics.silhouette_samples(it.points, it.labels)
    assert [it.value, it.mean] == pytest.approx([values[it.focus], values.mean()])
    assert [it.within, it.between] == pytest.approx([np.mean(it.to_own), np.mean(it.to_other)])
    assert it.between > it.within


def test_the_purity_and_the_ari():
    it = agreement_lesson()
    table = metrics.cluster.contingency_matrix(it.labels, it.classes)
    assert it.crosstab == table.tolist()
    assert it.purity == pytest.approx(table.max(axis=1).sum() / table.sum())
    room = (sum(it.cluster_pairs) + sum(it.class_pairs)) / 2 - it.expected
    by_hand = (sum(it.cell_pairs) - it.expected) / room
    assert [it.ari, by_hand] == pytest.approx([metrics.adjusted_rand_score(it.classes, it.labels)] * 2)


def test_each_round_of_kmeans():
    it = kmeans_lesson()
    for count, step in enumerate(it.rounds, 1):
        fit = KMeans(2, init=it.rounds[0].centres, n_init=1, max_iter=count).fit(it.points)
        assert step.means == pytest.approx(fit.cluster_centers_)
    assert it.rounds[-1].labels.tolist() == fit.labels_.tolist()
    assert it.rounds[-1].wss == pytest.approx(fit.inertia_)
    assert (len(it.rounds), it.alone, it.moved) == (3, ["P1"], ["P2", "P3"]), "the story that the text tells"


def test_the_linkages():
    it = linkage_lesson()
    for name, merges in it.merges.items():
        tree = hierarchy.linkage(squareform(it.distances), name)
        assert [merge.height for merge in merges] == pytest.approx(tree[:, 2])
        assert merges[-1].left == np.flatnonzero(hierarchy.cut_tree(tree, 2) == 0).tolist()
    assert it.merges["single"][-1].left != it.merges["complete"][-1].left


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_em_step():
    it = em_lesson()
    before, after, values = it.before, it.after, it.values[:, None]
    start = {"weights_init": before.weights, "means_init": before.means[:, None]}
    fit = GaussianMixture(
        2, covariance_type="spherical", max_iter=1, reg_covar=0, precisions_init=1 / before.variances, **start
    ).fit(values)
    assert before.densities == pytest.approx(norm.pdf(it.values, before.means[:, None]))
    assert after.weights == pytest.approx(fit.weights_)
    assert after.means == pytest.approx(fit.means_.ravel())
    assert after.variances == pytest.approx(fit.covariances_)
    assert before.log_likelihood < after.log_likelihood == pytest.approx(fit.score_samples(values).sum())


def test_core_border_and_noise():
    it = density_lesson()
    fit = DBSCAN(it.radius, min_samples=it.min_points).fit(it.points)
    assert it.labels.tolist() == fit.labels_.tolist()
    assert it.named["core"] == [it.names[at] for at in fit.core_sample_indices_]
    assert [len(names) for names in it.named.values()] == [5, 4, 1]


def test_the_principal_axes():
    it = pca_lesson()
    fit = PCA().fit(it.points)
    assert it.axes == pytest.approx(fit.components_)
    assert it.scores == pytest.approx(fit.transform(it.points))
    assert it.variances == pytest.approx(it.scores.var(axis=0))
    assert it.share == pytest.approx(fit.explained_variance_ratio_[0])


def test_the_autoencoders_parameters():
    assert autoencoder_lesson(64, 32).parameters == [64 * 32 + 32, 32 * 10 + 10, 10 * 32 + 32, 32 * 64 + 64]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SNIPPETS)
def test_a_snippet_runs(name):
    lines = [line for line in TEMPLATES.get_template(name).render().splitlines() if line]
    assert 5 <= len(lines) <= 10
    scope = {}
    exec("\n".join(line.strip() for line in lines), scope)  # The page keeps no indentation.
    assert len(scope["labels"]) == len(scope["X"])
    assert len(set(scope["labels"]) - {-1}) > 1


def test_snippets_are_printed_as_they_are_run(study):
    printed = re.findall(r"<pre>(.*?)</pre>", page_of(study).html("screen"), re.DOTALL)
    names = ("scores", "kmeans", "mixture", "density")
    sources = [TEMPLATES.get_template(f"snippets/{name}.py").render() for name in names]
    assert list(map(unescape, printed)) == [source.replace("\n\n", "\n") for source in sources]


def test_only_what_was_run_is_taught_or_advised(study):
    html = page_of(study).html("screen")
    assert_coherent(html)
    assert re.findall(r'<figure id="(\w+)-example"', html) == ["silhouette", "agreement", "kmeans", "em"]
    closing = plain(html[html.index('<h1 id="conclusion"') : html.index('<h1 id="exercises"')])
    assert all(name in closing for name in ("K-평균", "GMM", "HDBSCAN"))
    assert re.findall(r"연결법|\bDBSCAN|PCA|t-SNE", closing) == []


def test_the_brief_edition_has_none_of_it(study):
    html = page_of(study, brief=True).html("screen")
    assert re.findall(r'<pre>|class="worked"|id="conclusion"', html) == []


@pytest.mark.parametrize(("gap", "differ"), [(0.06, True), (0.04, False)])
def test_the_conclusion_follows_the_scores(study, gap, differ):
    found = findings_of(study)
    first, second = found.comparison.standings[:2]
    standings = [first, replace(second, score=first.score - gap)]
    found = replace(found, comparison=replace(found.comparison, standings=standings))
    text = plain(page_of(study, found).html("screen"))
    assert ("까지 벌어졌다" in text) == differ
    assert ("차이는 크지 않았다" in text) != differ


def test_the_spectral_example():
    it = spectral_lesson()
    graph = np.zeros((6, 6))
    graph[tuple(np.transpose(it.links))] = 1
    graph += graph.T
    assert it.values == pytest.approx(np.linalg.eigvalsh(laplacian(graph, normed=True)), abs=1e-12)
    assert 1 - it.vector[it.beside_first].mean() == pytest.approx(it.values[1])
    assert np.diff(it.values).argmax() == 1
    clusters = SpectralClustering(2, affinity="precomputed", random_state=0).fit_predict(graph)
    assert metrics.adjusted_rand_score(clusters, it.labels) == 1
    assert [link for link in it.links if len(set(it.labels[list(link)])) > 1] == [it.bridge]
