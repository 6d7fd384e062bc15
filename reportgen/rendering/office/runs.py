"""A block of the page as a line of styled text. A formula within a line is spelt out in the same way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, fromstring

from bs4 import Tag
from latex2mathml.converter import convert

_BLOCKS = ("p", "ul", "ol", "pre", "table", "blockquote")
_ACCENTS = {"¯": "\u0304", "―": "\u0304", "^": "\u0302", "~": "\u0303", "→": "\u20d7", "˙": "\u0307"}
_SPACED = "=≠≈<>≤≥+×∈⇒"


@dataclass(frozen=True)
class Run:
    """Text in one style."""

    text: str
    is_bold: bool = False
    is_italic: bool = False
    rise: int = 0
    """1 for a superscript, -1 for a subscript."""


def runs_of(block: Tag) -> list[Run]:
    """The text of a block, without that of the blocks in it."""
    runs = [run for run in _walk(block, Run("")) if run.text]
    if runs:
        runs[0] = replace(runs[0], text=runs[0].text.lstrip())
        runs[-1] = replace(runs[-1], text=runs[-1].text.rstrip())
    return runs


def _walk(parent: Tag, style: Run) -> Iterator[Run]:
    for node in parent.children:
        if not isinstance(node, Tag):
            yield replace(style, text=re.sub(r"\s+", " ", str(node)))
        elif node.name == "br":
            yield replace(style, text=" ")
        elif node.name == "img" and "math" in node.get_attribute_list("class"):
            yield from _spelt(fromstring(convert(str(node["alt"]))), style)
        elif node.name == "s":
            yield replace(style, text="".join(f"{character}\u0336" for character in node.text))
        elif node.name not in _BLOCKS:
            is_bold = style.is_bold or node.name in ("b", "strong")
            is_italic = style.is_italic or node.name in ("var", "em")
            yield from _walk(node, replace(style, is_bold=is_bold, is_italic=is_italic))
            if (address := str(node.get("href", "#"))) != node.text and not address.startswith("#"):
                yield replace(style, text=f" ({address})")


def _spelt(node: Element, style: Run) -> Iterator[Run]:
    """MathML on one line: scripts raised and lowered, and fractions with a slash."""
    kind, text = node.tag.rpartition("}")[2], node.text or ""
    if kind == "mfrac" and node.get("linethickness") == "0":
        lowered = replace(style, rise=-1)
        yield from (*_spelt(node[0], lowered), replace(style, text="C"), *_spelt(node[1], lowered))
    elif kind == "mfrac":
        yield from (*_bracketed(node[0], style), replace(style, text="/"), *_bracketed(node[1], style))
    elif kind in ("msqrt", "mroot"):
        yield from (run for index in node[1:] for run in _spelt(index, replace(style, rise=1)))
        yield from (replace(style, text="√"), *_bracketed(node[0], style))
    elif kind == "mover" and node[1].text in _ACCENTS:
        yield from (
            replace(run, text=run.text + _ACCENTS[node[1].text]) for run in _spelt(node[0], style) if run.text
        )
    elif kind in ("msub", "msup", "msubsup", "munder", "mover", "munderover"):
        yield from _spelt(node[0], style)
        for script, rise in zip(node[1:], (1,) if kind in ("msup", "mover") else (-1, 1), strict=False):
            if style.rise:  # A line has only one level above it and one below.
                yield from (replace(style, text="^" if rise > 0 else "_"), *_bracketed(script, style))
            else:
                yield from _spelt(script, replace(style, rise=rise))
    elif len(node):
        for at, child in enumerate(node):
            yield replace(style, text={"mtable": "; ", "mtr": " "}.get(kind, "") if at else "")
            yield from _spelt(child, style)
    elif kind == "mo" and text in _SPACED and not style.rise:
        yield replace(style, text=f" {text} ")
    else:
        yield replace(
            style, text=" " if kind == "mspace" else text, is_italic=kind == "mi" and len(text) == 1
        )


def _bracketed(node: Element, style: Run) -> list[Run]:
    runs = [run for run in _spelt(node, style) if run.text]
    return runs if len(runs) < 2 else [replace(style, text="("), *runs, replace(style, text=")")]
