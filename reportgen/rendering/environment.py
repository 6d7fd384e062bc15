"""The Jinja environment: our templates, the user's replacements, and the filters that they share."""

import traceback
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import jinja2
from markupsafe import Markup

from reportgen.errors import InputError, unknown
from reportgen.rendering.assets import data_uri, inline_svg
from reportgen.rendering.constants import QUOTED
from reportgen.rendering.formulas import FormulaSyntax
from reportgen.rendering.headless import is_positional
from reportgen.rendering.korean import PARTICLE_FILTERS
from reportgen.rendering.literals import markdown_text, python_literal
from reportgen.settings import FilePath
from reportgen.tasks.cache import Cache
from reportgen.views.numbers import NUMBER_FILTERS, Number

_BUILT_IN = jinja2.PackageLoader("reportgen_templates", "")
_REPORT_FOLDERS = ("macros/", "chapters/", "theory/", "lessons/", "methods/")
# An environment with the user's templates still has most of ours, and need not compile those again.
_code: dict[str, bytes] = {}
_COMPILED = jinja2.MemcachedBytecodeCache(SimpleNamespace(get=_code.get, set=_code.__setitem__))
_SUFFIXES = (".html", ".css", ".js", ".xml", ".jinja")
_FILTERS: dict[str, Callable[..., object]] = {
    "base64": lambda content: b64encode(content).decode(),
    "data_uri": data_uri,
    "inline_svg": inline_svg,
    "markdown": markdown_text,
    "over": lambda rows, count: len(rows) > count,
    "pixels": lambda pictures: [picture.pixels for picture in pictures],
    "python": python_literal,
    "word": lambda key, words: words[key],
}


def template_environment(overrides: FilePath | None = None) -> jinja2.Environment:
    """A file in `overrides` replaces the built-in template of the same name."""
    if not overrides:
        return _built_in()
    environment = _environment([overrides])
    _check_overrides(environment, Path(overrides))
    return environment


def compile_report(cache: Cache | None) -> None:
    """Compile the built-in report's templates ahead of their first use, or take that from the cache."""
    environment, key = _built_in(), f"templates compiled by Jinja {version('jinja2')}"
    with suppress(KeyError):
        # Jinja checks each against its template's source.
        _code.update((cache.load(key) if cache else {}) | _code)
    known = dict(_code)
    for name in environment.list_templates():
        if name.startswith(_REPORT_FOLDERS):
            environment.get_template(name)
    if cache and _code != known:
        cache.store(key, _code)


@contextmanager
def blamed_on(overrides: FilePath | None) -> Iterator[None]:
    """Where the user has replaced templates, an error in filling them is bad input, with its line."""
    try:
        yield
    except Exception as error:
        if not overrides or isinstance(error, InputError):
            raise
        # Jinja rewrites the traceback to name templates and their lines.
        frames = traceback.extract_tb(error.__traceback__)
        places = [frame for frame in frames if not frame.filename.endswith(".py")] or frames
        where = f"{Path(places[-1].filename).name}, line {places[-1].lineno}"
        raise InputError(f"--templates: {where}: {type(error).__name__}: {error}") from error


@cache
def _built_in() -> jinja2.Environment:
    return _environment([])


def _environment(folders: list[FilePath]) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(folders, encoding="utf-8-sig"), _BUILT_IN]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        extensions=[FormulaSyntax, "jinja2.ext.do"],
        auto_reload=False,
        bytecode_cache=_COMPILED,
        # Folding constants takes longer than the two passes over a template could save.
        optimized=False,
    )
    environment.filters |= NUMBER_FILTERS | PARTICLE_FILTERS | _FILTERS
    environment.tests["printed_number"] = lambda value: isinstance(value, Number)
    environment.tests["positional"] = is_positional
    environment.globals |= {"const": QUOTED, "zip": zip, "each": _each}
    return environment


def _each(items: Iterable[object], macro: Callable[[object], Markup]) -> list[Markup]:
    """A macro's words for each item, since Jinja has no list comprehension."""
    return [macro(item).strip() for item in items]


def _check_overrides(environment: jinja2.Environment, folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"--templates: {folder} is not a folder")
    ours, theirs = (
        [name for name in loader.list_templates() if name.endswith(_SUFFIXES)]
        for loader in (_BUILT_IN, jinja2.FileSystemLoader(folder))
    )
    if not set(ours) & set(theirs):
        raise (
            unknown("template", theirs[0], ours) if theirs else InputError(f"--templates: {folder} has none")
        )
    for name in theirs:
        try:
            environment.get_template(name)
        except jinja2.TemplateSyntaxError as error:
            raise InputError(f"--templates: {name}, line {error.lineno}: {error.message}") from error
        except UnicodeError as error:
            raise InputError(f"--templates: {name} is not UTF-8; save it so") from error
