"""The report of a survey: worded scales, and categories beside them."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score as ari
from support import FEW, assert_coherent, page_of, plain, text_of

AGREEMENT = np.array(["전혀 그렇지 않다", "그렇지 않다", "보통이다", "그렇다", "매우 그렇다"])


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


def test_no_mixture_wins_by_components_that_share_an_answer(study_of):
    frame, kind = survey()
    result = study_of(frame, methods="gmm", k="2-12", repeats=1).result("gmm")
    assert min(result.mixtures.models, key=lambda model: model.bic).floored_dims > 0.5
    assert (result.k, "variance-floor" in result.warnings) == (3, False)
    assert ari(kind, result.fit.labels) > 0.9


def test_an_empty_category_is_one_filled_cell(study_of):
    frame, _ = survey()
    frame.loc[:1, "전공"] = None
    assert "‘전공’ 열의 빈칸 2개를" in text_of(study_of(frame, mixed=True, **FEW))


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


def test_a_rule_on_a_scale_is_in_the_answers_words(surveyed):
    rule = re.search(r"군집을 가르는 규칙 ¶(.*?)까닭", text_of(surveyed))[1]
    bounds = re.findall(r"‘문항 \d’에 ‘([^’]+)’\((\d)점\) 이[상하]", rule)
    assert bounds
    assert all(AGREEMENT[int(points) - 1] == words for words, points in bounds)
    assert "초과" not in rule
