"""The one grouping that is given without labels."""

import itertools
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import datasets, metrics
from sklearn.metrics import adjusted_rand_score as ari
from support import assert_coherent, blobs, document_of, page_of, text_of

from reportgen.data import load
from reportgen.findings.answer import Name, name_clusters
from reportgen.methods.catalogue import select_methods
from reportgen.methods.medoids import partition_around_medoids
from reportgen.methods.method import Embedding
from reportgen.methods.scaling import unskewing_power
from reportgen.settings import Recipe
from reportgen.study.answer.marks import fit_shares, mutual_aris
from reportgen.study.answer.plan import AnswerPlan
from reportgen.study.answer.pool import Offer, by_size
from reportgen.study.sample import Sample

POOLED = "kmeans,ward,single,spectral,gmm,pam"


@pytest.fixture(scope="module")
def answer_of(study_of):
    return lambda data, **options: study_of(data, **{"methods": POOLED, "repeats": 1, **options})


@pytest.fixture(scope="module")
def answer_alone(runner):
    """The answer and the verdict, without the contest of methods, which takes longer and moves neither."""

    def alone(data, **options):
        recipe = Recipe(**options)
        sample = Sample(load(data, recipe), recipe)
        plan = AnswerPlan(sample, select_methods(POOLED))
        runner.run("Fitting", plan.tasks)
        answer = plan.finish(runner, [], np.arange(sample.dataset.rows))
        return SimpleNamespace(answer=answer, structure=runner.value(plan.structure).verdict)

    return alone


def people(rows=150):
    random, group = np.random.default_rng(0), np.arange(rows) % 3
    means = np.array([[150, 45, 20], [170, 85, 30], [190, 70, 60]])[group]
    return pd.DataFrame(means + 3 * random.normal(size=(rows, 3)), columns=["키", "몸무게", "악력"]).round(
        1
    ), group


@pytest.fixture(scope="module")
def named(answer_of):
    frame, _ = people(45)
    frame.loc[7, "키"] *= 10
    frame.insert(0, "지점", [f"branch-{chr(97 + at // 9)}{chr(97 + at % 9)}" for at in range(45)])
    return answer_of(frame, id="지점")


def test_a_wild_typo_is_set_aside_and_then_assigned(named):
    assert ari(np.arange(45) % 3, named.answer.labels) == 1
    assert (named.answer.outliers.rows, named.answer.outliers.features) == ((7,), (0,))


def test_the_report_says_who_is_where(named):
    assert_coherent(page_of(named).html("screen"))
    text = text_of(named)
    members = text[text.index("군집별 구성원") :].split("¶")
    cell = next(cell for cell in members if "branch-aa" in cell)
    assert [name in cell for name in ("branch-ad", "branch-ab")] == [True, False]


def test_the_results_file_and_the_table_hold_the_answer(named):
    saved = document_of(named)["answer"]
    assert {"method", "k", "labels", "preparation", "alternatives"} <= set(saved)
    assert list(saved["labels"]) == list(named.answer.labels) == list(named.clusters["cluster"])


def test_the_table_by_k_matches_scikit_learn(answer_alone):
    frame, group = people()
    answer = answer_alone(frame, scale="standard").answer
    points = (frame - frame.mean()) / frame.std(ddof=0)
    indices = next(row.indices for row in answer.by_k if row.indices.k == 3)
    assert indices.silhouette == pytest.approx(metrics.silhouette_score(points, group), abs=1e-5)
    assert indices.calinski_harabasz == pytest.approx(
        metrics.calinski_harabasz_score(points, group), rel=1e-5
    )
    assert answer.stability.min() > 0.95
    assert answer.certainty.min() == 1


def test_the_conclusion_counts_no_lopsided_partition(digits):
    conclusion = page_of(digits).views.conclusion
    assert digits.result("complete").k == 2
    assert conclusion.k_range[0] > 2


