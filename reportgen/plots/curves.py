"""Line charts: criteria over K, losses over epochs, sorted distances."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from reportgen.plots.theme import COLOURS, DASHES, GREY, INK, MARKERS, canvas

MAX_MARKED_POINTS = 25


class Series(TypedDict):
    y: Sequence[float | None]
    x: NotRequired[Sequence[int]]
    """1, 2, 3, ... if left out."""
    name: NotRequired[str]
    ringed: NotRequired[Sequence[int]]
    """The x values to draw a ring around."""


class Panel(TypedDict):
    x: str
    y: str
    series: Sequence[Series]
    title: NotRequired[str]
    level: NotRequired[tuple[float, str]]
    """A named horizontal line."""


def curves(panels: Sequence[Panel], height: float = 2.35) -> Figure:
    """Panels side by side. A series has the same look in each, and one entry in the legend."""
    figure = canvas(height) if panels[1:] else canvas(height, width=4.4)
    names = list(dict.fromkeys(series.get("name", "") for panel in panels for series in panel["series"]))
    legend = {}
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        for series in panel["series"]:
            name = series.get("name", "")
            legend[name] = _line(axes, series, names.index(name))
        if "level" in panel:
            value, name = panel["level"]
            axes.axhline(value, color=GREY, linestyle="--", linewidth=0.8)
            axes.annotate(name, (0.02, value), (0, 3), axes.get_yaxis_transform(), "offset points")
        axes.set(xlabel=panel["x"], ylabel=panel["y"], title=panel.get("title", ""))
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
        axes.yaxis.set_major_formatter(tick_label)
        axes.grid(axis="y")
    if legend.keys() - {""}:
        figure.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=6, handlelength=2.6)
    return figure


def tick_label(value: float, _: Any = None) -> str:
    return f"{value:z,.8g}".replace("-", "−")


def _line(axes: Axes, series: Series, look: int) -> Line2D:
    y = np.array(series["y"], float)
    x = np.array(series.get("x", range(1, len(y) + 1)))
    marker = MARKERS[look % len(MARKERS)] if len(y) <= MAX_MARKED_POINTS else ""
    (line,) = axes.plot(
        x, y, color=COLOURS[look % len(COLOURS)], linestyle=DASHES[look % len(DASHES)], marker=marker
    )
    ringed = np.isin(x, series.get("ringed", ()))
    if ringed.any():
        axes.plot(x[ringed], y[ringed], "o", markersize=8, fillstyle="none", color=INK, zorder=3)
    return line
