"""A plot's name and values -> finished images. Runs on a worker, away from the caller's matplotlib."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Drawing:
    """A finished figure."""

    svg: str
    """With live text, which the page's fonts set."""
    width: float
    """Inches."""
    files: dict[str, bytes]
    """Stand-alone copies by suffix, if asked for."""


def draw(plot: str, values: dict[str, Any], file_stem: str | None) -> Drawing:
    """Draw one figure. With `file_stem`, also the stand-alone copies that will be saved under it."""
    from reportgen.plots import concepts, curves, groups, maps, pictures, scores, tree
    from reportgen.plots.theme import theme

    plots: tuple[Callable[..., Figure], ...] = (
        concepts.clusters_and_classes,
        concepts.em_step,
        concepts.kmeans_rounds,
        concepts.labelled_curve,
        concepts.network_shape,
        concepts.point_roles,
        concepts.principal_axes,
        concepts.silhouette_distances,
        concepts.small_trees,
        curves.curves,
        groups.biplot,
        groups.named_dendrogram,
        groups.profiles,
        groups.silhouette_plot,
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
        files = {suffix: _save(figure, suffix, _stamp(file_stem)) for suffix in ("png", "svg") if file_stem}
    return Drawing(svg[svg.index("<svg") :], figure.get_figwidth(), files)


def is_figure_file(path: Path) -> bool:
    """Whether a run saved this file under this very name."""
    if path.suffix not in (".png", ".svg") or not path.is_file():
        return False
    with path.open("rb") as file:
        return _stamp(path.stem).encode(errors="replace") in file.read(2048)


def _stamp(stem: str) -> str:
    return f"reportgen ({stem})"


def _save(figure: "Figure", suffix: str, stamp: str | None = None) -> bytes:
    buffer = io.BytesIO()
    metadata = {"Software": stamp}
    if suffix == "svg":
        metadata = {"Creator": stamp, "Date": None, "Format": None, "Type": None}
    figure.savefig(buffer, format=suffix, metadata=metadata)
    return buffer.getvalue()
