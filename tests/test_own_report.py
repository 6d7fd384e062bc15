"""The report of a user's table: its units, and how the methods stand to its answer."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import scale
from support import FEW, blobs, findings_of, illustrated, page_of, plain, text_of

from reportgen.findings.answer import BORDERLINE, Support
from reportgen.findings.classic import find_elbow
from reportgen.findings.grades import order
from reportgen.findings.likeness import Likeness, find_regrouping
from reportgen.methods.scaling import columns_of, make_scaler
from reportgen.study.answer import marks, scores
from reportgen.study.answer.cleaning import clean
from reportgen.study.answer.evidence import row_evidence
from reportgen.study.answer.simple import size_share


def test_of_equal_partitions_the_plainest_is_the_answer(study_of):
    answer = study_of(blobs(spread=0.2), **FEW).answer
    assert (answer.method, answer.preparation, answer.basis) == ("kmeans", "standard", "score")


def test_the_report_names_what_parts_two_clusters_that_the_best_feature_does_not(study_of):
    centres = np.repeat([[0, 0], [20, 0], [0, 9]], [50, 40, 30], axis=0)
    frame = pd.DataFrame(
        centres + np.random.default_rng(0).normal(size=(120, 2)) * [0.5, 1.3], columns=["x", "y"]
    )
    assert "C0과 C2는 그보다 ‘y’ 변수에서 훨씬 크게 갈린다" in text_of(study_of(frame, **FEW))


@pytest.mark.parametrize(
    ("decimals", "loose", "is_size"), [(0, 0.1, True), (0, 1.5, True), (1, 0.1, True), (1, 1.5, False)]
)
def test_rates_that_only_tend_to_rise_together_are_not_called_size(decimals, loose, is_size):
    random = np.random.default_rng(0)
    logs = random.normal(size=(200, 1)) + random.normal(size=(200, 4)) * [0.1, 0.1, 0.1, loose]
    values = (100 * np.exp(logs / 2)).round(decimals)
    assert (size_share(clean(values, columns_of([(1, None)] * 4), True)) is not None) == is_size


def test_a_stray_in_a_cluster_of_its_own_leaves_two_partitions_alike():
    labels = np.arange(90) % 3
    with_stray = np.r_[3, labels[1:]]
    assert Likeness(ari(labels, with_stray), "higher", find_regrouping(labels, with_stray)).is_alike


def test_the_table_by_k_has_no_higher_bic_than_the_mixtures_chapter(study_of):
    study = study_of(
        blobs(90, spread=2.5).drop(columns="kind"), methods="gmm", scale="standard", k="2-5", repeats=1
    )
    tabulated = {row.indices.k: row.bic for row in study.answer.by_k}
    assert all(tabulated[model.k] <= model.bic for model in study.result("gmm").mixtures.compared)


def test_withheld_names_are_explained(study_of):
    frame = blobs(24, groups=1).drop(columns="kind")
    frame.iloc[:4] += 2.5
    text = text_of(study_of(frame, methods="kmeans", k=2, repeats=1))
    assert "그다음으로 작은 군집도 함께 가렸다" in text
    assert "보고 지었다" not in text


def test_the_summary_says_which_clusters_stand_apart_and_which_touch(study_of):
    centres = np.repeat([[0, 0], [30, 30], [4.5, 0]], [70, 60, 50], axis=0)
    frame = pd.DataFrame(centres + np.random.default_rng(0).normal(size=(180, 2)), columns=["x", "y"])
    text = text_of(study_of(frame, methods="kmeans", k=3, scale="none", repeats=1))
    assert "C1은 다른 군집과 떨어져 있지만, C0과 C2는 서로 맞닿아 있다" in text


def test_no_column_is_singled_out_where_all_part_the_clusters_alike(study_of):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(np.repeat([[0], [3]], 30, axis=0) + random.normal(size=(60, 6))).add_prefix("v")
    text = text_of(study_of(frame, methods="kmeans", k=2, repeats=1))
    assert "어느 한 변수만 두드러지지는 않는다" in text
    assert "가장 잘 가르는 것은" not in text


@pytest.mark.parametrize(
    ("sizes", "places", "said", "unsaid"),
    [
        ([30, 30, 2], [0, 20, 40], "3가지를 모두 거의 그대로 찾아냈다", "따로 찾아내지 못했다"),
        ([30, 30, 30], [0, 0, 40], "‘g0’ 범주와 ‘g1’ 범주를 한 군집에 섞었다", "일부 혼동"),
        ([60, 4, 30], [0, 0, 40], "K-평균은 ‘g0’ 범주와 ‘g1’ 범주를 한 군집에 섞었다", "찾아냈지만, ‘g0’"),
    ],
)
def test_the_headline_is_true_of_tiny_and_merged_classes(study_of, sizes, places, said, unsaid):
    values = np.repeat(places, sizes)[:, None] + np.random.default_rng(0).normal(size=(sum(sizes), 2))
    frame = pd.DataFrame(values, columns=["x", "y"]).assign(kind=np.repeat(["g0", "g1", "g2"], sizes))
    text = text_of(study_of(frame, label="kind", methods="kmeans", k=len(set(places)), repeats=1))
    assert said in text
    assert unsaid not in text


def test_a_pick_where_the_curve_steepens_is_marked(digits):
    assert "K-평균 ¶ 2차 차분* ¶ 18 ¶" in text_of(digits)
    assert "와드 연결법 ¶ 2차 차분 ¶ 3 ¶" in text_of(digits)


def test_a_category_has_half_a_measurements_variance():
    random = np.random.default_rng(0)
    values = np.column_stack([random.normal(size=200), np.eye(4)[random.integers(4, size=200)]])
    columns = columns_of([(1, None), *[(1, "kind")] * 4])
    variances = make_scaler(values, "balanced", columns)(values).var(axis=0)
    assert (variances[0], variances[1:].sum()) == pytest.approx((1, 0.5))


def test_an_id_that_names_nobody_is_not_called_a_name(study_of):
    text = text_of(study_of(blobs(), id="kind", methods="ward", k=3, repeats=1))
    assert ("이름으로만 썼다" in text, "‘kind’ 열은" in text) == (False, True)


def test_an_answer_taken_from_a_method_is_not_supported_by_that_method(study_of):
    study = study_of(blobs(spread=1.0).drop(columns="kind"), methods="dbscan,hdbscan", repeats=1)
    assert (study.answer.basis, len(findings_of(study).answer.support.aris)) == ("contest", 1)
    assert "더 많은 후보" not in text_of(study)


def test_a_character_that_xml_forbids_breaks_no_figure(study_of, runner):
    frame = blobs(rows=30).drop(columns="kind").rename(columns={"v0": "v\uffff0"})
    html = illustrated(study_of(frame, methods="ward", k=3, repeats=1), runner, brief=True).html("screen")
    assert ">v0</text>" in html


def test_the_files_unit_heads_the_means(study_of, tmp_path):
    table = blobs(rows=30).drop(columns="kind").round(1).to_csv(index=False)
    (tmp_path / "t.csv").write_text("설치 현황\n(단위: <대>)\n(단위: 대)\n" + table, encoding="utf-8")
    assert "군집별 평균(단위: 대)" in text_of(study_of(tmp_path / "t.csv", methods="ward", repeats=1))


def test_a_method_that_finds_the_answer_again_is_not_described_again(study_of):
    study = study_of(blobs().drop(columns="kind"), **FEW)
    html = page_of(study).html("screen")
    assert "순위가 높은 분할은 1장의 분할과 같다" in plain(html)
    assert "-traits" not in html
    assert "1장에서 찾은 군집의 크기는 50, 50, 50이다" in plain(html)
    assert findings_of(study).answer.support.aris == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("aris", "grade"),
    [([0.9, 0.9, 0.8, 0.1], "broad"), ([0.9, 0.9, 0.1, 0.1], "divided"), ([0.9, 0.4, 0.1], "narrow")],
)
def test_support(aris, grade):
    unlike = find_regrouping(np.arange(4) // 2, np.arange(4) % 2)
    assert Support([Likeness(ari, "same", unlike) for ari in aris]).grade == grade


@pytest.mark.parametrize(("moved", "kind"), [([0, 30], "close"), ([0, 1, 29, 30], "substantial")])
def test_two_rows_of_thirty_are_no_marked_difference(moved, kind):
    before = (np.arange(31) > 16).astype(int)
    after = before.copy()
    after[moved] ^= 1
    regrouping = find_regrouping(before, after)
    assert regrouping.moved_rows.tolist() == moved
    assert ari(before, after) < 0.8
    assert Likeness(ari(before, after), "same", regrouping).match == kind


@pytest.mark.parametrize(("wss", "steepens"), [([100, 40, 35, 31, 28], False), ([100, 95, 94, 60, 40], True)])
def test_a_bend_downwards_is_no_elbow(wss, steepens):
    assert find_elbow(np.array(wss, float)).steepens == steepens


def test_the_marks_formulas_have_the_codes_constants(study_of):
    html = page_of(study_of(blobs().drop(columns="kind"), **FEW)).html("screen")
    assert f"(M, 0) + {marks.SLIGHT_GAIN}" in html
    assert f"n_k + {scores.BORROWED_ROWS} (m - 1)" in html


def test_the_answers_bic_is_in_the_unit_of_the_input(study_of):
    values = blobs(spread=1.0).iloc[:, :4]
    study = study_of(values, methods="gmm,kmeans", scale="standard", k="2-4", repeats=1)
    whole = GaussianMixture(1).fit(scale(values)).bic(scale(values))
    assert study.answer.by_k[0].bic == pytest.approx(whole, abs=0.1)


@pytest.mark.parametrize(
    ("labels", "change"),
    [
        (np.arange(150) % 3, "똑같다."),
        (np.arange(150) % 3 // 2, "하나로 합친다."),
        (np.where(np.arange(150) % 6 == 0, 3, np.arange(150) % 3), "2개로 나눈다."),
        (np.arange(150) // 50, "의 소속이 다르다."),
    ],
)
def test_a_top_method_is_told_by_what_it_does_to_the_answer(study_of, labels, change):
    study = study_of(blobs().drop(columns="kind"), **FEW)
    found, leader = findings_of(study), study.result(study.top[0])
    regrouping = find_regrouping(study.answer.labels, labels)
    likeness = Likeness(ari(study.answer.labels, labels), order(labels.max() + 1, 3), regrouping)
    trial = leader.fit.chosen
    trials = (replace(trial, candidate=replace(trial.candidate, k=labels.max() + 1, labels=labels)),)
    result = replace(leader, fit=replace(leader.fit, trials=trials, chosen_at=0), sizes=np.bincount(labels))
    top = [replace(found.top[0], result=result, to_answer=likeness)]
    table = re.search(r"의 분할과 다른 점 ¶(.*?)장", text_of(study, replace(found, top=top)))[1]
    assert change in table


def test_a_small_cluster_beside_a_large_one_is_not_borderline_for_its_size():
    points = np.concatenate([np.linspace(0, 1, 25), np.linspace(1.5, 3, 8)])[:, None]
    evidence = row_evidence(SimpleNamespace(points=points), np.repeat([0, 1], [25, 8]))
    assert np.sum(evidence.certainty[25:] < BORDERLINE) <= 1


def test_two_rows_of_thirty_one_do_not_count_against_the_answer():
    answer, other = np.repeat([0, 1], [17, 14]), np.repeat([0, 1], [15, 16])
    assert ari(answer, other) < 0.8
    assert Support([Likeness(ari(answer, other), "same", find_regrouping(answer, other))]).close == 1


def test_more_parameters_than_rows_are_overfitting_only_in_a_narrow_table(digits, study_of):
    wide = findings_of(digits).mixture
    assert wide.by_bic.model.parameters > 1797
    assert not wide.is_overfitted
    line = np.random.default_rng(0).normal(size=(30, 1)) + 0.05 * np.random.default_rng(1).normal(
        size=(30, 10)
    )
    assert findings_of(study_of(line, methods="gmm", k="2", repeats=1)).mixture.is_overfitted


def test_an_elbow_that_rests_on_a_missed_optimum_is_called_so(study_of):
    study = study_of(np.random.default_rng(1).normal(size=(25, 10)), methods="kmeans,ward", repeats=1)
    stuck = findings_of(study).classic.stuck_ks
    assert stuck
    assert all(study.result("ward").at(k)[0].wss < study.result("kmeans").at(k)[0].wss for k in stuck)
    assert "K-평균이 가장 좋은 해를 놓쳐" in text_of(study)


def test_the_profile_keeps_the_files_order(study_of):
    frame = blobs(columns=6).drop(columns="kind")
    assert page_of(study_of(frame, **FEW)).views.answer.profile.features == list(frame)


def test_purity_is_practised_without_labels_too(study_of):
    assert "분할 전체의 순도를 구하라" in text_of(study_of(blobs().drop(columns="kind"), **FEW))


def test_a_gap_within_the_seeds_reach_decides_no_duel(digits):
    assert findings_of(digits).projection.mixture_to_kmeans == {2: "lower", 10: "same", 20: "same"}


def test_methods_that_choose_another_k_support_the_answer_at_its_own(study_of):
    centres = np.repeat([[0, 0], [4, 0], [40, 0]], 40, axis=0)
    study = study_of(centres + 0.5 * np.random.default_rng(0).normal(size=(120, 2)), scale="none", **FEW)
    assert (study.answer.k, study.result("kmeans").k) == (3, 2)
    assert findings_of(study).answer.support.grade == "broad"
    assert "군집이 3개일 때의 분할끼리 견주면, 방법 4가지는 모두" in text_of(study)


def test_the_bic_by_k_is_that_of_a_full_search_under_any_preparation(study_of):
    frame = np.exp(blobs(spread=1.5, rows=200).drop(columns="kind") / 3)
    study = study_of(frame, methods="kmeans,gmm", k="2-5", repeats=1)
    assert study.answer.preparation != study.result("gmm").scale
    values = frame.to_numpy()[study.answer.fitted]
    points = make_scaler(values, study.answer.preparation, columns_of([(1.0, None)] * 4))(values)
    for row in study.answer.by_k[1:]:
        tied = GaussianMixture(row.indices.k, covariance_type="tied", n_init=10, random_state=42).fit(points)
        assert row.bic <= tied.bic(points) + 0.1


def test_the_bic_is_given_below_the_range_that_was_asked_for(study_of):
    answer = study_of(blobs().drop(columns="kind"), methods="kmeans,gmm", k="5-6", repeats=1).answer
    assert None not in [row.bic for row in answer.by_k]
    assert answer.picks["bic"] == 3


def test_a_graph_in_more_pieces_than_any_k_has_no_gap_to_name(study_of):
    text = text_of(study_of(blobs(rows=180, groups=9, spread=0.05), methods="spectral", k="2-4", repeats=1))
    assert "많은 조각으로 떨어져 있어" in text
    assert "간격이 가장 크기 때문" not in text


def test_a_pick_that_is_marked_as_no_elbow_is_not_called_one(study_of):
    text = text_of(study_of("iris", no_label=True, k="5-8", methods="complete", repeats=1))
    assert "어느 기준으로도 엘보를 찾지 못했다" in text


def test_the_answer_is_scored_like_the_methods(study_of):
    study = study_of(blobs(spread=0.2).drop(columns="kind"), **FEW)
    assert ari(study.answer.labels, study.labels("kmeans")) == 1
    assert study.answer.modularity == pytest.approx(study.result("kmeans").scores.modularity)
