"""A plot's name and values -> finished images. Runs on a worker, away from the caller's matplotlib."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Drawing:
    svg: str
    """With live text, which the page's fonts set."""
    width: float
    """Inches."""
    files: dict[str, bytes]
    """Stand-alone copies by suffix, if asked for."""


def draw(plot: str, values: dict[str, Any], with_files: bool) -> Drawing:
    from reportgen.plots import curves, maps, pictures, scores, tree
    from reportgen.plots.theme import theme

    plots: tuple[Callable[..., Figure], ...] = (
        curves.curves,
        maps.maps,
        maps.map_grid,
        maps.emblem,
        pictures.picture_grid,
        scores.ranking,
        scores.score_against_score,
        tree.dendrogram,
    )
    with theme():
        figure = {each.__name__: each for each in plots}[plot](**values)
        svg = _save(figure, "svg").decode()
    # On a slide there is no page to lend its fonts, so the letters become outlines.
    with theme(**{"svg.fonttype": "path"}):
        files = {suffix: _save(figure, suffix) for suffix in ("png", "svg")} if with_files else {}
    return Drawing(svg[svg.index("<svg") :], figure.get_figwidth(), files)


def _save(figure: "Figure", suffix: str) -> bytes:
    buffer = io.BytesIO()
    unstamped = dict.fromkeys(("Date", "Creator", "Format", "Type") if suffix == "svg" else ("Software",))
    figure.savefig(buffer, format=suffix, metadata=unstamped)
    return buffer.getvalue()
