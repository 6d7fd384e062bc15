"""The small figures beside the worked examples."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon, Rectangle

from reportgen.arrays import Floats, Ints
from reportgen.plots.theme import (
    COLOURS,
    DASHES,
    GREY,
    GRID,
    INK,
    MARKERS,
    NAVY,
    PALE,
    canvas,
    colour_of,
    ruled_canvas,
)

_SMALL = 7
_ABOVE_NAMES = 4
# Keeps a point's name readable where a line runs under it.
_BACKING = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0.2}


def silhouette_distances(points: Floats, names: Sequence[str], labels: Ints, focus: int) -> Figure:
    """Solid lines from one point to its own cluster, and dashed ones to the other."""
    figure = ruled_canvas(1.65, 3.2)
    axes = figure.subplots()
    for point, label in zip(points, labels, strict=True):
        dash = DASHES[int(label != labels[focus])]
        axes.plot(*np.transpose([points[focus], point]), dash, color=colour_of(label), linewidth=0.9)
    _board(axes, points, names, labels)
    return figure


def clusters_and_classes(
    points: Floats, names: Sequence[str], labels: Ints, classes: Ints, class_names: Sequence[str]
) -> Figure:
    """A marker for each class, and a frame round each cluster."""
    figure = ruled_canvas(1.5, 3.8, right=0.9)
    axes = figure.subplots()
    _board(axes, points, names, classes)
    axes.legend(axes.lines[: len(class_names)], class_names, loc="center left", bbox_to_anchor=(1, 0.5))
    for cluster in np.unique(labels):
        low, high = points[labels == cluster].min(axis=0) - (0.85, 0.5), points[labels == cluster].max(axis=0)
        width, height = high + np.array([0.5, 0.8]) - low
        axes.add_patch(Rectangle(low, width, height, fill=False, edgecolor=INK, linewidth=0.8))
    return figure


def kmeans_rounds(
    points: Floats,
    names: Sequence[str],
    labels: Sequence[Ints],
    centres: Sequence[Floats],
    means: Sequence[Floats],
    titles: Sequence[str],
) -> Figure:
    """A panel for each round: the assignment, and an arrow from each centre to its cluster's mean."""
    figure = ruled_canvas(1.6, top=0.22)
    for at, axes in enumerate(figure.subplots(1, len(titles))):
        _board(axes, points, names, labels[at])
        axes.plot(*centres[at].T, "+", color=INK, markersize=11, markeredgewidth=1)
        for centre, mean in zip(centres[at], means[at], strict=True):
            if not np.allclose(centre, mean):
                _arrow(axes, centre, mean, COLOURS[3])
        axes.set_title(titles[at])
    return figure


def small_trees(
    names: Sequence[str],
    trees: Sequence[Sequence[tuple[list[int], list[int], float]]],
    titles: Sequence[str],
    y: str,
) -> Figure:
    """Dendrograms with every height written in. A merge is its two clusters' points and its height."""
    figure = canvas(1.65) if trees[1:] else canvas(1.7, 3.6)
    panels = figure.subplots(1, len(trees), squeeze=False)[0]
    for axes, merges, title in zip(panels, trees, titles, strict=True):
        tops: dict[tuple[int, ...], tuple[float, float]] = {(at,): (at, 0) for at in range(len(names))}
        for left, right, height in merges:
            (x0, y0), (x1, y1) = tops[*left], tops[*right]
            axes.plot([x0, x0, x1, x1], [y0, height, height, y1], color=NAVY)
            tops[*left, *right] = top = ((x0 + x1) / 2, height)
            axes.annotate(f"{height:g}", top, (-2, 2), textcoords="offset points", ha="right", size=_SMALL)
        axes.set_xticks(range(len(names)), names)
        axes.set(title=title, xlim=(-0.5, len(names) - 0.5), ylim=(0, 1.15 * merges[-1][2]))
    panels[0].set_ylabel(y)
    return figure


