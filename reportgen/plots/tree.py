"""The top of a dendrogram, with the cut that gives the chosen clusters."""

import numpy as np
from matplotlib.figure import Figure
from scipy.cluster import hierarchy

from reportgen.arrays import Floats
from reportgen.plots.curves import tick_label
from reportgen.plots.theme import COLOURS, GREY, NAVY, canvas

MAX_COUNTED_LEAVES = 50


def dendrogram(
    merges: Floats, k: int, leaves: int, x: str, y: str, cut_name: str, x_of_rows: str = ""
) -> Figure:
    """Leaves show their sizes, unless all are single rows. The merges that the cut undoes are grey."""
    rows = len(merges) + 1
    layout = hierarchy.dendrogram(
        merges,
        leaves,
        "lastp",
        no_plot=True,
        link_color_func=lambda node: GREY if node >= 2 * rows - k else NAVY,
        leaf_label_func=lambda node: "1" if node < rows else f"{merges[node - rows, 3]:.0f}",
    )
    figure = canvas(2.4)
    axes = figure.subplots()
    for across, up, colour in zip(layout["icoord"], layout["dcoord"], layout["color_list"], strict=True):
        axes.plot(across, up, color=colour, linewidth=1 if colour == NAVY else 0.8)
    kept, undone = merges[: rows - k, 2].max(), merges[rows - k :, 2].min()
    # In a tree with inversions no one height may separate the two.
    if kept <= undone:
        line = axes.axhline((kept + undone) / 2, color=COLOURS[3], linestyle="--", linewidth=0.9)
        figure.legend([line], [cut_name], loc="outside upper right")
    counted = leaves if leaves <= MAX_COUNTED_LEAVES and leaves < rows else 0
    axes.set_xticks(5 + 10 * np.arange(counted), layout["ivl"][:counted], size=6.5)
    axes.set(xlabel=x if leaves < rows else x_of_rows, ylabel=y, xlim=(0, 10 * leaves), ylim=(0, None))
    axes.tick_params(axis="x", length=0)
    axes.yaxis.set_major_formatter(tick_label)
    return figure
