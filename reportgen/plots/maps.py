"""Rows as points in a plane. The points are rasterised: as vectors they would dominate the PDF's time."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.plots.theme import COLOURS, GREY, MARKERS, canvas
from reportgen.plots.values import Colouring

# More names than this would hide the points.
MAX_NAMED_GROUPS = 30


def maps(points: Floats, colourings: Sequence[Colouring], titles: Sequence[str], x: str, y: str) -> Figure:
    """The same points under each colouring, every group named where it lies."""
    figure = canvas(2.55, width=6.2 if colourings[1:] else 3.6)
    for axes, colouring, title in zip(
        figure.subplots(1, len(colourings), squeeze=False)[0], colourings, titles, strict=False
    ):
        labels = colouring.labels
        _scatter(axes, points, labels, size=float(np.clip(90 / np.sqrt(len(points)), 1.5, 4.5)))
        taken: list[Floats] = []
        groups = np.unique(labels[labels != NOISE])
        for group in groups if len(groups) <= MAX_NAMED_GROUPS else ():
            members = points[labels == group]
            # A member, since the middle of a ring or of two islands is not where the group is.
            spot = members[np.abs(members - np.median(members, axis=0)).sum(axis=1).argmin()]
            name = colouring.names[group]
            room = np.ptp(points, axis=0) * [0.025 * (len(name) + 1), 0.06]
            while any((np.abs(spot - other) < room).all() for other in taken):
                spot = spot + room * [0, 0.5]
            taken.append(spot)
            box = {
                "boxstyle": "round,pad=0.15",
                "facecolor": "white",
                "edgecolor": _colour(group),
                "linewidth": 0.7,
            }
            axes.text(*spot, name, ha="center", va="center", size=7, weight="bold", bbox=box, in_layout=False)
        axes.update_datalim(np.array(taken).reshape(-1, 2))
        axes.set(title=title, xlabel=x, ylabel=y, xticks=[], yticks=[])
    return figure


def map_grid(
    cells: Sequence[Sequence[tuple[Floats, Ints, str]]], columns: Sequence[str], rows: Sequence[str]
) -> Figure:
    """Small maps in a table; each cell is (points, labels, the words under it)."""
    figure = canvas(1.25 * len(rows))
    grid = figure.subplots(len(rows), len(columns), squeeze=False)
    for line, row in zip(grid, cells, strict=True):
        for axes, (points, labels, remark) in zip(line, row, strict=True):
            _scatter(axes, points, labels, size=2.2)
            axes.set(xticks=[], yticks=[])
            axes.set_xlabel(remark, size=7.5, labelpad=2)
            axes.spines[:].set(visible=True, color="#d5dae0")
    for axes, name in zip(grid[0], columns, strict=True):
        axes.set_title(name)
    for axes, name in zip(grid[:, 0], rows, strict=True):
        axes.set_ylabel(name, weight="bold")
    return figure


def emblem(shapes: Sequence[tuple[Floats, Ints]]) -> Figure:
    """The cover's ornament."""
    figure = canvas(2.0)
    for axes, (points, labels) in zip(figure.subplots(1, len(shapes), squeeze=False)[0], shapes, strict=True):
        _scatter(axes, points, labels, size=3.2)
        axes.set_box_aspect(1)
        axes.set_axis_off()
    return figure


def _scatter(axes: Axes, points: Floats, labels: Ints, size: float) -> None:
    axes.set_rasterization_zorder(0)
    for group in np.unique(labels):
        marker, edge = ("x", 0.5) if group == NOISE else (MARKERS[group % len(MARKERS)], 0)
        x, y = points[labels == group].T
        axes.plot(
            x, y, marker, color=_colour(group), markersize=size, markeredgewidth=edge, alpha=0.85, zorder=-1
        )


def _colour(group: int) -> str:
    return GREY if group == NOISE else COLOURS[group % len(COLOURS)]
