"""A long report's PDF, laid out in parts side by side and then bound into one file.

The parts hold the chapters, without running heads or page numbers, so a new title or date changes none of
them. The frame holds the cover, the contents and the last appendix, with a stand-in for each page of the
parts. So it numbers all pages itself, and each stand-in's margins go under the page that takes its place.
"""

import re
from itertools import accumulate
from typing import Any

from markupsafe import escape

from reportgen.rendering.binding import LINK, Leaf, Part, bind
from reportgen.rendering.fonts import DATA_URI, with_fonts
from reportgen.rendering.pdf import lay_out, written
from reportgen.rendering.seams import END, lay_out_evenly
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import ThisProcess

_CHAPTER = re.compile(r'<h1 id="')
_LINK_TARGET = re.compile(r'href="#([^"]*)"')
# A picture's characters take this many times less to lay out than those of text and tables.
_PICTURE_DISCOUNT = 40
_NO_MARGINS = (
    "@page { @top-left { content: none } @top-right { content: none } @bottom-center { content: none } }"
)
_STAND_INS = """
.stand-in { break-before: page; break-after: page; height: 1px }
.stand-in h1 { bookmark-level: none; border: none; margin: 0; padding: 0 }
"""
_POINTS_PER_PIXEL = 0.75


def bound_pdf(html: str, drawn_text: str, runner: Runner) -> bytes:
    """`html` is the print page without its fonts; `drawn_text` is the words in its figures."""
    start = html.index("<main>") + len("<main>")
    cuts = [found.start() for found in _CHAPTER.finditer(html, start)][1:]
    front, back = html[:start], html[cuts[-1] :]
    weights = list(accumulate(_weight(html[a:b]) for a, b in zip([start, *cuts], cuts, strict=False)))
    middle = min(zip(cuts, weights, strict=True), key=lambda each: abs(each[1] - weights[-1] / 2))[0]
    style = front[front.index("<style>") : front.index("</style>")]
    head = f'<!DOCTYPE html><html lang="ko"><title>-</title>{style}{_NO_MARGINS}</style><main>'
    tasks = [
        Task(_print_chapters, head + body, drawn_text)
        for body in (html[start:middle], html[middle : cuts[-1]])
    ]
    # This process has WeasyPrint loaded already, so it takes the last worker's place.
    printers = Runner([*runner.workers[:-1][:1], ThisProcess()], runner.cache, runner.progress)
    printers.run("Writing", tasks)
    parts = [part for task in tasks for part in printers.value(task)]
    linked = set(_LINK_TARGET.findall(front + back))
    stand_ins = "".join(_stand_in(leaf, linked) for part in parts for leaf in part.leaves)
    frame = front.replace("</style>", _STAND_INS + "</style>", 1) + stand_ins + back
    return bind(_part(lay_out(with_fonts(frame))), parts)


def _weight(html: str) -> float:
    pictures = sum(map(len, DATA_URI.findall(html)))
    return len(html) - pictures + pictures / _PICTURE_DISCOUNT


def _stand_in(leaf: Leaf, linked: set[str]) -> str:
    anchors = "".join(f'<span id="{escape(name)}"></span>' for name in leaf.anchors if name in linked)
    headings = "".join(
        f'<h1 data-label="{escape(label)}"></h1>' for level, label, _ in leaf.bookmarks if level == 1
    )
    return f'<div class="stand-in">{headings}{anchors}</div>'


def _print_chapters(html: str, drawn_text: str) -> list[Part]:
    # WeasyPrint drops a link whose target is in another part, but keeps one that points outside.
    html = html.replace('<a href="#', f'<a href="{LINK}')
    return list(map(_part, lay_out_evenly(with_fonts(html, drawn_text))))


def _part(document: Any) -> Part:
    leaves = [
        Leaf(
            {
                name: (page.height - place[1]) * _POINTS_PER_PIXEL
                for name, place in page.anchors.items()
                if name != END
            },
            [
                (level, label, (page.height - y) * _POINTS_PER_PIXEL)
                for level, label, (_, y), _ in page.bookmarks
            ],
        )
        for page in document.pages
    ]
    return Part(written(document), leaves)
