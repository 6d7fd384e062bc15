"""What follows a part starts on a new page. So a part must not end on a page that is nearly empty.

Where it would, its last few pages are set again a little shorter, as a typesetter would, and the last one
takes up what they let go.
"""

import re
from typing import Any

from reportgen.rendering.pdf import lay_out

END = "end-of-part"
# Shares of a page: a last page with less than the first is brought to about the second.
LEAST_FILL = 0.55
AIMED_FILL = 0.75
# How many pages before the last may be shortened: the fewest from which a fresh start can be made.
SHORTENED_PAGES = range(3, 9)

# In CSS pixels, as print.css has them.
_TOP_MARGIN = 23 * 96 / 25.4
_BOTTOM_MARGIN = 21 * 96 / 25.4
_BLOCK = re.compile(r'<(?:h1|h2|figure|div class="table[^"]*") id="([^"]*)"')
_SHORTER = "@page :nth(-n + {pages}) {{ margin-bottom: {margin}px }} main > :first-child {{ margin-top: 0 }}"


def lay_out_evenly(html: str) -> list[Any]:
    """The pages of a part, as one WeasyPrint document or two."""
    html += f'<div id="{END}"></div>'
    whole, head = lay_out(html), html[: html.index("<main>") + len("<main>")]
    fill, starts = _fill(whole), {block[1]: block.start() for block in _BLOCK.finditer(html)}
    for count in SHORTENED_PAGES if fill < LEAST_FILL else ():
        kept, tail = whole.pages[: -count - 1], whole.pages[-count - 1 :]
        if kept and (opening := _opening_blocks(tail[0], kept[-1]) & starts.keys()):
            margin = _BOTTOM_MARGIN + _text_height(tail[0]) * (AIMED_FILL - fill) / count
            style = _SHORTER.format(pages=count, margin=margin)
            start = min(starts[name] for name in opening)
            again = lay_out(head.replace("</style>", style + "</style>", 1) + html[start:])
            if len(again.pages) == len(tail) and _fill(again) > fill:
                return [whole.copy(kept), again]
    return [whole]


def _text_height(page: Any) -> float:
    return float(page.height - _TOP_MARGIN - _BOTTOM_MARGIN)


def _fill(document: Any) -> float:
    """The share of the last page that is used."""
    page = document.pages[-1]
    return float(page.anchors[END][1] - _TOP_MARGIN) / _text_height(page)


def _opening_blocks(page: Any, before: Any) -> set[str]:
    """The ids at the very top of a page, but for those of a block that runs on from the page before."""
    at_top = {name for name, (_, top, *_) in page.anchors.items() if top < _TOP_MARGIN + 1}
    return at_top - set(before.anchors)
