"""One grouping up close: its profiles, its silhouettes, and its rows by name."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from rich.cells import cell_len
from scipy.cluster import hierarchy

from reportgen.arrays import Floats, Ints
from reportgen.plots.curves import tick_label
from reportgen.plots.labels import place_labels
from reportgen.plots.maps import scatter
from reportgen.plots.theme import DASHES, GREY, INK, MARKERS, canvas, colour_of

_NAME_CHARACTERS = 22
_TICK_CHARACTERS = 26
_LEGEND_CELLS = 70
_SILHOUETTES_DRAWN = 150
# Names keep clear of this many points along each arrow.
_SHAFT_POINTS = 40
_ARROW_SHARE = 0.6


def profiles(
    deviations: Floats, clusters: Sequence[int], names: Sequence[str], features: Sequence[str], x: str
) -> Figure:
    """A line for each cluster down the features."""
    ticks = [textwrap.fill(feature, _TICK_CHARACTERS) for feature in features]
    lines = max(1 + tick.count("\n") for tick in ticks)
    # A survey's questions make names that no legend holds. The table beside the figure has them.
    if max(map(cell_len, names)) > _LEGEND_CELLS:
        names = [f"C{cluster}" for cluster in clusters]
    figure = canvas(max(1.0 + max(0.23, 0.14 * lines) * len(features), 0.5 + 0.2 * len(clusters)))
    axes = figure.subplots()
    axes.axvline(0, color=GREY, linewidth=0.8)
    for line, cluster, name in zip(deviations, clusters, names, strict=True):
        axes.plot(
            line,
            range(len(features)),
            color=colour_of(cluster),
            markersize=4.5,
            label=_short(name, 30),
            marker=MARKERS[cluster % len(MARKERS)],
            linestyle=DASHES[cluster % len(DASHES)],
        )
    axes.set_yticks(range(len(features)), ticks)
    axes.set(xlabel=x, ylim=(len(features) - 0.6, -0.4))
    axes.xaxis.set_major_formatter(tick_label)
    axes.grid(axis="y")
    figure.legend(loc="outside right upper", handlelength=2.6, labelspacing=0.9)
    return figure


def silhouette_plot(values: Sequence[Sequence[float]], mean: float, y: str, mean_name: str) -> Figure:
    """Each cluster's rows side by side, the best placed first."""
    figure = canvas(1.9)
    axes = figure.subplots()
    gap, left, middles = max(1, sum(map(len, values)) // 80), 0, []
    for cluster, own in enumerate(values):
        drawn = np.linspace(0, len(own) - 1, min(len(own), _SILHOUETTES_DRAWN)).round().astype(int)
        edges = left + np.linspace(0, len(own), len(drawn) + 1)
        axes.stairs(np.array(own)[drawn], edges, fill=True, color=colour_of(cluster))
        middles.append(left + len(own) / 2)
        left += len(own) + gap
    line = axes.axhline(mean, color=INK, linestyle="--", linewidth=0.8)
    figure.legend([line], [mean_name], loc="outside upper right")
    axes.set_xticks(
        middles, [f"C{cluster}" for cluster in range(len(values))], size=7.5 - 2 * (len(values) > 10)
    )
    axes.set(ylabel=y, xlim=(-gap, left))
    axes.tick_params(axis="x", length=0)
    axes.yaxis.set_major_formatter(tick_label)
    return figure


def biplot(
    points: Floats, labels: Ints, names: Sequence[str], arrows: Sequence[tuple[str, Floats]], x: str, y: str
) -> Figure:
    """The rows, named if `names` are given, and an arrow for each feature."""
    figure = canvas(4.3 if names else 3.3)
    axes = figure.subplots()
    scatter(axes, points, labels, size=float(np.clip(90 / np.sqrt(len(points)), 1.5, 4.5)))
    legend = [f"C{cluster}" for cluster in np.unique(labels)]
    figure.legend(axes.lines[: len(legend)], legend, loc="outside upper center", ncols=10, columnspacing=0.8)
    # Only with one scale for both axes does a row's shadow on an arrow follow its value of that feature.
    axes.set_aspect("equal", adjustable="datalim")
    tips = np.array([tip for _, tip in arrows])
    tips *= _ARROW_SHARE * np.abs(points).max() / np.abs(tips).max()
    for tip in tips:
        axes.annotate(
            "", tuple(tip), (0, 0), arrowprops={"arrowstyle": "->", "color": GREY, "linewidth": 0.8}
        )
    axes.update_datalim(tips)
    axes.margins(0.1, 0.06)
    axes.set(xlabel=x, ylabel=y, xticks=[], yticks=[])
    styles = [{"size": 7.5, "weight": "bold"}] * len(arrows) + [{"size": 6}] * len(names)
    texts = [_short(text) for text in (*(name for name, _ in arrows), *names)]
    shafts = (np.linspace(0, 1, _SHAFT_POINTS)[:, None, None] * tips).reshape(-1, 2)
    spots = np.vstack([tips, points[: len(names)]])
    place_labels(axes, spots, texts, styles, np.vstack([points, shafts]), len(arrows))
    return figure


def named_dendrogram(merges: Floats, labels: Ints, names: Sequence[str], y: str) -> Figure:
    """A branch has a cluster's colour as long as all its rows are in that cluster."""
    cluster_of = labels.tolist()
    for first, second in merges[:, :2].astype(int):
        cluster_of.append(cluster_of[first] if cluster_of[first] == cluster_of[second] else -1)
    layout = hierarchy.dendrogram(
        merges, no_plot=True, link_color_func=lambda node: colour_of(cluster_of[node])
    )
    figure = canvas(3.0)
    axes = figure.subplots()
    for across, up, colour in zip(layout["icoord"], layout["dcoord"], layout["color_list"], strict=True):
        axes.plot(across, up, color=colour, linewidth=0.9)
    ticks = [f"{_short(names[row])}  C{labels[row]}" for row in layout["leaves"]]
    axes.set_xticks(5 + 10 * np.arange(len(names)), ticks, rotation=90, size=6)
    axes.set(ylabel=y, xlim=(0, 10 * len(names)), ylim=(0, None))
    axes.tick_params(axis="x", length=0)
    axes.yaxis.set_major_formatter(tick_label)
    return figure


def _short(text: str, width: int = _NAME_CHARACTERS) -> str:
    # A name is a list of traits with dots between them, and may break after a dot.
    parts = textwrap.fill(text.replace("·", "· "), max(width, len(text) // 2 + 4), break_on_hyphens=False)
    return parts.replace("· ", "·")
