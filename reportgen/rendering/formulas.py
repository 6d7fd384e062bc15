"""LaTeX in the templates, typeset as SVG."""

import json
import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import starmap
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from jinja2.ext import Extension

from reportgen.plots.fonts import TEXT_FONTS

POINTS = 10.5
INK = "#1d2733"
# Beside Hangul, a formula of the same nominal size looks small.
ENLARGEMENT = 1.08

_FORMULA = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)


@dataclass(frozen=True)
class Formula:
    """Lengths are in ems of the formula's own size."""

    svg: str
    width: float
    height: float
    depth: float
    """Below the baseline."""

    @property
    def css(self) -> str:
        """Its size and place in a line of text."""
        width, height, rise = (length * ENLARGEMENT for length in (self.width, self.height, -self.depth))
        return f"width: {width:.2f}em; height: {height:.2f}em; vertical-align: {rise:.2f}em"


class FormulaSyntax(Extension):
    r"""Reads \( inline \) and \[ displayed \] LaTeX in a template's source, and so never in a user's text."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """Turn each formula into a call of the `formula` macro."""
        return _FORMULA.sub(_macro_call, source) if name and name.endswith(".html") else source


def _macro_call(match: re.Match[str]) -> str:
    latex = " ".join((match[1] or match[2]).split())
    if re.fullmatch("[A-Za-z]", latex):
        return f"<var>{latex}</var>"
    # The line breaks stay, so that errors name the right line.
    return (
        f"{{{{ formula({json.dumps(latex)}, {str(bool(match[1])).lower()})"
        + "\n" * match[0].count("\n")
        + " }}"
    )


def typeset(formulas: tuple[tuple[str, bool], ...]) -> list[Formula]:
    """Each of the (LaTeX, is inline) pairs."""
    return list(starmap(_typeset_one, formulas))


@lru_cache(maxsize=512)
def _typeset_one(latex: str, is_inline: bool) -> Formula:
    from ziamath.config import config
    from ziamath.tex import tex2mml
    from ziamath.zmath import Math

    config.svg2 = False
    config.precision = 2
    mathml = fromstring(tex2mml(latex, inline=is_inline))
    mathml.set("mathcolor", INK)
    _unwrap_rows(mathml)
    svg = Math(mathml, size=POINTS, font=_font_with_hangul()).svgxml()
    _, top, width, height = (float(length) / POINTS for length in svg.attrib["viewBox"].split())
    return Formula(tostring(svg, "unicode"), width, height, top + height)


def _unwrap_rows(parent: Element) -> None:
    """Drop the rows that group nothing. ziamath sets a row twice, so each level of them doubles the work."""
    while parent.tag.endswith(("}math", "}mrow")) and len(parent) == 1 and _is_plain_row(parent[0]):
        parent[:] = list(parent[0])
    for child in parent:
        _unwrap_rows(child)


def _is_plain_row(element: Element) -> bool:
    return element.tag.endswith("}mrow") and not element.attrib


@cache
def _font_with_hangul() -> str:
    """The name of ziamath's own font, which here leaves what it lacks to the font of the text."""
    from ziafont.font import Font
    from ziamath import zmath
    from ziamath.mathfont import MathFont

    text_font = cache(lambda: Font(TEXT_FONTS[0].path))

    class WithHangul(MathFont):
        def glyph(self, char: str) -> Any:
            return super().glyph(char) if self.glyphindex(char) else text_font().glyph(char)

    zmath.loadedfonts["with Hangul"] = WithHangul(zmath.fontname)
    return "with Hangul"
