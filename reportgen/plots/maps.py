"""Rows as points in a plane. The points are rasterised: as vectors they would dominate the PDF's time."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.plots.labels import place_labels
from reportgen.plots.theme import MARKERS, canvas, colour_of, ruled_canvas
from reportgen.plots.values import Colouring

# More names than this would hide the points.
MAX_NAMED_GROUPS = 30
_BOX = {"boxstyle": "round,pad=0.15", "facecolor": "white", "linewidth": 0.7}


def maps(points: Floats, colourings: Sequence[Colouring], titles: Sequence[str], x: str, y: str) -> Figure:
    """The same points under each colouring, every group named where it lies."""
    figure = canvas(2.55, width=6.2 if colourings[1:] else 3.6)
    named: list[tuple[Axes, Colouring, list[int]]] = []
    for axes, colouring, title in zip(
        figure.subplots(1, len(colourings), squeeze=False)[0], colourings, titles, strict=False
    ):
        labels = colouring.labels
        scatter(
            axes,
            points,
            labels,
            size=float(np.clip(90 / np.sqrt(len(points)), 1.5, 4.5)),
            looks=colouring.looks,
        )
        groups = np.unique(labels[labels != NOISE]).tolist()
        named.append((axes, colouring, groups if len(groups) <= MAX_NAMED_GROUPS else []))
        axes.set(title=title, xlabel=x, ylabel=y, xticks=[], yticks=[])
        axes.margins(0.09)
    for axes, colouring, groups in named:
        members = [points[colouring.labels == group] for group in groups]
        # A member, since the middle of a ring or of two islands is not where the group is.
        spots = [each[np.abs(each - np.median(each, axis=0)).sum(axis=1).argmin()] for each in members]
        boxes = [_BOX | {"edgecolor": colour_of(colouring.look_of(group))} for group in groups]
        styles = [{"size": 7, "weight": "bold", "bbox": box} for box in boxes]
        place_labels(
            axes, np.reshape(spots, (-1, 2)), [colouring.names[group] for group in groups], styles, points
        )
    return figure


def map_grid(
    cells: Sequence[Sequence[tuple[Floats, Ints, str]]], columns: Sequence[str], rows: Sequence[str]
) -> Figure:
    """Small maps in a table; each cell is (points, labels, the words under it)."""
    figure = ruled_canvas(1.25 * len(rows), top=0.22)
    grid = figure.subplots(len(rows), len(columns), squeeze=False)
    for line, row in zip(grid, cells, strict=True):
        for axes, (points, labels, remark) in zip(line, row, strict=True):
            scatter(axes, points, labels, size=2.2)
            axes.set(xticks=[], yticks=[])
            axes.set_xlabel(remark, size=7.5, labelpad=2)
            axes.spines[:].set(visible=True, color="#d5dae0")
    for axes, name in zip(grid[0], columns, strict=True):
        axes.set_title(name)
    for axes, name in zip(grid[:, 0], rows, strict=True):
        axes.set_ylabel(name, weight="bold")
    return figure


def emblem(sizes: Sequence[int]) -> Figure:
    """The cover's ornament: a row of discs, one for each cluster, with areas in proportion."""
    figure = canvas(1.8)
    axes = figure.subplots()
    radii = np.sqrt(np.array(sizes) / max(sizes))
    centres = np.cumsum(2 * radii + 0.15) - radii
    for cluster, (centre, radius) in enumerate(zip(centres, radii, strict=True)):
        axes.add_patch(Circle((centre, radius), radius, color=colour_of(cluster)))
    axes.set(xlim=(0.1, centres[-1] + radii[-1] + 0.05), ylim=(-0.05, 2.05), aspect=1, anchor="SW")
    axes.set_axis_off()
    return figure


def scatter(axes: Axes, points: Floats, labels: Ints, size: float, looks: Sequence[int] = ()) -> None:
    """A group has the colour and marker of its own number, or of that number's entry in `looks`."""
    axes.set_rasterization_zorder(0)
    for group in np.unique(labels):
        look = looks[group] if looks and group != NOISE else group
        marker, edge = ("x", 0.5) if group == NOISE else (MARKERS[look % len(MARKERS)], 0)
        x, y = points[labels == group].T
        axes.plot(
            x, y, marker, color=colour_of(look), markersize=size, markeredgewidth=edge, alpha=0.85, zorder=-1
        )