def test_the_bic_may_speak_against_dividing(answer_alone):
    rows = answer_alone(np.random.default_rng(0).normal(size=(120, 3))).answer.by_k
    assert min((row for row in rows if row.bic is not None), key=lambda row: row.bic).indices.k == 1


def test_the_agreement_of_all_candidates_matches_scikit_learn():
    random = np.random.default_rng(0)
    partitions = [by_size(random.integers(k, size=60)) for k in (2, 7, 3, 12)]
    expected = [[ari(first, second) for second in partitions] for first in partitions]
    found = mutual_aris([Offer("kmeans", "standard", labels) for labels in partitions])
    assert found == pytest.approx(np.array(expected))


def test_a_gain_near_zero_decides_no_more_when_it_is_just_positive():
    above, below = (fit_shares([np.array([0.0, -0.02]) + shift]) for shift in (1e-4, -1e-4))
    assert above == pytest.approx(below, abs=0.01)


def test_a_class_that_is_not_normal_is_not_sliced(answer_alone):
    images = datasets.load_digits()
    chosen = np.isin(images.target, (0, 4, 7))
    frame = pd.DataFrame(images.data[chosen]).add_prefix("v")
    frame = frame.loc[:, frame.nunique() > 1]
    assert ari(images.target[chosen], answer_alone(frame, columns=list(frame)).answer.labels) > 0.9


def test_skewed_spending_is_grouped_by_its_logarithms(answer_alone):
    random, group = np.random.default_rng(1), np.arange(300) % 3
    centres = np.array([[3, 3, 5, 4], [5, 3, 3, 6], [4, 6, 6, 3]])[group]
    study = answer_alone(np.exp(centres + 0.5 * random.normal(size=(300, 4))))
    assert ari(group, study.answer.labels) > 0.95


@pytest.mark.parametrize("shape", [0.5, 2, 20])
@pytest.mark.parametrize("side", [1, -1])
def test_the_unskewing_power_is_scipys(shape, side):
    column = stats.zscore(side * np.random.default_rng(0).gamma(shape, size=200))
    assert unskewing_power(column) == pytest.approx(stats.yeojohnson_normmax(column), abs=1e-3)


def test_filled_cells_make_no_cluster(answer_alone):
    frame, group = people(240)
    frame.loc[np.random.default_rng(2).random(240) < 0.3, "몸무게"] = np.nan
    assert ari(group, answer_alone(frame).answer.labels) > 0.95


def test_a_rare_group_survives_the_sample(answer_of):
    frame, group = people(6000)
    frame.iloc[:12] += 150
    group[:12] = 3
    labels = answer_of(frame, sample=300).answer.labels
    assert (len(set(labels[:12])), labels[0] in labels[12:]) == (1, False)
    assert ari(group, labels) > 0.99


@pytest.mark.parametrize(
    "data",
    [
        datasets.make_moons(400, noise=0.05, random_state=1),
        datasets.make_circles(400, noise=0.04, factor=0.5, random_state=1),
    ],
    ids=["moons", "rings"],
)
def test_bent_shapes_are_followed(answer_alone, data):
    assert ari(data[1], answer_alone(data[0]).answer.labels) == 1


def test_iris_has_three_groups_or_two_more_coarsely(iris):
    assert (iris.answer.k, [each.k for each in iris.answer.alternatives]) == (3, [2])


def test_neither_labels_nor_seed_move_the_answer(iris, answer_of):
    unlabelled = answer_of(datasets.load_iris().data, seed=5)
    assert list(unlabelled.answer.labels) == list(iris.answer.labels)


def test_a_continuum_is_divided_and_called_that(answer_of):
    study = answer_of(np.random.default_rng(0).normal(size=(120, 3)))
    assert (study.structure, study.answer.k > 1) == ("none", True)
    assert "틈 없이 이어진 자료" in text_of(study)


