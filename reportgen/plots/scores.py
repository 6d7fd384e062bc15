"""The methods' scores, side by side."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from scipy.sparse.csgraph import connected_components

from reportgen.arrays import Floats, Ints
from reportgen.plots.theme import BLUE, INK, NAVY, PALE, canvas
from reportgen.plots.values import Bar

# Points closer than this share of the axes would print over each other.
CROWDED = np.array([0.13, 0.045])


def ranking(bars: Sequence[Bar], names: Sequence[str], x: str) -> Figure:
    """One bar to a method, best on top, with a whisker over its range."""
    figure = canvas(max(1.9, 0.5 + 0.125 * len(bars)))
    axes = figure.subplots()
    positions = range(len(bars))
    colours = [BLUE if bar.is_top else PALE for bar in bars]
    axes.barh(positions, [bar.score for bar in bars], 0.66, color=colours)
    for at, bar in enumerate(bars):
        if bar.high > bar.low:
            axes.plot([bar.low, bar.high], [at, at], "|-", color=INK, linewidth=0.8, markersize=5)
        axes.annotate(
            bar.text, (max(bar.high, 0), at), (5, 0), textcoords="offset points", va="center", size=7
        )
    axes.set_yticks(positions, names)
    axes.set(xlabel=x, ylim=(len(bars) - 0.4, -0.6))
    axes.margins(x=0.1)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    return figure


def score_against_score(
    panels: Sequence[Sequence[tuple[float, float, int]]], x: Sequence[str], y: str
) -> Figure:
    """Numbered points; those that nearly coincide share one label."""
    figure = canvas(2.7)
    for axes, points, label in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, x, strict=True):
        spots = np.array([point[:2] for point in points])
        axes.plot(*spots.T, "o", color=NAVY, markersize=4, markeredgecolor="white", markeredgewidth=0.4)
        for crowd in _crowds(spots):
            names = textwrap.fill(_runs([points[at][2] for at in crowd]), 16)
            corner = spots[crowd, 0].max(), spots[crowd, 1].mean()
            axes.annotate(
                names, corner, (4, 0), textcoords="offset points", va="center", size=6.5, in_layout=False
            )
        axes.set(xlabel=label, ylabel=y)
        axes.margins(0.14, 0.08)
        axes.grid()
    return figure


def _runs(numbers: list[int]) -> str:
    """Such as "1, 2, 7-12"."""
    runs = np.split(np.array(numbers), np.flatnonzero(np.diff(numbers) != 1) + 1)
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def _crowds(spots: Floats) -> list[Ints]:
    touching = (np.abs(spots[:, None] - spots) <= CROWDED * np.ptp(spots, axis=0)).all(axis=-1)
    count, crowd_of = connected_components(touching)
    return [np.flatnonzero(crowd_of == crowd) for crowd in range(count)]
