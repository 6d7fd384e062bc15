"""The command line: its files, messages and exit statuses."""

import builtins
import json
import re
import shlex
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest
from support import QUICK, blobs

from reportgen.cli import command
from reportgen.cli.report import build_parser
from reportgen.methods.catalogue import METHODS
from reportgen.outputs import plan_outputs
from reportgen.provenance import rebuild_command
from reportgen.rendering import pdf
from reportgen.settings import Edition, Settings
from reportgen.study.publication import publish

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blobs(rows=30).to_csv("table.csv", index=False)
    Path("old.json").write_text("earlier")
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--methods kmean", "did you mean 'kmeans'"),
        ("--k 2-101", "100"),
        ("--k 9-3", "rising"),
        ("--k 30 --data table.csv", "distinct rows"),
        ("--seed -1", "--seed"),
        ("--top x", "--top"),
        ("--scale std", "standard"),
        ("--weight v0", "COL=W"),
        ("--weight v0=1e200", "--exclude"),
        ("--data=", "is empty"),
        (f"--title {'가' * 151}", "fit the cover"),
        ("--figures old.json", "both"),
        ("--templates .", "has none"),
        ("--frobnicate", "--frobnicate"),
        ("--data absent.csv", "no such file"),
        ("--data table.csv --label knid", "did you mean 'kind'"),
        ("--data table.csv --out table.csv", "it is the input"),
        ("--out report.hwp", "must end in"),
        ("--out table.csv/report.pdf", "cannot write"),
        ("--templates absent", "not a folder"),
        ("--check old.json", "not a reportgen results file"),
    ],
)
def test_a_refusal_is_one_line_and_loses_nothing(folder, capsys, arguments, cause):
    assert command([*arguments.split(), "--out", "old.json"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
    assert Path("old.json").read_text() == "earlier"
    assert sorted(path.name for path in folder.iterdir()) == ["old.json", "table.csv"]


def test_only_the_files_asked_for_are_written(folder, capsys):
    assert command([*QUICK, "--out", "new/r.json", "--out", "r.csv"]) == 0
    assert {path.name for path in folder.rglob("r.*")} == {"r.json", "r.csv"}
    assert {path.name for path in folder.iterdir()} == {"new", "r.csv", "old.json", "table.csv"}
    assert re.match(r"1\. \w+.*ARI 0\.\d{3}", capsys.readouterr().out)


@pytest.mark.parametrize(("answers", "stem"), [(False, "report"), (True, "report-answers")])
def test_default_outputs(answers, stem):
    outputs = plan_outputs(None, None, None, answers=answers)
    assert outputs.files == tuple(Path(f"output/{stem}.{suffix}") for suffix in ("pdf", "html", "json"))
    assert outputs.figures == Path("figures")


def test_check_exits_with_3_and_keeps_the_old_file(capsys):
    assert command([*QUICK, "--out", "r.json"]) == 0
    stored = Path("r.json").read_bytes()
    assert command([*QUICK, "--check", "r.json", "--out", "r.json"]) == 0
    assert command([*QUICK, "--k", "4", "--check", "r.json", "--out", "r.json", "--out", "new.json"]) == 3
    assert "changed: kmeans: k 2 -> 4" in capsys.readouterr().out
    assert Path("r.json").read_bytes() == stored
    assert json.loads(Path("new.json").read_bytes())["methods"][0]["k"] == 4


def test_without_pango_or_a_browser_html_works_and_pdf_says_what_to_install(monkeypatch, capsys):
    real_import = builtins.__import__

    def no_pango(name, *args, **kwargs):
        if name == "weasyprint":
            raise OSError("cannot load library 'libpango-1.0-0'")
        return real_import(name, *args, **kwargs)

    monkeypatch.setattr(builtins, "__import__", no_pango)
    monkeypatch.setattr(pdf, "load_weasyprint", pdf.load_weasyprint.__wrapped__)
    monkeypatch.setattr(pdf, "find_browser", lambda: None)
    assert command([*QUICK, "--out", "r.pdf"]) == 2
    assert "apt install libpango-1.0-0" in capsys.readouterr().err
    assert command([*QUICK, "--brief", "--out", "r.html"]) == 0
    assert "군집" in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("arguments", ["--help", "--list-methods", "--methods nothing", "--k 1"])
def test_quick_answers_import_nothing_heavy(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "reportgen", *arguments.split()],
        capture_output=True,
        text=True,
    )
    assert "reportgen.cli" in run.stderr
    assert re.findall(r"\| +(sklearn|pandas|matplotlib|keras|weasyprint|scipy\.linalg)\n", run.stderr) == []


def test_the_printed_command_rebuilds_the_study_and_names_no_folder(study_of, folder):
    options = {
        "label": "kind",
        "k": (2, 3),
        "methods": ["ward"],
        "weight": {"v1": 2},
    }
    study = study_of(folder / "table.csv", **options)
    words = shlex.split(rebuild_command(publish(study), Edition(title="나의 과제")))
    assert folder.name not in " ".join(words)
    assert command([*words[3:-1], "r.json"]) == 0
    assert json.loads(Path("r.json").read_bytes())["methods"][0]["wss"] == study.comparison.wss["ward"]


def manual(*pages):
    return "\n".join((ROOT / page).read_text(encoding="utf-8") for page in pages)


def test_every_setting_is_a_documented_option():
    options = set(re.findall(r"--[a-z][a-z-]*", build_parser().format_usage()))
    assert {"--" + field.name.replace("_", "-") for field in fields(Settings)} <= options
    assert [option for option in options if f"`{option}" not in manual("docs/command-line.md")] == []
    assert [method.id for method in METHODS if f"`{method.id}`" not in manual("docs/methods.md")] == []


def test_every_documented_command_parses():
    text = manual("README.md", *(ROOT / "docs").glob("*.md")).replace("\\\n", " ")
    commands = re.findall(r"^(?:\S+=\S+ )*(?:python -m )?reportgen (--.*)$", text, re.MULTILINE)
    assert len(commands) > 10
    for arguments in commands:
        assert vars(build_parser().parse_args(shlex.split(arguments, comments=True)))
