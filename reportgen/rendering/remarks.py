"""The instructor's own Markdown, and which chapter each part of it follows."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import jinja2
from jinja2 import nodes
from markupsafe import Markup

from reportgen.data.vocabulary import key
from reportgen.errors import InputError, unknown
from reportgen.files import expanded
from reportgen.rendering.formulas import typeset
from reportgen.rendering.outline import Entry
from reportgen.settings import FilePath

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_BYTES = 200_000
_NUMBERED = re.compile(r"(?:제?\s*(\d+(?:\.\d+)?)\s*(?:[장절.]|\s|$)|부록\s*([A-Z])\b)[\s.:]*(.*)")
_TABLE_ROW = re.compile(r"^ *\|.*", re.MULTILINE)
_TIGHT_FORMULA = re.compile(r"\$(?=\S)[^$]*(?<=\S)\$(?!\d)")
_BOLD_BEFORE_PARTICLE = re.compile(r"(?<=[^\w\s*])(?=\*\*[가-힣])")
# What stands in a title for the part that depends on the study.
_ANY = "…"

Formula = Callable[[str, bool], str]
"""(LaTeX, is inline) -> HTML"""


@dataclass(frozen=True)
class Remark:
    """What stands under one heading."""

    heading: str
    keys: tuple[str, ...]
    """Of the chapters and sections that the heading's words name."""
    number: str | None
    """The number in the heading. It counts only if there are no words."""
    tokens: list["Token"] = field(default_factory=list)

    def html(self, formula: Formula) -> Markup:
        """HTML in the source has become text."""
        return Markup(_markdown().renderer.render(self.tokens, _markdown().options, {"formula": formula}))

    def chapter_in(self, parts: Sequence[Entry]) -> str | None:
        """The key of the chapter to follow; None if this edition lacks it."""
        chapter = None
        for part in parts:
            if part.kind != "section":
                chapter = part.key
            if part.key in self.keys or (not self.keys and part.number == self.number):
                return chapter
        return None


def read_remarks(path: FilePath | None, environment: jinja2.Environment) -> list[Remark]:
    """Raises InputError for a heading that no report has, or a formula that cannot be set."""
    if path is None:
        return []
    tokens = _markdown().parse(_as_meant(_text_of(path)))
    titles = dict(_titles(environment))
    remarks: list[Remark] = []
    level, at = "h7", 0
    while at < len(tokens):
        token = tokens[at]
        if token.type == "heading_open" and token.level == 0 and token.tag <= level:
            heading, at = tokens[at + 1].content, at + 3
            is_file_title = not remarks and at < len(tokens) and tokens[at].type == "heading_open"
            if remark := _remark(heading, titles):
                remarks.append(remark)
                level = token.tag
            elif not is_file_title:
                raise unknown("chapter in --remarks:", heading, [title for title, _ in titles])
        elif remarks:
            remarks[-1].tokens.append(token)
            at += 1
        else:
            raise InputError("--remarks must start with a heading that names a chapter, such as '# 요약'")
    for remark in remarks:
        remark.html(_checked)
    return [remark for remark in remarks if remark.tokens]


def place_after(chapter: str, chapters: Sequence[str], order: Sequence[str]) -> int:
    """Where a remark goes among slides or cells, each of which belongs to one of `chapters`.

    After the last of its own chapter or, if there is none, of those that the report's `order` puts before it.
    """
    earlier = order[: order.index(chapter)] if chapter in order else order
    own = [at for at, each in enumerate(chapters) if each == chapter]
    return 1 + max(own or [at for at, each in enumerate(chapters) if each in earlier], default=-1)


def _text_of(path: FilePath) -> str:
    from reportgen.data.readers.text import decoded

    try:
        with expanded(path).open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read --remarks {path}: {error.strerror}") from error
    if len(raw) > MAX_BYTES or "\0" in (text := decoded(raw)):
        raise InputError(f"--remarks takes a Markdown text file of at most {MAX_BYTES // 1000} kB")
    return unicodedata.normalize("NFC", text)


def _as_meant(text: str) -> str:
    """Two things that people type, and that Markdown would take otherwise."""

    def without_bars(formula: re.Match[str]) -> str:
        return formula[0].replace(r"\|", r"\Vert ").replace("|", r"\vert ")

    # In a table, a formula's bars would end its cell.
    text = _TABLE_ROW.sub(lambda row: _TIGHT_FORMULA.sub(without_bars, row[0]), text)
    # Bold cannot end between a bracket and a particle, unless something invisible comes before its end.
    return _BOLD_BEFORE_PARTICLE.sub("\u200b", text)


