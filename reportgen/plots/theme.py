"""The one look of every figure. Series differ in marker and dash too, so that they survive a grey copier."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from matplotlib import font_manager, style
from matplotlib.figure import Figure

from reportgen.plots.fonts import TEXT_FONTS

WIDTH = 6.6
"""Inches: the width of the text on the page."""

INK = "#1d2733"
NAVY = "#1f4468"
GREY = "#8a939d"
BLUE = "#6c9bc7"
GRID = "#e3e7eb"
PALE = "#d3dfeb"
# Okabe and Ito's colours, then Tol's muted ones; all stay apart for colour-blind readers.
# The first three differ in lightness too.
COLOURS = (
    NAVY,
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#56b4e9",
    "#cc79a7",
    "#882255",
    "#999933",
    "#0072b2",
    "#5d3a9b",
    "#8c510a",
    "#44aa99",
    "#222222",
)
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":")

_MARGINS = {"left": 0.25, "right": 0.05, "bottom": 0.2, "top": 0.05}
_RC: dict[str, Any] = {
    "font.family": list(dict.fromkeys(font.family for font in TEXT_FONTS)),
    "font.size": 8,
    "text.color": INK,
    # A "$" in a user's label is a dollar sign.
    "text.parse_math": False,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.labelcolor": INK,
    "axes.titlesize": 8.5,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-9, 9),
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.5,
    **{f"{axis}tick.color": GREY for axis in "xy"},
    **{f"{axis}tick.labelcolor": INK for axis in "xy"},
    **{f"{axis}tick.labelsize": 7.5 for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    "figure.constrained_layout.wspace": 0.05,
    "legend.frameon": False,
    "lines.linewidth": 1.1,
    "lines.markersize": 3,
    "savefig.dpi": 200,
    # Text is measured as it will be set in this format.
    "savefig.format": "svg",
    "svg.fonttype": "none",
    "svg.hashsalt": "reportgen",
}


def theme(**overrides: Any) -> AbstractContextManager[None]:
    """Our style, for the length of a `with` block."""
    _register_fonts()
    return style.context(["default", _RC | overrides])


def colour_of(group: int) -> str:
    """A cluster's one colour in every figure; grey for noise."""
    return GREY if group < 0 else COLOURS[group % len(COLOURS)]


def canvas(height: float, width: float = WIDTH) -> Figure:
    """An empty figure, sized in inches."""
    return Figure(figsize=(width, height), layout="constrained")


def ruled_canvas(height: float, width: float = WIDTH, **margins: float) -> Figure:
    """For a figure whose labels are always the same. Margins are in inches; measuring them would take longer
    than the drawing."""
    left, right, bottom, top = (_MARGINS | margins).values()
    figure = Figure(figsize=(width, height))
    figure.subplots_adjust(left / width, bottom / height, 1 - right / width, 1 - top / height, 0.14, 0.2)
    return figure


def settle(figure: Figure) -> None:
    """Lay the figure out now and for good. Left to matplotlib, that is done twice at every drawing."""
    if engine := figure.get_layout_engine():
        engine.execute(figure)
        figure.set_layout_engine(None)
        for axes in figure.axes:
            axes.apply_aspect()


@cache
def _register_fonts() -> None:
    # Ours alone, lest a system font of the same name change the layout.
    font_manager.fontManager.ttflist = []
    for font in TEXT_FONTS:
        font_manager.fontManager.addfont(font.path)
