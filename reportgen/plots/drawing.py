"""A plot's name and values -> finished images. Runs on a worker, away from the caller's matplotlib."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.parsers.expat import ParserCreate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_GROUP_TAG = re.compile(r"<g\b[^>]*>|</g>")
_PLAIN_GROUP = re.compile(r'<g( id="[^"]*")?>')
_STYLE_SHEET = re.compile(r"<defs>\s*<style.*?</defs>", re.DOTALL)
# Of shapes and texts, whose properties all have attributes of the same name, except for white-space.
_STYLE = re.compile(r'(?P<tag><(?:path|use|text)\b[^<>]*?) style="(?P<css>(?![^"]*white-space)[^"]*)"')
_NO_TURN = re.compile(r' transform="rotate\(-0 [^"]*">')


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
    from reportgen.plots.theme import theme

    with theme():
        figure = _plot(plot)(**values)
        svg = _save(figure, "svg").decode()
    # On a slide there is no page to lend its fonts, so the letters become outlines.
    with theme(**{"svg.fonttype": "path"}):
        files = {suffix: _save(figure, suffix, _stamp(file_stem)) for suffix in ("png", "svg") if file_stem}
    svg = _lightened(svg[svg.index("<svg") :])
    # WeasyPrint would print the description of a broken picture in its place, and say nothing.
    ParserCreate().Parse(svg, True)
    return Drawing(svg, figure.get_figwidth(), files)


def draw_png(plot: str, values: dict[str, Any]) -> bytes:
    """One figure as a bitmap alone."""
    from reportgen.plots.theme import theme

    with theme():
        return _save(_plot(plot)(**values), "png")


def load_plots() -> None:
    """Import matplotlib and register the fonts, ahead of the first figure."""
    from reportgen.plots.theme import theme

    with theme():
        _plot("emblem")


def _plot(name: str) -> "Callable[..., Figure]":
    from reportgen.plots import concepts, curves, groups, maps, pictures, scores, tree

    plots: tuple[Callable[..., Figure], ...] = (
        concepts.clusters_and_classes,
        concepts.em_step,
        concepts.graph_and_spectrum,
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
    return {each.__name__: each for each in plots}[name]


def _lightened(svg: str) -> str:
    """Without CSS, or groups and turns that do nothing, each of which WeasyPrint would work through."""
    are_plain: list[bool] = []

    def kept(tag: re.Match[str]) -> str:
        if tag[0] == "</g>":
            return "" if are_plain.pop() else tag[0]
        if tag[0].endswith("/>"):
            return ""
        are_plain.append(bool(_PLAIN_GROUP.fullmatch(tag[0])))
        return "" if are_plain[-1] else tag[0]

    svg = _NO_TURN.sub(">", _GROUP_TAG.sub(kept, _STYLE_SHEET.sub("", svg, count=1)))
    return _STYLE.sub(_as_attributes, svg).replace("<svg", '<svg stroke-linejoin="round"', 1)


def _as_attributes(style: re.Match[str]) -> str:
    pairs = (declaration.partition(":") for declaration in style["css"].split(";"))
    return style["tag"] + "".join(f' {name.strip()}="{value.strip()}"' for name, _, value in pairs)


def is_figure_file(path: Path) -> bool:
    """Whether a run saved this file under this very name."""
    if path.suffix not in (".png", ".svg") or not path.is_file():
        return False
    with path.open("rb") as file:
        return _stamp(path.stem).encode(errors="replace") in file.read(2048)


def _stamp(stem: str) -> str:
    return f"reportgen ({stem})"


def _save(figure: "Figure", suffix: str, stamp: str | None = None) -> bytes:
    from reportgen.plots.theme import settle

    settle(figure)
    buffer = io.BytesIO()
    metadata = {"Software": stamp}
    if suffix == "svg":
        metadata = {"Creator": stamp, "Date": None, "Format": None, "Type": None}
    figure.savefig(buffer, format=suffix, metadata=metadata)
    return buffer.getvalue()