def _plain_latex(latex: str) -> str:
    """On one line, and without what only a whole LaTeX document understands."""
    latex = re.sub(r"(?<!\\)%", r"\\%", " ".join(latex.split()))
    latex = re.sub(r"\\tag\{([^}]*)\}", r"\\qquad \\text{(\1)}", latex)
    has_bare_lines = "\\\\" in latex and r"\begin" not in latex
    return rf"\begin{{matrix}} {latex} \end{{matrix}}" if has_bare_lines else latex


def _remark(heading: str, titles: dict[tuple[str, str], re.Pattern[str]]) -> Remark | None:
    numbered = _NUMBERED.fullmatch(heading := heading.strip("*_ "))
    number, words = (numbered[1] or numbered[2], numbered[3]) if numbered else (None, heading)
    wanted = {key(heading), key(words)}
    exact = [part for title, part in titles if wanted & {key(title), part}]
    alike = [part for (_, part), pattern in titles.items() if any(map(pattern.fullmatch, wanted))]
    return Remark(heading, tuple(exact or alike), number) if exact or alike or not words else None


def _titles(environment: jinja2.Environment) -> Iterator[tuple[tuple[str, str], re.Pattern[str]]]:
    """Every (title, key) that the templates can give a chapter or a section, and the pattern that it fits.

    They are read from the source, so that a mistyped heading is refused before the study starts.
    """
    assert environment.loader
    for name in environment.list_templates(extensions=["html"]):
        source = environment.loader.get_source(environment, name)[0]
        if not re.search(r"\b(chapter|section)\(\"", source):
            continue
        for call in environment.parse(source, name).find_all(nodes.Call):
            if getattr(call.node, "name", "") in ("chapter", "section") and isinstance(
                call.args[0], nodes.Const
            ):
                for title in _spellings(call.args[1]):
                    pattern = ".+".join(re.escape(key(piece)) for piece in title.split(_ANY))
                    if title != _ANY:
                        yield (title, call.args[0].value), re.compile(pattern)


def _spellings(node: nodes.Node | None) -> list[str]:
    if isinstance(node, nodes.CondExpr):
        return _spellings(node.expr1) + _spellings(node.expr2)
    if isinstance(node, nodes.Concat):
        return ["".join(_spellings(piece)[0] for piece in node.nodes)]
    return [str(node.value) if isinstance(node, nodes.Const) else _ANY]


def _checked(latex: str, is_inline: bool) -> str:
    from latex2mathml.converter import convert

    try:
        if len(re.findall(r"(?<!\\)\{", latex)) != len(re.findall(r"(?<!\\)\}", latex)):
            raise ValueError("a brace is missing")
        # An unknown command would be printed as it is.
        if unknown_command := re.search(r"\\[A-Za-z]+", convert(latex)):
            raise ValueError(f"unknown command {unknown_command[0]}")
        typeset(((latex, is_inline),))
    except Exception as error:
        cause = str(error) or "an argument is missing"
        raise InputError(f"--remarks: cannot set the formula {latex}: {cause}") from error
    return ""


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.texmath import texmath_plugin

    # A picture would have to be fetched, so it stays a link.
    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
    markdown.use(texmath_plugin, delimiters="brackets")
    # No digit may touch a dollar sign from outside, so "$5 and $10" is text.
    markdown.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)

    def math(_: Any, tokens: Sequence["Token"], at: int, __: Any, env: dict[str, Formula]) -> str:
        token = tokens[at]
        html = str(env["formula"](_plain_latex(token.content), token.type == "math_inline"))
        return f"<p>{html}</p>" if token.block else html

    for kind in ("math_inline", "math_inline_double", "math_block", "math_block_eqno"):
        markdown.add_render_rule(kind, math)

    def numbered(_: Any, tokens: Sequence["Token"], at: int, *__: Any) -> str:
        # WeasyPrint goes by the counter, and all others by the attribute.
        start = int(tokens[at].attrGet("start") or 1)
        return f'<ol start="{start}" style="counter-reset: list-item {start - 1}">'

    markdown.add_render_rule("ordered_list_open", numbered)
    # A remark's own headings stay out of the report's contents and bookmarks.
    markdown.add_render_rule("heading_open", lambda *_: "<p><b>")
    markdown.add_render_rule("heading_close", lambda *_: "</b></p>")
    return markdown
