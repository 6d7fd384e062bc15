"""The PDF's parts: where they end, and what happens when their worker is lost."""

from concurrent.futures import BrokenExecutor, Executor, Future

import pytest
from support import page_texts

from reportgen.rendering.environment import template_environment
from reportgen.rendering.parts import bound_pdf
from reportgen.rendering.pdf import written
from reportgen.rendering.seams import END, lay_out_evenly
from reportgen.tasks.runner import Runner

HEAD = """<html lang="ko"><title>t</title><style>
@page { size: A4; margin: 23mm 21mm 21mm } body, figure, h1 { margin: 0 } figure { height: 25mm }
</style><main>"""
BLOCKS_ON_A_PAGE = 10


def blocks(count, prefix="b"):
    return "".join(f'<figure id="{prefix}{at}">{prefix}{at}</figure>' for at in range(count))


@pytest.mark.parametrize("spill", [1, 3, 8])
def test_no_part_ends_on_a_nearly_empty_page(spill):
    count = 6 * BLOCKS_ON_A_PAGE + spill
    documents = lay_out_evenly(HEAD + blocks(count))
    pages = [text.split() for document in documents for text in page_texts(written(document))]
    assert [word for page in pages for word in page] == [f"b{at}" for at in range(count)]
    assert (len(pages), len(documents)) == (7, 1 if spill == 8 else 2)
    assert min(map(len, pages)) >= 6
    assert END in documents[-1].pages[-1].anchors


def test_the_margins_are_those_of_the_report():
    assert "margin: 23mm 21mm 21mm;" in template_environment().get_template("styles/print.css").render()


class Dead(Executor):
    def submit(self, *_):
        future = Future()
        future.set_exception(BrokenExecutor())
        return future


def test_a_lost_worker_changes_no_page(runner):
    chapters = "".join(f'<h1 id="{name}">{name}</h1>{blocks(8, name)}' for name in "pqrs")
    html = HEAD.replace("<main>", '<a href="#p">p</a><a href="#r">r</a><main>') + chapters
    assert page_texts(bound_pdf(html, "", Runner([Dead()]))) == page_texts(bound_pdf(html, "", runner))
