"""The choice made without labels, and the verdict on whether there is anything to choose."""

import numpy as np
import pytest
from sklearn import datasets
from support import text_of

from reportgen.methods.structure import Structure, assess_structure
from reportgen.study.answer import plan

SOME = "kmeans,ward,single,dbscan,hdbscan,spectral,tsne-ward"
CENTRES = [[0, 0], [8, 0], [4, 7]]


@pytest.mark.parametrize(
    ("data", "k", "methods"),
    [
        (datasets.make_blobs(150, centers=CENTRES, random_state=0), 3, SOME),
        (datasets.make_blobs(3000, centers=CENTRES, random_state=0), 3, SOME),
        (datasets.make_blobs([600, 150, 50], centers=CENTRES, random_state=3), 3, SOME),
        (datasets.make_moons(500, noise=0.05, random_state=0), 2, SOME),
        (datasets.make_circles(500, noise=0.04, factor=0.5, random_state=0), 2, SOME),
    ],
    ids=["blobs-150", "blobs-3000", "unequal", "moons", "rings"],
)
def test_clean_shapes_get_their_k(study_of, data, k, methods, monkeypatch):
    # The answer's own candidates take half of the time, and have no say in the recommendation.
    monkeypatch.setattr(plan, "TEXTBOOK_METHODS", ())
    study = study_of(data[0], methods=methods, repeats=1)
    assert study.structure == "clear"
    assert study.result(study.recommended).k == k
    assert study.top[0] == study.recommended


@pytest.mark.parametrize("columns", [2, 10])
@pytest.mark.parametrize("kind", ["uniform", "round", "elongated", "whole numbers"])
def test_noise_has_no_structure(kind, columns):
    random, shape = np.random.default_rng(columns), (300, columns)
    points = {
        "uniform": random.uniform(size=shape),
        "round": random.normal(size=shape),
        "elongated": random.normal(size=shape) + 5 * random.normal(size=(300, 1)),
        "whole numbers": random.integers(1, 6, shape).astype(float),
    }[kind]
    assert assess_structure(points / points.std(axis=0)).verdict == "none"


@pytest.mark.parametrize(("shift", "has_structure"), [(0, False), (3, True)])
def test_heavy_tails_alone_are_no_structure(shift, has_structure):
    random = np.random.default_rng(0)
    points = np.exp(0.6 * random.normal(size=(300, 4)) + shift / 2 * random.integers(0, 2, (300, 1)))
    structure = assess_structure(points / points.std(axis=0))
    assert (structure.has_boxes, structure.verdict != "none") == (False, has_structure)


def test_repeated_rows_are_no_structure():
    points = np.random.default_rng(0).normal(size=(100, 4))
    assert assess_structure(np.repeat(points, 3, axis=0)).verdict == "none"


def test_groups_that_overlap_are_structure():
    points = np.random.default_rng(0).normal(size=(300, 2))
    points[:150, 0] += 4
    assert assess_structure(points / points.std(axis=0)).verdict != "none"


def test_iris_has_structure(iris):
    assert iris.structure == "clear"


@pytest.mark.parametrize(
    ("ratio", "verdict"), [(0.499, "clear"), (0.5, "weak"), (0.749, "weak"), (0.75, "none")]
)
def test_verdict_thresholds(ratio, verdict):
    assert Structure(ratio, 1, 100).verdict == verdict


def test_islands_in_noise_are_not_recommended(study_of):
    study = study_of(np.random.default_rng(0).uniform(size=(200, 5)), methods="tsne-ward,kmeans", repeats=1)
    assert (study.structure, study.recommended) == ("none", None)
    assert "방법의 순위는 매기지 않았다" in text_of(study)


def test_without_structure_the_methods_get_no_ranks(study_of):
    text = text_of(study_of(np.random.default_rng(0).normal(size=(40, 12)), methods="ward,kmeans", repeats=1))
    assert "방법의 순위는 매기지 않았다" in text
    assert "모듈성" not in text
    assert "순위 ¶" not in text
