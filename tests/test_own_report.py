"""The report of a user's table: its units and scales, and how the methods stand to its answer."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import scale
from support import assert_coherent, blobs, findings_of, illustrated, page_of, plain, text_of

from reportgen.findings.answer import Support
from reportgen.findings.classic import find_elbow
from reportgen.findings.details import Likeness, find_regrouping
from reportgen.methods.scaling import columns_of, make_scaler
from reportgen.study.answer import marks, scores

AGREEMENT = np.array(["전혀 그렇지 않다", "그렇지 않다", "보통이다", "그렇다", "매우 그렇다"])
FEW = {"methods": "kmeans,ward,average,spectral", "k": "2-10", "repeats": 1}


def survey(rows=120):
    """Three kinds of student in six worded questions, beside two unrelated categories."""
    random, kind = np.random.default_rng(0), np.arange(rows) % 3
    leanings = np.where(np.arange(6) // 2 == kind[:, None], 3.3, 1.0) + 0.7 * random.normal(size=(rows, 6))
    frame = pd.DataFrame(AGREEMENT[leanings.round().clip(0, 4).astype(int)]).add_prefix("문항 ")
    frame["전공"] = random.choice(["통계", "경영", "공학"], rows)
    frame["통학"] = random.choice(["자취", "기숙사", "본가"], rows)
    return frame, kind


@pytest.fixture(scope="module")
def surveyed(study_of):
    return study_of(survey()[0], mixed=True, **FEW)


def test_methods_find_the_groups_and_not_the_categories_combinations(surveyed):
    assert ari(survey()[1], surveyed.labels(surveyed.top[0])) > 0.8
    assert all(result.k <= 4 for result in surveyed.results)


def test_a_category_has_half_a_measurements_variance():
    random = np.random.default_rng(0)
    values = np.column_stack([random.normal(size=200), np.eye(4)[random.integers(4, size=200)]])
    columns = columns_of([(1, None), *[(1, "kind")] * 4])
    variances = make_scaler(values, "balanced", columns)(values).var(axis=0)
    assert (variances[0], variances[1:].sum()) == pytest.approx((1, 0.5))


def test_the_scoring_of_worded_answers_is_told_once(surveyed):
    html = page_of(surveyed).html("screen")
    assert_coherent(html)
    scoring = ", ".join(f"‘{words}’ {points}점" for points, words in enumerate(AGREEMENT, 1))
    assert plain(html).count(scoring) == 1


@pytest.mark.parametrize(("options", "is_named"), [({}, False), ({"id": "row"}, True)])
def test_an_answer_that_few_gave_is_named_only_with_id(study_of, options, is_named):
    frame = survey()[0].iloc[:, :6].replace("전혀 그렇지 않다", "그렇지 않다")
    frame.iloc[0] = "전혀 그렇지 않다"
    text = text_of(study_of(frame, methods="ward", k=3, repeats=1, **options))
    assert ("‘매우 그렇다’ 5점" in text, "전혀 그렇지 않다" in text) == (True, is_named)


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
    assert "이 분할은 1장의 분할과 똑같다" in plain(html)
    assert "-traits" not in html
    assert "1장에서 찾은 군집의 크기는 50, 50, 50이다" in plain(html)
    assert findings_of(study).answer.support.aris == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("aris", "grade"),
    [([0.9, 0.9, 0.8, 0.1], "broad"), ([0.9, 0.9, 0.1, 0.1], "divided"), ([0.9, 0.4, 0.1], "narrow")],
)
def test_support(aris, grade):
    assert Support(aris).grade == grade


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
