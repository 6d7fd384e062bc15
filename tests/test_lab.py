import ast
import json
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot, rc_context
from support import QUICK, blobs, handed_out
from threadpoolctl import threadpool_limits

import reportgen
from benchmarks.lab import differing, run_notebook
from reportgen.cli import command

TEXTBOOK = "kmeans,ward,single,spectral,gmm,pam,dbscan,pca2-kmeans"


def messy_table(rows=90):
    """With gaps, a typo, skew, a category, names and a label that is not always known."""
    frame = blobs(rows=rows, spread=1.0)
    frame["v0"] = np.exp(frame.v0 / 2)
    frame.loc[3, "v1"], frame.loc[[5, 8], "v2"] = 900, np.nan
    frame["colour"] = np.where(frame.kind == "g0", "red", np.where(frame.index % 7, "blue", "green"))
    frame["학번"] = 20270001 + 3 * frame.index
    return frame.assign(kind=frame.kind.replace("g1", "NA급").mask(frame.index == 4))


def sources(content, kind):
    return ["".join(cell["source"]) for cell in json.loads(content)["cells"] if cell["cell_type"] == kind]


def run_here(files, tmp_path, monkeypatch):
    """Without a kernel of its own, which takes seconds to start."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out-data.csv").write_bytes(files.get(".csv", b""))
    monkeypatch.setattr(pyplot, "show", pyplot.close)
    names = {}
    with rc_context(), warnings.catch_warnings(action="ignore"), threadpool_limits(1):
        for source in sources(files[".ipynb"], "code"):
            exec(source, names)
    return names


def test_the_iris_notebook_runs_in_jupyter_and_gives_the_reports_numbers(study_of, tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    reportgen.render(study_of("iris", k="2-5", repeats=1), tmp_path / "lab.ipynb", answers=True, quiet=True)
    assert [path.name for path in tmp_path.iterdir()] == ["lab.ipynb"]
    table, printed = run_notebook(tmp_path / "lab.ipynb")
    assert len(table) == 11
    assert set(differing(table)) <= {"t-SNE+와드"}
    assert (printed.count("맞았다"), "빈칸" in printed, "다시 계산" in printed) == (7, False, False)
    assert re.search(r"실루엣 계수: (\S+) \(보고서: \1\)", printed)


@pytest.mark.parametrize(
    "options",
    [
        {"label": "kind"},
        {"exclude": "kind", "mixed": True},
        {"label": "kind", "sample": 60, "weight": {"v3": 2}, "scale": "robust"},
        {"exclude": "kind", "scale": "log", "methods": "gmm"},
        {"exclude": "kind", "methods": "spectral"},
        {"exclude": "kind", "mixed": True, "methods": "pam,dbscan"},
    ],
    ids=str,
)
def test_the_notebook_of_a_users_table_gives_the_reports_numbers(
    study_of, runner, options, tmp_path, monkeypatch
):
    study = study_of(messy_table(), **{"methods": TEXTBOOK, "k": "2-4", "repeats": 1} | options)
    files = handed_out(study, runner, ".ipynb", answers=True)
    names = run_here(files, tmp_path, monkeypatch)
    assert differing(names["comparison"]) == []
    assert (
        pd.crosstab(names["groups"], study.answer.labels[study.answer.fitted]).astype(bool).sum().max() == 1
    )
    assert "20270" not in files[".csv"].decode()


def test_the_students_notebook_has_gaps_and_runs_all_the_same(
    study_of, runner, tmp_path, monkeypatch, capsys
):
    study = study_of("iris", methods="kmeans", k=3, repeats=1)
    files, solved = (handed_out(study, runner, ".ipynb", answers=each) for each in (False, True))
    run_here(files, tmp_path, monkeypatch)
    gapped, filled = ("\n".join(sources(each[".ipynb"], "code")).splitlines() for each in (files, solved))
    answers = [
        after.partition(" = ")[2] for before, after in zip(gapped, filled, strict=True) if before != after
    ]
    assert capsys.readouterr().out.count("아직 빈칸이다") == len(answers) == 5
    assert not any(answer in "\n".join(gapped) for answer in answers)


def test_the_notebook_imports_only_what_colab_has(digits, runner):
    code = ast.parse("\n".join(sources(handed_out(digits, runner, ".ipynb")[".ipynb"], "code")))
    imported = {node.module for node in ast.walk(code) if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in ast.walk(code) if isinstance(node, ast.Import) for name in node.names}
    standard = {"importlib", "os", "pathlib", "subprocess", "sys"}
    libraries = {name.split(".")[0] for name in imported} - standard
    assert libraries == {"keras", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}


def test_the_data_goes_beside_the_notebook_and_nobodys_work_is_lost(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blobs().to_csv("t.csv", index=False)
    arguments = [*QUICK, "--data", "t.csv", "--quiet", "--out", "lab.ipynb"]
    assert command(arguments) == command(arguments) == 0
    assert "lab-data.csv holds every row" in capsys.readouterr().err
    for name in ("lab-data.csv", "lab.ipynb"):
        original = (tmp_path / name).read_bytes()
        (tmp_path / name).write_bytes(original.replace(b"v0", b"mine").replace(b"SEED = 42", b"SEED = 1"))
        assert command(arguments) == 2
        assert f"{name} was edited" in capsys.readouterr().err
        (tmp_path / name).write_bytes(original)
    assert command([*arguments, "--out", "lab-data.csv"]) == 2
