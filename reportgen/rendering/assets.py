"""The figures and formulas that the templates ask for: noted on the first pass, then made in parallel."""

import re
from base64 import b64encode
from typing import Any

from markupsafe import Markup, escape

from reportgen.plots.drawing import Drawing, draw
from reportgen.rendering.formulas import Formula, typeset
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner

_SVG_TAG = re.compile(r"<[^>]*>")
_SVG_ID = re.compile(r'( id="|url\(#|href="#)')


class Assets:
    """What one page asked for, and what has been made of it."""

    def __init__(self, with_files: bool = False) -> None:
        self.with_files = with_files
        self.are_made = False
        self.plots: dict[str, Task[Drawing]] = {}
        self.drawings: dict[str, Drawing] = {}
        self.formulas: dict[tuple[str, bool], Formula | None] = {}

    def drawing(self, key: str, plot: str, values: dict[str, Any]) -> Drawing | None:
        """Note a figure; None until it is made."""
        self.plots.setdefault(
            key, Task(draw, plot, _unescaped(values), key if self.with_files else None, cost=0.2)
        )
        return self.drawings.get(key)

    def formula(self, latex: str, is_inline: bool) -> Formula | None:
        """Note a formula; None until it is made."""
        return self.formulas.setdefault((latex, is_inline), None)

    def make(self, runner: Runner) -> None:
        """Draw and typeset all that was noted."""
        formulas = Task(typeset, tuple(self.formulas), cost=1)
        runner.run("Drawing", [formulas, *self.plots.values()])
        self.drawings = {key: runner.value(plot) for key, plot in self.plots.items()}
        self.formulas = dict(zip(self.formulas, runner.value(formulas), strict=True))
        self.are_made = True

    @property
    def drawn_text(self) -> str:
        """Every character of the figures, once."""
        return "".join(sorted(set("".join(drawing.svg for drawing in self.drawings.values()))))

    @property
    def files(self) -> dict[str, bytes]:
        """The figures' stand-alone copies, by file name."""
        return {
            f"{key}.{suffix}": content
            for key, drawing in self.drawings.items()
            for suffix, content in drawing.files.items()
        }


def _unescaped(value: Any) -> Any:
    """A figure's words as plain text. The templates hand them over as HTML."""
    if isinstance(value, Markup):
        return value.unescape()
    if isinstance(value, dict):
        return {key: _unescaped(item) for key, item in value.items()}
    return [_unescaped(item) for item in value] if isinstance(value, list) else value


def data_uri(content: str | bytes, media_type: str) -> str:
    """Content as an address that needs no file."""
    raw = content.encode() if isinstance(content, str) else content
    return f"data:{media_type};base64,{b64encode(raw).decode()}"


def inline_svg(svg: str, key: str, description: str) -> Markup:
    """A figure as part of the page. Inside an <img>, a browser would deny it the page's fonts."""
    svg = _SVG_TAG.sub(lambda tag: _SVG_ID.sub(rf"\g<1>{key}-", tag[0]), svg)
    return Markup(svg.replace("<svg", f'<svg role="img" aria-label="{escape(description)}"', 1))
