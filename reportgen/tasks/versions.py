"""What a result depends on besides its inputs: the libraries and this package's own code."""

import hashlib
import platform
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

LIBRARIES = (
    "numpy",
    "scipy",
    "scikit-learn",
    "fastcluster",
    "opentsne",
    "keras",
    "jax",
    "jaxlib",
    "matplotlib",
    "pillow",
    "fonttools",
    "koreanize-matplotlib",
    "ziamath",
    "ziafont",
    "latex2mathml",
    "weasyprint",
    "uharfbuzz",
)


@cache
def library_versions() -> dict[str, str]:
    """The installed version of each library that results depend on. Some machines lack a few."""
    versions = {}
    for name in LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[name] = version(name)
    return versions


def code_fingerprint() -> str:
    """Changes with any source file of this package, any library's version, or Python's."""
    digest = hashlib.sha256(repr((platform.python_version_tuple()[:2], library_versions())).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()