def labelled_curve(values: Floats, x: str, y: str) -> Figure:
    """A line over 1, 2, 3 and so on, with every value written in."""
    figure = canvas(1.6, 3.6)
    axes = figure.subplots()
    places = range(1, len(values) + 1)
    axes.plot(places, values, "o-", color=NAVY)
    for place, value in zip(places, values, strict=True):
        axes.annotate(f"{value:,g}", (place, value), (2, 3), textcoords="offset points", size=_SMALL)
    axes.set(xlabel=x, ylabel=y, xticks=places, yticks=[], xlim=(0.6, len(values) + 0.6))
    axes.set_ylim(0, 1.15 * values.max())
    return figure


def em_step(
    values: Floats,
    grid: Floats,
    curves: Sequence[Floats],
    titles: Sequence[str],
    names: Sequence[str],
    y: str,
) -> Figure:
    """The weighted densities of the components, over the values."""
    figure = ruled_canvas(1.45, left=0.45, top=0.22)
    panels = figure.subplots(1, len(curves), sharey=True)
    for axes, components, title in zip(panels, curves, titles, strict=True):
        for at, curve in enumerate(components):
            axes.plot(grid, curve, DASHES[at], color=colour_of(at), label=names[at])
        axes.plot(values, np.zeros_like(values), "o", color=INK, markersize=4, clip_on=False, zorder=3)
        axes.set(title=title, xticks=values, xlim=(grid[0], grid[-1]))
    panels[0].set(ylabel=y, ylim=(0, None))
    panels[-1].legend(loc="upper right")
    return figure


