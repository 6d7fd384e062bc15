"""The task runner, its cache, and the Dask adapter."""

import operator
import os
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from distributed import Client, LocalCluster
from support import QUICK

from reportgen.cli import command
from reportgen.tasks import cache as cache_module
from reportgen.tasks import runner as runner_module
from reportgen.tasks import versions, workers
from reportgen.tasks.cache import Cache
from reportgen.tasks.graph import Given, Task, Toolkit
from reportgen.tasks.runner import Failure, Runner

CALLS = []


def noted(value):
    CALLS.append(value)
    return value


@pytest.fixture
def run_here(monkeypatch):
    """Runs goals on threads of this process, where calls can be counted."""
    monkeypatch.setattr(runner_module, "execute", operator.call)
    CALLS.clear()

    def run(goals, cache=None, workers=1):
        with ThreadPoolExecutor(workers) as pool:
            runner = Runner([pool] * workers, cache)
            runner.run("", goals)
        return [runner.outcome(goal) for goal in goals]

    return run


def test_equal_calls_run_once_and_long_chains_first(run_here):
    slow = Task(operator.neg, Task(noted, 2), cost=5)
    assert run_here([Task(noted, 1), slow, Task(sum, [Task(noted, 1), Given(3)])]) == [1, -2, 4]
    assert CALLS == [2, 1]


def test_a_failure_reaches_only_what_needs_it(run_here):
    failed, fine = run_here([Task(noted, Task(noted, Task(operator.truediv, 1, 0))), Task(noted, 1)])
    assert (isinstance(failed, Failure), failed.kind, fine) == (True, "ZeroDivisionError", 1)


BARRIER = threading.Barrier(8)


def meet(_):
    return BARRIER.wait(timeout=10)


def test_eight_lanes_work_at_once(run_here):
    assert sorted(run_here([Task(meet, at) for at in range(8)], workers=8)) == list(range(8))


@pytest.mark.parametrize(("tasks", "started_on"), [(3, {0}), (8, {0, 1})])
def test_a_toolkit_starts_on_a_second_worker_only_where_that_pays(monkeypatch, tasks, started_on):
    monkeypatch.setattr(runner_module, "execute", operator.call)
    slow = Toolkit("slow", start_cost=2)
    with ThreadPoolExecutor(2) as pool:
        runner = Runner([pool] * 2)
        runner.run("", [Task(noted, at, cost=1, toolkit=slow) for at in range(tasks)])
    assert runner.loaded == {slow: started_on}


def test_a_worker_first_does_what_no_other_can(monkeypatch):
    monkeypatch.setattr(runner_module, "execute", operator.call)
    CALLS.clear()
    slow = Toolkit("slow", start_cost=2)
    with ThreadPoolExecutor(1) as pool:
        runner = Runner([pool] * 2)
        runner.loaded[slow] = {0}
        runner.run("", [Task(noted, "long", cost=1), Task(noted, "own", cost=0.1, toolkit=slow)])
    assert CALLS == ["own", "long"]


def test_keys_follow_values():
    array = np.arange(5.0)
    assert Task(noted, Given(array), 1).key == Task(noted, Given(array.copy()), 1).key
    others = Task(noted, Given(array + 1e-9), 1), Task(noted, Given(array), 2), Task(max, Given(array), 1)
    assert len({Task(noted, Given(array), 1).key, *(task.key for task in others)}) == 4


def test_a_cached_goal_spares_all_that_it_needs(run_here, tmp_path):
    goal = Task(operator.neg, Task(noted, 1))
    assert [run_here([goal], Cache(tmp_path)) for _ in range(2)] == [[-1], [-1]]
    assert CALLS == [1]


@pytest.mark.parametrize(
    "damage", [lambda raw: raw[:-5], lambda raw: b"", lambda raw: raw.replace(b"abc", b"abd")]
)
def test_a_damaged_entry_is_recomputed(run_here, tmp_path, damage):
    run_here([Task(noted, "abc")], Cache(tmp_path))
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert run_here([Task(noted, "abc")], Cache(tmp_path)) == ["abc"]
    assert len(CALLS) == 2


