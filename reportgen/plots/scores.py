"""The methods' scores, side by side."""

import textwrap
from collections.abc import Sequence
from typing import TypedDict

import numpy as np
from matplotlib.figure import Figure
from scipy.sparse.csgraph import connected_components

from reportgen.arrays import Floats, Ints
from reportgen.plots.theme import INK, NAVY, PALE, canvas

# Points closer than this share of the axes would print over each other.
CROWDED = np.array([0.09, 0.045])


class Bar(TypedDict):
    name: str
    score: float
    text: str
    low: float
    high: float
    is_top: bool


class Panel(TypedDict):
    x: str
    points: Sequence[tuple[float, float, str]]


def ranking(bars: Sequence[Bar], x: str) -> Figure:
    """One bar to a method, best on top, with a whisker over its range."""
    figure = canvas(1.1 + 0.135 * len(bars))
    axes = figure.subplots()
    positions = range(len(bars))
    colours = [NAVY if bar["is_top"] else PALE for bar in bars]
    axes.barh(positions, [bar["score"] for bar in bars], 0.66, color=colours)
    for at, bar in enumerate(bars):
        if bar["high"] > bar["low"]:
            ends = [bar["low"], bar["high"]], [at, at]
            axes.plot(*ends, color="white", linewidth=2.2)
            axes.plot(*ends, "|-", color=INK, linewidth=0.8, markersize=5)
        axes.annotate(
            bar["text"], (max(bar["high"], 0), at), (5, 0), textcoords="offset points", va="center", size=7
        )
    axes.set_yticks(positions, [bar["name"] for bar in bars])
    axes.set(xlabel=x, ylim=(len(bars) - 0.4, -0.6))
    axes.margins(x=0.1)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    return figure


def score_against_score(panels: Sequence[Panel], y: str) -> Figure:
    """Named points; those that nearly coincide share one label."""
    figure = canvas(2.7)
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        spots = np.array([point[:2] for point in panel["points"]])
        axes.plot(*spots.T, "o", color=NAVY, markersize=4, markeredgecolor="white", markeredgewidth=0.4)
        for crowd in _crowds(spots):
            names = textwrap.fill(", ".join(panel["points"][at][2] for at in crowd), 16)
            corner = spots[crowd, 0].max(), spots[crowd, 1].mean()
            axes.annotate(
                names, corner, (4, 0), textcoords="offset points", va="center", size=6.5, in_layout=False
            )
        axes.set(xlabel=panel["x"], ylabel=y)
        axes.margins(0.14, 0.08)
        axes.grid()
    return figure


def _crowds(spots: Floats) -> list[Ints]:
    touching = (np.abs(spots[:, None] - spots) <= CROWDED * np.ptp(spots, axis=0)).all(axis=-1)
    count, crowd_of = connected_components(touching)
    return [np.flatnonzero(crowd_of == crowd) for crowd in range(count)]
