"""Study once, render many times; the API's manners; and the manual's examples."""

import datetime
import pickle
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import QUICK, blobs, plain, text_of

import reportgen
from reportgen import pipeline
from reportgen.cli import command

DOCS = Path(__file__).parents[1] / "docs"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_a_pickled_study_renders_twice_without_fitting(iris, monkeypatch):
    stored = pickle.loads(pickle.dumps(iris))
    assert text_of(stored) == text_of(iris)
    monkeypatch.setattr(pipeline, "run_study", pytest.fail)
    reportgen.render(stored, out="class.html", title="첫째", brief=True)
    reportgen.render(
        stored, out="key.html", title=2024, date=datetime.date(2024, 3, 1), brief=True, answers=True
    )
    first, second = (plain(Path(name).read_text(encoding="utf-8")) for name in ("class.html", "key.html"))
    assert ("첫째" in first, "풀이" in first) == (True, False)
    assert all(text in second for text in ("2024 ¶", "2024-03-01", "풀이"))


def test_every_method_pickles(digits):
    assert pickle.loads(pickle.dumps(digits)).comparison.equals(digits.comparison)


def test_a_notebook_shows_the_comparison(iris):
    assert re.search(rf"<th>{iris.top[0]}</th>\s*<td>1</td>", iris._repr_html_())


@pytest.mark.parametrize(
    ("k", "ks"), [([2, 4], (2, 4)), (range(2, 7), (2, 6)), (np.arange(3, 6), (3, 5)), ([3], (3, 3))]
)
def test_ways_to_give_k(k, ks):
    found = reportgen.Settings(k=k).k_range
    assert (found[0], found[-1]) == ks


@pytest.mark.filterwarnings("ignore:the matrix subclass")
def test_a_matrix_is_an_array():
    assert reportgen.inspect(np.matrix(blobs().iloc[:, :4])).rows == 150


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: reportgen.analyze("iris", metods="ward"), "did you mean 'methods'"),
        (lambda _: reportgen.analyze("iris", k=[2, 4, 8]), "rising range"),
        (lambda _: reportgen.analyze("iris", weight="a=2"), "takes a dict"),
        (lambda _: reportgen.generate("iris", "report.pdf"), "second argument"),
        (lambda study: study.labels(None), "unknown method"),
        (lambda study: reportgen.render(study, "r.html", titel="a"), "did you mean 'title'"),
        (lambda study: reportgen.render(study, "r.html", k=3), "pass it to analyze"),
        (lambda _: reportgen.render("iris", "r.html"), "takes the study"),
    ],
)
def test_mistakes_are_named(iris, call, message):
    with pytest.raises(reportgen.InputError, match=message):
        call(iris)


@pytest.mark.parametrize("debug", [[], ["--debug"]])
def test_debug_shows_the_traceback(debug, monkeypatch, capsys):
    monkeypatch.setattr(pipeline, "run_study", lambda *_: 1 / 0)
    assert command([*QUICK, "--out", "r.json", *debug]) == 1
    assert ("Traceback" in capsys.readouterr().err) == bool(debug)


def test_the_python_examples_run():
    scope = {}
    for code in examples("python.md", "python"):
        exec(code, scope)
    assert scope["study"].comparison.ari.max() == pytest.approx(0.568, abs=1e-3)
    assert Path("iris.pdf").read_bytes().startswith(b"%PDF")


def test_the_command_line_examples_run():
    for line in examples("command-line.md", "sh")[0].splitlines():
        # As a small study, unless the example names its own data: the last --data counts.
        assert command([*QUICK, *shlex.split(line, comments=True)[1:]]) == 0
    assert {"report.pdf", "summary.pdf", "tables.xlsx", "wine.html", "slides"} <= {
        path.name for path in Path().iterdir()
    }


def test_the_template_examples_run():
    *setup, run = examples("templates.md", "sh")[0].splitlines()
    subprocess.run(" && ".join(setup), shell=True, check=True)
    Path("mine/chapters").mkdir()
    Path("mine/chapters/exercises.html").write_text(examples("templates.md", "jinja")[0], encoding="utf-8")
    assert command([*QUICK, *shlex.split(run)[1:], "--out", "report.html"]) == 0
    html = Path("report.html").read_text(encoding="utf-8")
    assert "#7a1f2b" in html
    assert re.search(r"과제 ¶ .+ 군집 \d+개를 찾았다", plain(html))
