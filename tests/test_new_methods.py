"""A method is one module, one template and one catalogue line, and is never described as another."""

from typing import get_args

import numpy as np
import pytest
from support import assert_coherent, blobs, page_of, plain

from reportgen.data import load
from reportgen.methods.catalogue import METHODS
from reportgen.methods.method import SCALED, Clusterer, Family, Method, Proposal, candidate
from reportgen.settings import Recipe
from reportgen.study.rounds import run_study
from reportgen.study.sample import Sample
from reportgen.tasks.graph import Task

TEMPLATE = """{% set name = "띠 나누기" %}
{% set summary = "첫 변수를 같은 개수의 띠로 자른다." %}
{% macro theory() %}{{ section("bands", "띠") }}<p>띠는 순위로 정한다.</p>{% endmacro %}"""
OF_OTHERS = [
    *(
        "K-평균",
        "k-means",
        "GMM",
        "가우스",
        "BIC",
        "연결법",
        "덴드로그램",
        "DBSCAN",
        "핵심점",
        "주성분",
        "오토인코더",
    ),
    *("DEC", "신경망의", "t-SNE", "스펙트럴", "라플라시안", "메도이드", "밀도기반 방법에서는"),
]


def cut_into_bands(space, ks):
    ranks = space.points[:, 0].argsort().argsort()
    return Proposal([candidate(k, ranks * k // len(ranks)) for k in ks])


def propose(space, problem):
    return Task(cut_into_bands, space, problem.ks)


def report_with(runner, folder, family, rule, others=()):
    (folder / "methods").mkdir(exist_ok=True)
    (folder / "methods/bands.html").write_text(TEMPLATE, encoding="utf-8")
    (folder / "styles").mkdir(exist_ok=True)
    (folder / "styles/custom.css").touch()
    recipe = Recipe(label="kind", k="2-5", repeats=2)
    made_up = Method("bands", "Bands of the first column", family, SCALED, Clusterer(propose), rule)
    study = run_study(Sample(load(blobs(columns=12), recipe), recipe), [*others, made_up], runner)
    assert np.unique(study.labels("bands")).size > 1
    return page_of(study, templates=folder).html("screen")


def chapter(html, key):
    start = html.index(f'<h1 id="{key}"')
    return plain(html[start : html.index("<h1", start + 1)])


@pytest.mark.parametrize("rule", ["silhouette", "itself"])
@pytest.mark.parametrize("family", get_args(Family))
def test_alone_it_gets_its_own_words_and_no_others(runner, tmp_path, family, rule):
    html = report_with(runner, tmp_path, family, rule)
    assert_coherent(html)
    assert "띠는 순위로 정한다" in chapter(html, family)
    about_it = "".join(chapter(html, key) for key in (family, "comparison", "top")) + plain(
        html[html.index('<h1 id="reproduction"') :]
    )
    assert [word for word in OF_OTHERS if word in about_it] == []


@pytest.mark.parametrize("family", get_args(Family))
def test_among_its_family_it_takes_over_no_sentence(runner, tmp_path, family):
    siblings = [method for method in METHODS if method.family == family]
    html = report_with(runner, tmp_path, family, "itself", siblings)
    assert_coherent(html)
    sentences = [
        each for each in chapter(html, family).replace("¶", "다.").split("다.") if "띠 나누기" in each
    ]
    assert [word for word in OF_OTHERS for sentence in sentences if word in sentence] == []
