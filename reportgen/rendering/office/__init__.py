"""The report for Word, and its slides. Both are read off the page, so no sentence is made twice.

Their libraries are in the `office` extra, and only the modules here import them.
"""

from importlib.util import find_spec

from reportgen.errors import InputError

_NEEDED = {".docx": ("docx", "pypandoc", "resvg_py"), ".pptx": ("pptx", "resvg_py")}


def require_office(suffix: str) -> None:
    """Raises InputError if a file with this ending needs a library that is missing."""
    if not all(map(find_spec, _NEEDED.get(suffix, ()))):
        raise InputError(f'a {suffix} file needs the office extra: pip install "reportgen[office]"')
