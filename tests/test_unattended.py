"""What a run with nobody watching promises: the same bytes, nothing lost, nothing left behind."""

import errno
import json
import operator
import os
import signal
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from support import QUICK, REPORTGEN, WATCHER, plain, reportgen

from reportgen.cli import command
from reportgen.files import replace_files
from reportgen.methods import catalogue
from reportgen.tasks.graph import Task

SUFFIXES = ("pdf", "html", "json", "xlsx", "csv", "ipynb")


@pytest.fixture(scope="module")
def two_runs(tmp_path_factory):
    """Without the networks, which the test of a Dask cluster fits in two sets of processes."""
    runs = []
    for name, jobs, locale in (("plain", 1, "C"), ("한글 폴더", 2, "C.UTF-8")):
        folder = tmp_path_factory.mktemp("run") / name
        folder.mkdir()
        (folder / "sitecustomize.py").write_text(WATCHER if jobs > 1 else "")
        environment = os.environ | {
            "SOURCE_DATE_EPOCH": "1700000000",
            "LC_ALL": locale,
            "PYTHONHASHSEED": str(jobs),
            "TZ": f"UTC-{9 * jobs}",
            "PYTHONPATH": str(folder),
        }
        outputs = [word for suffix in SUFFIXES for word in ("--out", f"r.{suffix}")]
        options = [
            "--data",
            "wine",
            "--methods",
            "gmm,ward,spectral,tsne-ward",
            "--k",
            "2-4",
            "--repeats",
            "2",
        ]
        run = reportgen(*options, "--no-cache", "--jobs", jobs, *outputs, cwd=folder, env=environment)
        assert run.returncode == 0, run.stderr
        runs.append((folder, run))
    return runs


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_two_cold_runs_give_the_same_bytes(two_runs, suffix):
    first, second = ((folder / f"r.{suffix}").read_bytes() for folder, _ in two_runs)
    assert first == second


def test_the_log_is_plain_and_the_network_untouched(two_runs):
    assert all(run.stderr.startswith("clustering 178 rows by 'alcohol'") for _, run in two_runs)
    stages = [
        "Fitting...",
        "Scoring...",
        "Varying...",
        "Answering...",
        "Drawing...",
        "Writing...",
    ]
    assert [run.stderr.splitlines()[1:] for _, run in two_runs] == [stages, stages]


def test_a_full_disk_replaces_nothing(tmp_path, monkeypatch):
    paths = [tmp_path / "a.pdf", tmp_path / "b.html"]
    for path in paths:
        path.write_text("earlier")
    room = iter([True, False])

    def fsync(_):
        if not next(room):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        replace_files(dict.fromkeys(paths, b"new"))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "a.pdf": "earlier",
        "b.html": "earlier",
    }


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "report.pdf"
    path.touch(0o600)
    replace_files({path: b"new"})
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
def test_an_ended_run_leaves_no_worker_and_the_earlier_report(tmp_path, sent, status):
    (tmp_path / "r.json").write_text("earlier")
    arguments = [*REPORTGEN, "--no-cache", "--jobs", "2", "--out", "r.json"]
    with psutil.Popen(
        arguments, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        assert run.stderr.readline() == "clustering 1,797 rows by their 8x8 pixels\n"
        assert run.stderr.readline() == "Fitting...\n"
        time.sleep(1)
        workers = run.children(recursive=True)
        # A terminal sends Ctrl-C to the whole group; a kill reaches the parent alone.
        (os.killpg if sent == signal.SIGINT else os.kill)(run.pid, sent)
        assert run.wait(timeout=2) == status
        _, alive = psutil.wait_procs(workers, timeout=2)
        assert len(workers) >= 2
        assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
        if sent == signal.SIGINT:
            assert run.stderr.read() == "reportgen: interrupted\n"
    assert (tmp_path / "r.json").read_text() == "earlier"


@pytest.mark.parametrize(
    ("task", "kind"), [(Task(operator.truediv, 1, 0), "ZeroDivisionError"), (Task(os._exit, 1), "WorkerDied")]
)
def test_a_failed_method_is_listed_and_the_rest_is_written(tmp_path, monkeypatch, capsys, task, kind):
    monkeypatch.chdir(tmp_path)
    assert command([*QUICK, "--out", "old.json"]) == 0
    kmeans, ward = catalogue.select_methods("kmeans,ward")
    broken = replace(kmeans, clusterer=replace(kmeans.clusterer, propose=lambda *_: task))
    monkeypatch.setattr(catalogue, "METHODS", (broken, ward))
    assert command([*QUICK, "--brief", "--check", "old.json", "--out", "r.json", "--out", "r.html"]) == 1
    methods = json.loads(Path("r.json").read_bytes())["methods"]
    assert [(each["status"], each["reason"]) for each in methods] == [("failed", kind), ("ok", None)]
    assert "K-평균은 계산에 실패해" in plain(Path("r.html").read_text(encoding="utf-8"))
    assert "kmeans failed" in capsys.readouterr().err
