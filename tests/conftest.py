import os

import pytest
from support import illustrated

from reportgen.data import load
from reportgen.methods.catalogue import select_methods
from reportgen.settings import Settings
from reportgen.study.conduct import conduct
from reportgen.study.sample import Sample
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import local_lanes


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def runner():
    """One pair of workers for all tests, so that Keras loads once."""
    with local_lanes(2) as lanes:
        yield Runner(lanes)


@pytest.fixture(scope="session")
def study_of(runner):
    def study(data, **options):
        settings = Settings(**options)
        return conduct(Sample(load(data, settings), settings), select_methods(settings.methods), runner)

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