def test_other_code_or_libraries_miss_the_cache(run_here, tmp_path, monkeypatch):
    before = versions.code_fingerprint()
    run_here([Task(noted, 1)], Cache(tmp_path))
    monkeypatch.setattr(versions, "library_versions", lambda: {"numpy": "0"})
    run_here([Task(noted, 1)], Cache(tmp_path))
    assert CALLS == [1, 1]
    monkeypatch.undo()
    monkeypatch.setattr(cache_module.Path, "read_bytes", lambda _: b"edited")
    assert versions.code_fingerprint() != before


def test_a_cache_that_cannot_be_written_does_no_harm(run_here, tmp_path):
    (tmp_path / "home").touch()
    with Cache(tmp_path / "home" / "cache") as cache:
        assert run_here([Task(noted, 1)], cache) == [1]


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    with Cache(tmp_path, max_bytes=2500) as cache:
        for key in "abc":
            cache.store(key, bytes(1000))
        for entry in tmp_path.iterdir():
            os.utime(entry, (1, 1))
        cache.load("a"), cache.load("c")
    assert cache.load("a") == cache.load("c")
    with pytest.raises(KeyError):
        cache.load("b")


def test_runs_can_share_a_cache(tmp_path):
    def churn(_):
        with Cache(tmp_path, max_bytes=10**6) as cache:
            for _ in range(30):
                cache.store("key", bytes(100_000))
                assert cache.load("key") == bytes(100_000)

    with ThreadPoolExecutor(4) as pool:
        assert len(list(pool.map(churn, range(4)))) == 4


def results(path, *options):
    assert command([*options, "--out", str(path)]) == 0
    return path.read_bytes()


def test_cached_and_cold_give_the_same_results(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    options = [*QUICK, "--repeats", "2"]
    cold = results(tmp_path / "r.json", *options)
    monkeypatch.setattr(runner_module, "execute", None)
    assert results(tmp_path / "r.json", *options) == cold


def test_a_later_run_compiles_no_template(tmp_path):
    def templates_compiled():
        program = (
            "import jinja2, pathlib, sys\n"
            "from reportgen.rendering.environment import Cache, compile_report\n"
            "compile = jinja2.Environment.compile\n"
            "jinja2.Environment.compile = lambda *args: print(args[2]) or compile(*args)\n"
            "compile_report(Cache(pathlib.Path(sys.argv[1])))"
        )
        return subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).split()

    assert "chapters/answer.html" in templates_compiled()
    assert templates_compiled() == []


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return f"tcp://127.0.0.1:{server.getsockname()[1]}"


def test_a_cluster_gives_the_same_results_even_if_a_worker_is_killed(tmp_path):
    options = [
        "--data",
        "wine",
        "--methods",
        "gmm,kmeans,dec,tsne-ward",
        "--k",
        "2-8",
        "--repeats",
        "2",
        "--no-cache",
    ]
    address = free_address()
    with ExitStack() as stack:

        def start(program, *arguments):
            common = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--host", "127.0.0.1"]
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *common],
                stderr=subprocess.DEVNULL,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("dask_scheduler", "--port", address.rpartition(":")[2])
        victim, _ = (start("dask_worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2))
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=60)

        def kill_when_both_work():
            while not all(client.processing().values()):
                time.sleep(0.05)
            victim.kill()

        threading.Thread(target=kill_when_both_work, daemon=True).start()
        remote = results(tmp_path / "r.json", *options, "--scheduler", address)
        assert victim.poll() is not None
    assert remote == results(tmp_path / "r.json", *options)


def test_an_absent_scheduler_is_a_clear_error(tmp_path, capsys):
    assert command([*QUICK, "--scheduler", free_address(), "--out", str(tmp_path / "r.json")]) == 2
    assert "no Dask scheduler answers" in capsys.readouterr().err


def test_a_cluster_that_loses_its_last_worker_ends_with_an_error(monkeypatch):
    monkeypatch.setattr(workers, "RESTART_SECONDS", 0.5)
    address = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **address) as cluster,
        Client(cluster, set_as_default=False) as client,
        workers.ClusterWorker(client) as worker,
    ):
        cluster.scale(0)
        while client.nthreads():
            time.sleep(0.05)
        runner, task = Runner([worker]), Task(abs, -1)
        runner.run("", [task])
        with pytest.raises(RuntimeError, match="lost all its workers"):
            runner.value(task)
