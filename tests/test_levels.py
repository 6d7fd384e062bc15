"""The coarser and the finer level that are offered beside the answer."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from support import FEW, text_of

from reportgen.study.answer.answer import Grouping
from reportgen.study.answer.choice import Choice
from reportgen.study.answer.pool import Offer


def test_noise_gets_no_finer_level(study_of):
    answer = study_of(np.random.default_rng(0).normal(size=(60, 4)), **FEW).answer
    assert (answer.pays, answer.picks["gap"], answer.alternatives) == (False, 1, ())


def nested_groups():
    """Two groups far apart in `x` and `y`, of which the larger has two parts that differ in `z`."""
    random = np.random.default_rng(0)
    centres = np.repeat([[0, 0, -1.5], [0, 0, 1.5], [9, 9, 0]], [18, 14, 20], axis=0)
    frame = pd.DataFrame(centres + [1, 1, 0.4] * random.normal(size=centres.shape), columns=list("xyz"))
    return frame.assign(name=[f"n{at}" for at in range(len(frame))])


def with_levels(study, coarse, fine):
    """The study as if these two partitions were its answer and its finer level."""
    finer = Grouping("ward", fine.max() + 1, fine, "standard")
    firm = np.ones(coarse.max() + 1)
    answer = replace(study.answer, k=len(firm), labels=coarse, alternatives=(finer,), stability=firm, rule=())
    return replace(study, answer=answer)


def test_the_finer_level_says_how_the_parts_differ_and_who_is_in_them(study_of):
    study = study_of(nested_groups(), id="name", **FEW)
    coarse, fine = np.repeat([0, 1], [33, 19]), np.repeat([1, 2, 0], [18, 14, 20])
    text = text_of(with_levels(study, coarse, fine))
    assert "C0-1 ¶ C0 안에서 z 낮음 ¶ 18 ¶ n0, n1, " in text
    assert "C0-2 ¶ C0 안에서 z 높음 ¶ 14 ¶ n18, n19, " in text
    assert (
        "관측값 1개(n32)의 소속이 위와 어긋난다. 그래서 C0에서 갈라진 군집의 크기를 더하면 33개가 아니라 32개"
        in text
    )


def test_without_id_the_finer_level_names_nobody_and_describes_no_tiny_part(study_of):
    study = study_of(nested_groups(), **FEW)
    text = text_of(with_levels(study, np.repeat([0, 1], [32, 20]), np.repeat([0, 2, 1], [30, 2, 20])))
    assert "C0이 갈라진다" in text
    assert "C0-1" not in text
    assert "n18" not in text


def test_a_k_that_the_indices_pick_is_a_level_only_where_no_rival_is():
    two, three, four, six = (Offer("ward", "standard", np.arange(12) % k) for k in (2, 3, 4, 6))
    choice = Choice(three, [six], {2: two, 4: four}, "score", 4, {}, {})
    assert [each.k for each in choice.alternatives([4, 2, 5])] == [6]
    assert [each.k for each in replace(choice, rivals=[]).alternatives([5, 4, 3, 2])] == [2, 4]


@pytest.mark.parametrize(
    ("has_borders", "ground"),
    [(True, "틈이나 골이 뚜렷한 것이다"), (False, "넘으면서 선택 점수가 가장 높은")],
)
def test_a_level_that_no_index_picks_says_why_it_is_offered(study_of, has_borders, ground):
    study = with_levels(
        study_of(nested_groups(), **FEW), np.repeat([0, 1], [32, 20]), np.repeat([1, 2, 0], [18, 14, 20])
    )
    finer = replace(study.answer.alternatives[0], has_borders=has_borders)
    assert ground in text_of(replace(study, answer=replace(study.answer, alternatives=(finer,), picks={})))
