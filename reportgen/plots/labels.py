"""Names beside their points, where they cover the least."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from rich.cells import cell_len

from reportgen.arrays import Floats
from reportgen.plots.theme import GREY, settle

_DIRECTIONS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
_DISTANCES = (3, 9, 16, 25)
"""In points. From the second on, a line leads to the name."""
_AHEAD = np.cos(np.radians(50))


def place_labels(
    axes: Axes,
    spots: Floats,
    texts: Sequence[str],
    styles: Sequence[Mapping[str, Any]],
    points: Floats,
    arrows: int = 0,
) -> None:
    """Name each spot in turn, clear of the earlier names, of `points` and of the frame.

    The first `arrows` spots are the tips of arrows from the origin. Their names lie ahead of them, since
    one beside a tip could be taken for the next arrow's.
    """
    figure = axes.get_figure(root=True)
    assert figure
    settle(figure)
    per_dot = 72 / figure.dpi
    anchors, marks = (axes.transData.transform(each) * per_dot for each in (spots, points))
    low, high = axes.bbox.get_points() * per_dot
    centres, halves = np.zeros((0, 2)), np.zeros((0, 2))
    headings = anchors - axes.transData.transform((0, 0)) * per_dot
    headings[arrows:] = 0
    for spot, anchor, heading, text, style in zip(spots, anchors, headings, texts, styles, strict=True):
        lines = text.split("\n")
        half = style["size"] * np.array([0.29 * max(map(cell_len, lines)) + 0.15, 0.58 * len(lines)])
        offsets = np.vstack(
            [
                _DIRECTIONS * (half + distance / np.linalg.norm(_DIRECTIONS, axis=1)[:, None])
                for distance in _DISTANCES
            ]
        )
        places = anchor + offsets
        overlaps = (
            np.clip(halves + half - np.abs(places[:, None] - centres), 0, None).prod(axis=2).sum(axis=1)
        )
        covered = (np.abs(places[:, None] - marks) < half + 1.5).all(axis=2).sum(axis=1)
        outside = ((places - half < low) | (places + half > high)).any(axis=1)
        is_aside = offsets @ heading < _AHEAD * np.linalg.norm(offsets, axis=1) * np.linalg.norm(heading)
        costs = 5 * overlaps + 25 * np.sqrt(covered) + 1e4 * outside + 60 * is_aside
        best = int((costs + np.repeat(_DISTANCES, len(_DIRECTIONS))).argmin())
        centres, halves = np.vstack([centres, places[best]]), np.vstack([halves, half])
        leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.4, "shrinkA": 0, "shrinkB": 1}
        axes.annotate(
            text,
            tuple(spot),
            tuple(offsets[best]),
            textcoords="offset points",
            ha="center",
            va="center",
            in_layout=False,
            arrowprops=leader if best >= len(_DIRECTIONS) else None,
            **style,
        )
