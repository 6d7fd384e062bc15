"""A long report's PDF, laid out in parts side by side and then bound into one file.

The parts hold the chapters, without running heads or page numbers, so a new title or date changes none of
them. The frame holds the cover, the contents and the last appendix, with a stand-in for each page of the
parts. So it numbers all pages itself, and each stand-in's margins go under the page that takes its place.
"""

import gc
import re
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from itertools import accumulate
from typing import Any

from markupsafe import escape

from reportgen.rendering.binding import LINK, Leaf, Part, bind
from reportgen.rendering.fonts import DATA_URI, with_fonts
from reportgen.rendering.pdf import lay_out, written
from reportgen.rendering.seams import END, lay_out_evenly
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner
from reportgen.tasks.workers import execute

_CHAPTER = re.compile(r'<h1 id="')
_LINK_TARGET = re.compile(r'href="#([^"]*)"')
# Work is measured in characters of text and tables that take as long to print.
_FIGURE_WEIGHT = 1500
_FRAME_WEIGHT = 18_000
_NO_MARGINS = (
    "@page { @top-left { content: none } @top-right { content: none } @bottom-center { content: none } }"
)
_STAND_INS = """
.stand-in { break-before: page; break-after: page; height: 1px }
.stand-in h1 { bookmark-level: none; border: none; margin: 0; padding: 0 }
"""
_POINTS_PER_PIXEL = 0.75
_USUAL_FRONT_PAGES = 2

_laid_out: dict[str, list[Any]] = {}
"""A half's pages, kept by the process that laid them out until it writes them. They cannot be sent."""


def bound_pdf(html: str, drawn_text: str, runner: Runner) -> bytes:
    """`html` is the print page without its fonts; `drawn_text` is the words in its figures."""
    start = html.index("<main>") + len("<main>")
    cuts = [found.start() for found in _CHAPTER.finditer(html, start)][1:]
    front, back = html[:start], html[cuts[-1] :]
    weights = list(accumulate(_weight(html[a:b]) for a, b in zip([start, *cuts], cuts, strict=False)))
    # Whoever prints the second half prints the frame too.
    half = (weights[-1] + _FRAME_WEIGHT) / 2
    middle = min(zip(cuts[:-1], weights, strict=False), key=lambda each: abs(each[1] - half))[0]
    style = front[front.index("<style>") : front.index("</style>")]
    head = f'<!DOCTYPE html><html lang="ko"><title>-</title>{style}{_NO_MARGINS}</style><main>'
    first, second = head + html[start:middle], head + html[middle : cuts[-1]]
    key = Task(_print_halves, first, second, drawn_text).key
    try:
        parts = runner.cache.load(key) if runner.cache else None
    except KeyError:
        parts = None
    if parts:
        return bind(_print_frame(front, back, [part.leaves for part in parts]), parts)
    frame, parts = _print_halves(
        first, second, drawn_text, runner.workers[0], partial(_print_frame, front, back)
    )
    if runner.cache:
        runner.cache.store(key, parts)
    return bind(frame, parts)


def _print_halves(
    first: str,
    second: str,
    drawn_text: str,
    worker: Executor,
    print_frame: Callable[[list[list[Leaf]]], Part],
) -> tuple[Part, list[Part]]:
    """The first on the worker. The second and the frame here, where WeasyPrint is loaded already."""
    # Its search for garbage, which would otherwise come between the steps, can wait until both are done.
    worker.submit(gc.disable)
    # The worker tells where everything falls before it writes, so the frame need not wait for the writing.
    steps: dict[object, Future[Any]] = {
        step: worker.submit(execute, step, first, drawn_text) for step in (_leaves_of_half, _write_half)
    }
    worker.submit(gc.enable)

    def outcome(step: Callable[[str, str], Any]) -> Any:
        try:
            return steps[step].result()
        except BrokenExecutor:
            return step(first, drawn_text)

    own = [Part(written(each), _leaves(each)) for each in _lay_out_half(second, drawn_text)]
    leaves = outcome(_leaves_of_half)
    frame = print_frame([*leaves, *(part.leaves for part in own)])
    return frame, [*map(Part, outcome(_write_half), leaves), *own]


def _weight(html: str) -> int:
    return len(DATA_URI.sub("", html)) + html.count("<figure") * _FIGURE_WEIGHT


def _stand_in(leaf: Leaf, linked: set[str]) -> str:
    anchors = "".join(f'<span id="{escape(name)}"></span>' for name in leaf.anchors if name in linked)
    headings = "".join(
        f'<h1 data-label="{escape(label)}"></h1>' for level, label, _ in leaf.bookmarks if level == 1
    )
    return f'<div class="stand-in">{headings}{anchors}</div>'


def _lay_out_half(html: str, drawn_text: str) -> list[Any]:
    # WeasyPrint drops a link whose target is in another part, but keeps one that points outside.
    return lay_out_evenly(with_fonts(html.replace('<a href="#', f'<a href="{LINK}'), drawn_text))


def _leaves_of_half(html: str, drawn_text: str) -> list[list[Leaf]]:
    _laid_out[html] = _lay_out_half(html, drawn_text)
    return list(map(_leaves, _laid_out[html]))


def _write_half(html: str, drawn_text: str) -> list[bytes]:
    documents = _laid_out.pop(html, []) or _lay_out_half(html, drawn_text)
    return list(map(written, documents))


def _print_frame(front: str, back: str, leaves: list[list[Leaf]]) -> Part:
    pages = [leaf for of_part in leaves for leaf in of_part]
    linked = set(_LINK_TARGET.findall(front + back))
    stand_ins = "".join(_stand_in(leaf, linked) for leaf in pages)
    front = front.replace("</style>", _STAND_INS + "</style>", 1)
    # Left to find the page numbers itself, WeasyPrint sets the contents three times.
    document = lay_out(with_fonts(_with_page_numbers(front, pages) + stand_ins + back))
    if not document.pages[_USUAL_FRONT_PAGES].anchors.keys() & pages[0].anchors.keys():
        document = lay_out(with_fonts(front + stand_ins + back))
    return Part(written(document), _leaves(document))


def _with_page_numbers(front: str, pages: list[Leaf]) -> str:
    """The contents with their numbers written in, as they are if the cover and they take a page each."""
    numbers = {name: at for at, leaf in reversed(list(enumerate(pages))) for name in leaf.anchors}
    numbered = _LINK_TARGET.sub(
        lambda link: f'{link[0]} data-page="{_USUAL_FRONT_PAGES + 1 + numbers.get(link[1], len(pages))}"',
        front,
    )
    return numbered.replace("target-counter(attr(href), page)", "attr(data-page)")


def _leaves(document: Any) -> list[Leaf]:
    return [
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