def test_ones_and_zeros_are_grouped_as_answers_not_as_amounts(answer_alone):
    random, kind = np.random.default_rng(4), np.arange(200) % 4
    traits = (np.arange(16) // 4 == kind[:, None]) ^ (random.random((200, 16)) < 0.07)
    frame = pd.DataFrame(traits.astype(int)).add_prefix("trait ")
    assert ari(kind, answer_alone(frame, columns=list(frame)).answer.labels) > 0.9


def test_a_table_of_categories_alone_is_grouped(answer_of):
    random, party = np.random.default_rng(3), np.arange(200) % 2
    votes = (random.random((200, 10)) < 0.1) ^ party[:, None].astype(bool)
    study = answer_of(pd.DataFrame(np.where(votes, "for", "against")).add_prefix("bill "))
    assert ari(party, study.answer.labels) > 0.9
    assert_coherent(page_of(study).html("screen"))


@pytest.mark.parametrize(("noise", "is_grouped"), [(0.2, True), (1.0, False)])
def test_rows_that_must_repeat_count_towards_the_verdict(answer_alone, noise, is_grouped):
    random, kind = np.random.default_rng(0), np.arange(300) % 3
    usual = (kind[:, None] + np.arange(5)) % 3
    answers = np.where(random.random(usual.shape) < noise, random.integers(3, size=usual.shape), usual)
    study = answer_alone(pd.DataFrame(np.array(["red", "green", "blue"])[answers]).add_prefix("choice "))
    assert (study.structure != "none") == is_grouped


def test_the_factors_of_mixed_data_recover_easy_groups(study_of):
    frame = blobs(90)
    study = study_of(frame, mixed=True, methods="famd-kmeans", repeats=1)
    assert ari(frame.kind, study.labels("famd-kmeans")) == 1


def test_mixed_brings_in_the_categories(answer_of):
    frame = blobs(60)
    used = [
        {each.category for each in answer_of(frame, mixed=mixed).dataset.features} for mixed in (False, True)
    ]
    assert [len(each) for each in used] == [1, 2]


@pytest.mark.parametrize("seed", range(5))
def test_no_swap_improves_the_medoids(seed):
    points = np.random.default_rng(seed).normal(size=(25, 3))
    distances = cdist(points, points, "cityblock")
    labels = partition_around_medoids(Embedding(points), range(3, 4)).candidates[0].labels
    members = [np.flatnonzero(labels == cluster) for cluster in range(3)]
    medoids = [rows[distances[np.ix_(rows, rows)].sum(axis=0).argmin()] for rows in members]
    swaps = ([*medoids[:at], row, *medoids[at + 1 :]] for at, row in itertools.product(range(3), range(25)))
    assert (
        distances[medoids].min(axis=0).sum()
        <= min(distances[each].min(axis=0).sum() for each in swaps) + 1e-4
    )


@pytest.mark.parametrize("seed", range(4))
def test_few_rows_of_many_columns_show_no_valley(answer_alone, seed):
    assert answer_alone(np.random.default_rng(seed).normal(size=(25, 10))).answer.basis == "score"


def test_a_cluster_that_is_lower_on_every_column_is_named_for_that():
    lower = np.array([-0.6, -0.4, -0.2, -0.2, -0.15, -0.1])
    portraits = [SimpleNamespace(cluster=0, deviations=lower, traits=[0])]
    portraits.append(
        SimpleNamespace(cluster=1, deviations=np.array([2, 0.1, 0.1, 0.1, 0.1, 0.1]), traits=[0])
    )
    assert name_clusters(portraits) == {0: Name(throughout="low"), 1: Name(high=(0,))}


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_the_bic_does_not_divide_round_noise_for_a_simpler_covariance(study_of, scale):
    noise = np.random.default_rng(0).normal(size=(80, 6))
    assert study_of(noise, methods="kmeans,gmm", k="2-4", scale=scale, repeats=1).answer.picks["bic"] == 1