def point_roles(
    points: Floats,
    names: Sequence[str],
    labels: Ints,
    roles: Sequence[str],
    radius: float,
    role_names: dict[str, str],
) -> Figure:
    """Core points are filled and have their circle; border points are hollow; noise is a cross."""
    figure = ruled_canvas(1.85, 5.2, right=0.9)
    axes = figure.subplots()
    for point, label, role in zip(points, labels, roles, strict=True):
        axes.add_line(_role_marker(point, role, colour_of(label)))
        if role == "core":
            axes.add_patch(Circle(point, radius, facecolor=(colour_of(label), 0.07), edgecolor=GREY, lw=0.5))
    _squared_paper(axes, points, names, margin=radius + 0.2)
    keys = [_role_marker(points[0], role, INK) for role in role_names]
    axes.legend(keys, role_names.values(), loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def principal_axes(
    points: Floats,
    names: Sequence[str],
    directions: Floats,
    scores: Floats,
    axis_names: Sequence[str],
    titles: Sequence[str],
) -> Figure:
    """The points with their axes, and the same points turned so that the first axis lies flat."""
    figure = ruled_canvas(1.8, 6.0, bottom=0.36, top=0.22)
    plain, turned = figure.subplots(1, 2)
    mean, one_group = points.mean(axis=0), np.zeros(len(points), int)
    _board(plain, points, names, one_group)
    for direction, along, name in zip(directions, scores.T, axis_names, strict=True):
        tip = mean + (along.max() + 0.9) * direction
        _arrow(plain, mean + (along.min() - 0.6) * direction, tip, COLOURS[3])
        plain.annotate(
            name, tip, (0, 2), textcoords="offset points", ha="center", size=_SMALL, color=COLOURS[3]
        )
    _board(turned, scores, names, one_group, margin=1.4)
    turned.axhline(0, color=COLOURS[3], linewidth=1)
    turned.vlines(scores[:, 0], 0, scores[:, 1], color=INK, linestyle=":", linewidth=0.9)
    plain.set_title(titles[0])
    turned.set(title=titles[1], xlabel=axis_names[0], ylabel=axis_names[1])
    return figure


def network_shape(layers: Sequence[int], names: Sequence[str], halves: Sequence[str]) -> Figure:
    """A bar for each layer, the taller the more nodes it has."""
    figure = canvas(1.4, 4.6)
    axes = figure.subplots()
    heights, half_width, middle = np.sqrt(np.array(layers) / max(layers)), 0.2, len(layers) // 2
    for at, (left, right) in enumerate(pairwise(heights)):
        start, end = at + half_width, at + 1 - half_width
        axes.add_patch(
            Polygon([(start, left), (end, right), (end, -right), (start, -left)], color=PALE, lw=0)
        )
    for at, (nodes, height) in enumerate(zip(layers, heights, strict=True)):
        fill, ink = (COLOURS[1], INK) if at == middle else (NAVY, "white")
        axes.add_patch(Rectangle((at - half_width, -height), 2 * half_width, 2 * height, color=fill, lw=0))
        axes.text(at, 0, f"{nodes:,}", ha="center", va="center", color=ink, weight="bold")
        axes.text(at, -1.12, names[at], ha="center", va="top")
    for start, name in zip((0, middle), halves, strict=True):
        _arrow(axes, np.array([start + 0.1, 1.18]), np.array([start + middle - 0.1, 1.18]), GREY)
        axes.text(start + middle / 2, 1.26, name, ha="center", va="bottom", weight="bold")
    axes.set(xlim=(-0.5, len(layers) - 0.5), ylim=(-1.45, 1.6))
    axes.set_axis_off()
    return figure


def graph_and_spectrum(
    points: Floats,
    names: Sequence[str],
    labels: Ints,
    links: Sequence[tuple[int, int]],
    values: Floats,
    x: str,
    y: str,
) -> Figure:
    """A graph, dashed between its clusters, beside its eigenvalues."""
    figure = ruled_canvas(1.5, 4.8, bottom=0.36)
    graph, spectrum = figure.subplots(1, 2)
    for start, end in links:
        dash = DASHES[int(labels[start] != labels[end])]
        graph.plot(*points[[start, end]].T, dash, color=GREY, linewidth=0.9, zorder=_ABOVE_NAMES)
    _board(graph, points, names, labels)
    places = range(1, len(values) + 1)
    spectrum.plot(places, values, "o-", color=NAVY)
    spectrum.set(xlabel=x, ylabel=y, xticks=places, yticks=range(3))
    return figure


def _board(axes: Axes, points: Floats, names: Sequence[str], labels: Ints, margin: float = 1) -> None:
    for group in np.unique(labels):
        axes.plot(*points[labels == group].T, MARKERS[group], color=colour_of(group), markersize=5)
    _squared_paper(axes, points, names, margin)


def _squared_paper(axes: Axes, points: Floats, names: Sequence[str], margin: float) -> None:
    """Equal scales and a line at every whole number, so that coordinates and distances can be read off."""
    for (x, y), name in zip(points, names, strict=True):
        axes.annotate(
            name, (x, y), (-2, 4), textcoords="offset points", ha="right", size=_SMALL, bbox=_BACKING
        )
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    xs, ys = (np.arange(np.ceil(start), np.floor(end) + 1) for start, end in zip(low, high, strict=True))
    # The lines are one path, and every second one is numbered: ticks are what is slowest to draw.
    lines = [[(x, low[1]), (x, high[1]), (np.nan, np.nan)] for x in xs]
    lines += [[(low[0], y), (high[0], y), (np.nan, np.nan)] for y in ys]
    axes.add_line(Line2D(*np.vstack(lines).T, color=GRID, linewidth=0.5, zorder=0.5))
    axes.set(xticks=xs[xs % 2 == 0], yticks=ys[ys % 2 == 0])
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")


def _arrow(axes: Axes, start: Floats, end: Floats, colour: str) -> None:
    look = {"arrowstyle": "->", "color": colour, "linewidth": 1, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", (end[0], end[1]), (start[0], start[1]), arrowprops=look, annotation_clip=False)


def _role_marker(point: Floats, role: str, colour: str) -> Line2D:
    marker, fill = "x" if role == "noise" else "o", "white" if role == "border" else colour
    return Line2D(
        point[:1], point[1:], linestyle="", marker=marker, color=colour, markerfacecolor=fill, markersize=5
    )
