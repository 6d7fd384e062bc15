"""Nothing leaks, and nothing is lost."""

import pickle
import re
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import QUICK, blobs, document_of, handed_out, office_text, page_of, plain

import reportgen
from reportgen.cli import command
from reportgen.exports.results import encode_results
from reportgen.rendering.office import document, slides
from reportgen.study.publication import publish


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@settings(max_examples=8)
@example(seed=0, has_names=True, far_rows=2)
@given(seed=st.integers(0, 2**32), has_names=st.booleans(), far_rows=st.integers(1, 4))
def test_no_hidden_value_reaches_what_is_handed_round(
    study_of, runner, monkeypatch, seed, has_names, far_rows
):
    # Only the words are read here, and full-sized bitmaps take seconds.
    for module in (document, slides):
        monkeypatch.setattr(module, "_DOTS_PER_INCH", 10)
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(60_000, 3_000, (40, 3)).round()).add_prefix("v")
    frame.iloc[:far_rows] = secret = random.integers(100_001, 199_999, 3)
    people = [f"zq{at}x" for at in random.permutation(1000)[:40]]
    study = study_of(
        frame.assign(who=people) if has_names else frame, methods="kmeans,single,gmm", k="2-3", repeats=1
    )
    assert any(far_rows in result.sizes for result in study.detailed)
    handed = page_of(study, answers=True).html("screen") + encode_results(document_of(study)).decode()
    lab = handed_out(study, runner, ".ipynb", answers=True)
    handed += plain(lab[".ipynb"].decode().replace("<", " "))
    assert not any(name in lab[".csv"].decode() for name in people)
    if (seed, has_names) == (0, True):  # These two take seconds each.
        handed += " ".join(
            map(office_text, handed_out(study, runner, ".docx", ".pptx", answers=True).values())
        )
    numbers = set(re.findall(r"\d+", plain(handed).replace(",", "")))
    assert numbers.isdisjoint(map(str, secret))
    assert not any(name in handed for name in people)
    # The outputs cannot show what they are not given.
    given_to_outputs = pickle.dumps(publish(study))
    assert not any(np.float64(value).tobytes() in given_to_outputs for value in frame.to_numpy().ravel())


def test_id_row_shows_rows_by_position(study_of):
    html = page_of(study_of(blobs(), id="row", methods="ward", repeats=1)).html("screen")
    assert re.search(r"\d+행", plain(html))


def test_the_printed_command_names_nobody(study_of):
    people = ["김가나", "박나다", "이다라", "최라미"]
    frame = blobs().drop(columns="kind").set_axis(people, axis=1)
    study = study_of(frame, exclude="김 가나", weight={"박나다": 2}, methods="ward", repeats=1)
    handed = page_of(study).html("screen") + encode_results(document_of(study)).decode()
    assert "--exclude 1 --weight 2=2" in handed
    assert not any(name in handed for name in [*people, "김 가나"])


def arrays_in(value):
    if isinstance(value, np.ndarray):
        yield value
    elif isinstance(value, list | tuple) or hasattr(value, "__dict__"):
        for part in value if isinstance(value, list | tuple) else vars(value).values():
            yield from arrays_in(part)


def test_the_cache_holds_no_rows(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    frame = blobs(rows=120, columns=13)
    reportgen.analyze(frame, methods="dec,pca10-kmeans", k=3, repeats=2, quiet=True)
    entries = [
        pickle.loads(zlib.decompress(path.read_bytes())) for path in folder.glob("reportgen/results/*")
    ]
    shapes = {array.shape for array in arrays_in(entries) if array.ndim == 2 and array.size}
    assert (120, 2) in shapes
    # Besides the map that the report prints, only the network's weights are as wide as a row or its code.
    assert {shape for shape in shapes if shape[1] in (10, 13)} <= {(64, 13), (64, 10)}


def test_the_input_is_safe_behind_a_folder_that_does_not_exist(capsys):
    blobs().to_csv("g.csv")
    before = Path("g.csv").read_bytes()
    assert command(["--data", "g.csv", "--out", "output/../g.csv", "--force"]) == 2
    assert "it is the input" in capsys.readouterr().err
    with pytest.raises(reportgen.InputError, match="it is the input"):
        reportgen.render(reportgen.analyze("g.csv", methods="ward", repeats=1), "g.csv", force=True)
    assert Path("g.csv").read_bytes() == before


@pytest.mark.parametrize("name", ["marks.xlsx", "marks.csv"])
def test_a_users_table_is_replaced_only_by_force(name, capsys):
    (blobs().to_csv if name.endswith("csv") else blobs().to_excel)(name)
    before = Path(name).read_bytes()
    assert command([*QUICK, "--out", name]) == 2
    assert ("--force" in capsys.readouterr().err, Path(name).read_bytes()) == (True, before)
    assert command([*QUICK, "--out", name, "--force"]) == 0
    assert command([*QUICK, "--out", name]) == 0


def test_one_output_under_two_names_leaves_no_draft(folder):
    assert command([*QUICK, "--out", "r.csv", "--out", str(folder / "r.csv"), "--out", "a/../r.csv"]) == 0
    assert [path.name for path in folder.iterdir()] == ["r.csv"]


def test_the_hint_offers_names_before_numbers(capsys):
    names = [f"{first}{second}구" for first in "가나다라" for second in "동서남북중"]
    blobs(rows=20).assign(순번=range(1, 21), 구분=names)[["순번", "구분", "v0", "v1"]].to_csv(
        "t.csv", index=False
    )
    assert command(["--data", "t.csv", "--methods", "ward", "--repeats", "1", "--out", "r.json"]) == 0
    assert "pass --id '구분'" in capsys.readouterr().err


def test_the_hint_does_not_repeat_an_id_that_identifies_nobody(folder, capsys):
    blobs(30).drop(columns="kind").assign(city="서울", town=[f"{at}번 마을" for at in range(30)]).to_csv(
        "t.csv", index=False
    )
    assert (
        command(["--data", "t.csv", "--id", "city", "--methods", "ward", "--repeats", "1", "--out", "r.json"])
        == 0
    )
    assert "pass --id town" in capsys.readouterr().err


def test_earlier_figures_go_and_the_users_own_stay(iris, folder):
    reportgen.render(iris, [], figures="f", quiet=True)
    (folder / "f/mine.png").write_bytes((folder / "f/dendrogram.png").read_bytes())
    reportgen.render(iris, [], figures="f", brief=True, quiet=True)
    brief = ["summary-picture", "answer-profile", "answer-biplot", "answer-silhouette"]
    expected = {"mine.png", *(f"{name}.{suffix}" for name in brief for suffix in ("png", "svg"))}
    assert {path.name for path in (folder / "f").iterdir()} == expected


def test_inspect_prints_the_reading_and_repeated_lists_add_up(capsys):
    frame = blobs(rows=12).round(2)
    pd.concat([frame, frame.sum(numeric_only=True).to_frame().T.assign(kind="Total")]).to_csv(
        "t.csv", index=False
    )
    assert command(["inspect", "t.csv", "--exclude", "v0", "--exclude", "v1", "--missing", "-9,-8"]) == 0
    printed = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert printed[0] == "t.csv: 12 rows; 2 of 5 columns clustered"
    assert "1 v0 number left out named in --exclude" in printed
    assert "5 kind category describes text with 3 values" in printed
    assert printed[-1] == "dropped row 14: captioned as a total or a statistic"
