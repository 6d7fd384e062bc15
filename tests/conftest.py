import gc
import os
from concurrent.futures import Executor
from contextlib import nullcontext

import pytest
from hypothesis import HealthCheck, settings
from support import illustrated
from threadpoolctl import threadpool_limits

from reportgen import pipeline
from reportgen.data import load
from reportgen.methods.catalogue import select_methods
from reportgen.settings import Recipe
from reportgen.study.rounds import run_study
from reportgen.study.sample import Sample
from reportgen.tasks.cache import Cache
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import local_workers

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# They start first, so that neither process ends long after the other.
SLOWEST_FILES = "unattended web pages api answer tasks wording office trust methods exports"
SLOWEST_GROUPS = ["digits", *(f"test_{name}" for name in SLOWEST_FILES.split())]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture run in the same process, so that it is made once."""
    ranks = {}
    for item in items:
        group = "digits" if "digits" in item.fixturenames else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))
        ranks[item] = SLOWEST_GROUPS.index(group) if group in SLOWEST_GROUPS else len(SLOWEST_GROUPS)
    items.sort(key=ranks.get)


@pytest.fixture(scope="session", autouse=True)
def seldom_collected():
    """Or else all that the tests have imported is searched for garbage, again and again."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """New for each run of the tests, and shared by its processes."""
    own = tmp_path_factory.getbasetemp()
    os.environ["XDG_CACHE_HOME"] = str((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "cache")


@pytest.fixture(scope="session", autouse=True)
def one_thread():
    """On tables this small, threads that wait for each other take several times as long."""
    import sklearn.cluster  # noqa: F401 (only libraries that are loaded can be limited)

    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def runner(private_cache):
    """One pair of workers for all tests, so that Keras loads once."""
    with local_workers(2) as workers, Cache() as cache:
        yield Runner(workers, cache)


class Borrowed(Executor):
    """A worker that its borrower cannot end."""

    def __init__(self, worker):
        self.submit = worker.submit


@pytest.fixture(scope="session", autouse=True)
def warm_workers(runner):
    """Runs in this process borrow that pair, since starting their own would take most of the tests' time.

    A run that is given --jobs, or is started as a program, starts its own.
    """
    borrowed = nullcontext([Borrowed(worker) for worker in runner.workers])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pipeline, "local_workers", lambda jobs: local_workers(jobs) if jobs else borrowed)
        yield


@pytest.fixture(scope="session")
def study_of(runner):
    def study(data, **options):
        recipe = Recipe(**options)
        return run_study(Sample(load(data, recipe), recipe), select_methods(recipe.methods), runner)

    return study


@pytest.fixture(scope="session")
def digits(study_of):
    return study_of("digits")


@pytest.fixture(scope="session")
def digits_page(digits, runner):
    return illustrated(digits, runner)


@pytest.fixture(scope="session")
def iris(study_of):
    return study_of("iris")
