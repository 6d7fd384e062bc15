"""Line charts: criteria over K, losses over epochs, sorted distances."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from reportgen.plots.theme import COLOURS, DASHES, GREY, INK, MARKERS, canvas
from reportgen.plots.values import Panel, Series

MAX_MARKED_POINTS = 25


def curves(
    panels: Sequence[Panel],
    x: str | Sequence[str],
    y: str | Sequence[str],
    titles: str | Sequence[str] = "",
    names: Mapping[str, str] | None = None,
    level_name: str = "",
    height: float = 2.35,
) -> Figure:
    """Panels side by side. A series has the same look in each, and one entry in the legend, from `names`."""
    figure = canvas(height) if panels[1:] else canvas(height, width=4.4)
    keys = list(dict.fromkeys(series.key for panel in panels for series in panel.series))
    lines = {}
    for at, axes in enumerate(figure.subplots(1, len(panels), squeeze=False)[0]):
        for series in panels[at].series:
            lines[series.key] = _line(axes, series, keys.index(series.key))
        if (level := panels[at].level) is not None:
            axes.axhline(level, color=GREY, linestyle="--", linewidth=0.8)
            axes.annotate(level_name, (0.02, level), (0, 3), axes.get_yaxis_transform(), "offset points")
        axes.set(xlabel=_of_panel(x, at), ylabel=_of_panel(y, at), title=_of_panel(titles, at))
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
        axes.yaxis.set_major_formatter(tick_label)
        axes.grid(axis="y")
    if names:
        labels = [names[key] for key in lines]
        figure.legend(lines.values(), labels, loc="outside upper center", ncols=6, handlelength=2.6)
    return figure


def _of_panel(words: str | Sequence[str], at: int) -> str:
    """One text serves every panel."""
    return words if isinstance(words, str) else words[at]


def tick_label(value: float, _: Any = None) -> str:
    """With thousands separators and a true minus sign."""
    return f"{value:z,.8g}".replace("-", "−")


def _line(axes: Axes, series: Series, look: int) -> Line2D:
    y = np.array(series.y, float)
    x = np.array(series.x or range(1, len(y) + 1))
    marker = MARKERS[look % len(MARKERS)] if len(y) <= MAX_MARKED_POINTS else ""
    (line,) = axes.plot(
        x, y, color=COLOURS[look % len(COLOURS)], linestyle=DASHES[look % len(DASHES)], marker=marker
    )
    ringed = np.isin(x, series.ringed)
    if ringed.any():
        axes.plot(x[ringed], y[ringed], "o", markersize=8, fillstyle="none", color=INK, zorder=3)
    return line
