"""The results file, the spreadsheets and the Python API."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from support import WATCHER, blobs, document_of

import reportgen
from reportgen.exports.check import changes, read_results
from reportgen.exports.results import encode_results
from reportgen.exports.spreadsheets import clusters_csv, workbook
from reportgen.provenance import rebuild_command
from reportgen.settings import Edition
from reportgen.study.publication import publish

REFERENCE = Path(__file__).parent / "reference"
FORMULAS = ["=1+1", "{=2+2}", "@SUM(A1)"]


def test_the_results_file(iris):
    document = json.loads(encode_results(document_of(iris)), parse_constant=pytest.fail)
    assert document["format"] == 1
    assert document["data"].items() >= {"rows": 150, "fitted_rows": 150, "label": "species"}.items()
    assert document["data"]["features"][0]["mean"] == pytest.approx(5.843, abs=1e-3)
    assert (document["structure"], document["top"]) == ("clear", iris.top)
    methods = {method["id"]: method for method in document["methods"]}
    assert methods["ward"]["labels"] == iris.labels("ward").tolist()
    assert (methods["dec"]["status"], methods["dec"]["reason"]) == ("skipped", "too-few-columns")
    public = {
        "id",
        "status",
        "k",
        "ari",
        "nmi",
        "purity",
        "silhouette",
        "wss",
        "aic",
        "bic",
        "warnings",
        "labels",
    }
    assert all(method.keys() >= public for method in methods.values())


def test_a_stored_file_of_format_1_is_read():
    stored = read_results(REFERENCE / "format-1.json")
    assert (stored["format"], stored["data"]["rows"], len(stored["methods"][0]["labels"])) == (1, 150, 150)
    assert changes(stored, stored) == []


def test_digits_matches_the_committed_reference(digits):
    assert changes(read_results(REFERENCE / "digits.json"), document_of(digits)) == []


@pytest.mark.parametrize(
    ("method", "key", "shift", "alarms"),
    [
        ("ward", "ari", 0.004, 0),
        ("ward", "ari", 0.006, 1),
        ("ward", "k", -1, 1),
        ("gmm", "bic", 100, 0),
        ("gmm", "bic", 1000, 1),
        ("dec", "ari", -0.07, 0),
        ("dec", "ari", -0.2, 1),
        ("dec", "wss", 5000, 0),
        ("tsne-ward", "k", 1, 0),
        ("tsne-ward", "k", 5, 1),
    ],
)
def test_check_tolerances(method, key, shift, alarms):
    old, new = (read_results(REFERENCE / "digits.json") for _ in range(2))
    next(each for each in new["methods"] if each["id"] == method)[key] += shift
    assert [line.split()[:2] for line in changes(old, new)] == [[f"{method}:", key]] * alarms


def test_check_lets_only_close_drifting_methods_swap():
    old = read_results(REFERENCE / "digits.json")
    first, second, third = old["top"]
    assert changes(old, old | {"top": [second, first, third]}) == []
    assert changes(old, old | {"top": ["kmeans", second, third]})[0].startswith("top:")
    assert changes(old, old | {"methods": old["methods"][1:]}) == ["gmm: ok -> absent"]


@pytest.fixture(scope="module")
def hostile(study_of):
    frame = blobs(rows=30).rename(columns={"v0": "=v0"})
    frame["kind"] = FORMULAS * 10
    frame.insert(0, "학번", [f"{at:05}" for at in range(7, 37)])
    frame.loc[3, ["=v0", "v1", "v2", "v3"]] = None
    return frame, study_of(frame, label="kind", methods="ward", k=3, repeats=1)


def test_the_csv_joins_back_and_runs_nothing(hostile):
    frame, study = hostile
    content = clusters_csv(study)
    assert content.startswith(b"\xef\xbb\xbf")
    exported = pd.read_csv(io.BytesIO(content), dtype={"학번": str})
    assert exported["학번"].tolist() == frame["학번"].iloc[exported.row - 1].tolist()
    assert 4 not in exported.row.tolist()
    assert exported.ward.tolist() == study.labels("ward").tolist()
    assert set(exported.kind) == {"'=1+1", "{=2+2}", "'@SUM(A1)"}


def test_the_workbook_holds_text_as_text(hostile):
    book = openpyxl.load_workbook(io.BytesIO(workbook(hostile[1])))
    assert {"comparison", "ward crosstab", "ward purity", "ward class_split", "clusters"} <= set(
        book.sheetnames
    )
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} <= {"s", "n", "b"}
    assert {*FORMULAS, "=v0", "00007"} <= {cell.value for cell in cells}


def test_analyze_returns_frames_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = blobs()
    study = reportgen.analyze(frame, reportgen.Settings(label="kind", k=2), k=3, methods=["ward"], repeats=1)
    assert study.crosstab("ward").to_numpy().tolist() == [[50, 0, 0], [0, 50, 0], [0, 0, 50]]
    assert sorted(study.profile("ward").v0) == pytest.approx(sorted(frame.groupby("kind").v0.mean()))
    assert all(isinstance(table, pd.DataFrame) for table in study.tables.values())
    assert frame.equals(blobs())
    assert list(tmp_path.iterdir()) == []


def test_options_as_a_notebook_has_them(study_of):
    frame = blobs().sample(frac=1, random_state=0)
    options = {"columns": frame.columns[:2], "k": range(2, 5), "seed": np.uint8(255), "weight": None}
    study = study_of(frame, label="kind", methods={"kmeans"}, repeats=2, **options)
    assert "--columns v0,v1 --methods kmeans --k 2-4 --seed 255" in rebuild_command(publish(study), Edition())
    assert study.clusters.kind.to_dict() == frame.kind.to_dict()


def test_what_is_ambiguous_in_a_notebook_is_refused():
    frame = pd.DataFrame(blobs().to_numpy())
    with pytest.raises(reportgen.InputError, match="ambiguous"):
        reportgen.analyze(frame, label=4)
    with pytest.raises(reportgen.InputError, match="not its values"):
        reportgen.analyze(frame, label=frame[4])


def test_private_data_has_no_crosstab_beside_its_labels(hostile):
    assert "crosstab" not in document_of(hostile[1])["methods"][0]


NOTEBOOK = """
import os, random, gc, logging, warnings
import matplotlib, numpy as np, pandas as pd
import reportgen

frame = pd.DataFrame(np.random.default_rng(0).normal(size=(120, 12))).add_prefix("v")
matplotlib.rcParams["font.size"] = 31

def state():
    settings = {key: value for key, value in dict.items(matplotlib.rcParams)}
    numpy_state = np.random.get_state()
    return (settings, dict(os.environ), random.getstate(), numpy_state[1].tolist(), numpy_state[2],
            gc.isenabled(), logging.root.manager.disable)

before = state()
print("started")
reportgen.generate(frame, methods="ae-kmeans", k=2, repeats=1, brief=True, out="report.pdf", figures="slides")
assert state() == before
"""


def test_generate_needs_no_guard_and_leaves_the_caller_alone(tmp_path):
    (tmp_path / "notebook.py").write_text(NOTEBOOK)
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    watched = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "notebook.py"], cwd=tmp_path, env=watched, capture_output=True, text=True
    )
    assert "NETWORK" not in run.stderr
    assert (run.returncode, run.stdout) == (0, "started\n"), run.stderr
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert {path.suffix for path in (tmp_path / "slides").iterdir()} == {".png", ".svg"}
