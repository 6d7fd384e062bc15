"""The lab notebook: the templates under lab/, as cells in Jupyter's format."""

import json
from collections.abc import Callable
from typing import Any

from reportgen.rendering.environment import blamed_on
from reportgen.rendering.outline import Outline
from reportgen.rendering.page import Page
from reportgen.rendering.remarks import place_after
from reportgen.seals import sealed_notebook
from reportgen.views.lab import lab_view


def lab_notebook(page: Page, data_file: str | None, data: bytes = b"") -> bytes:
    """It reads `data_file`, whose content is `data`, or else scikit-learn's own copy of a bundled set."""
    cells: list[dict[str, Any]] = []
    chapters: list[str] = []

    def text(chapter: str, caller: Callable[[], str]) -> str:
        cells.append(_cell("markdown", caller()))
        chapters.append(chapter)
        return ""

    def code(caller: Callable[[], str]) -> str:
        cells.append(_cell("code", caller()) | {"execution_count": None, "outputs": []})
        chapters.append(chapters[-1] if chapters else "")
        return ""

    environment = page.environment.overlay(autoescape=False, trim_blocks=True, keep_trailing_newline=True)
    context = page.context("print", Outline(page.outline))
    with blamed_on(page.edition.templates):
        environment.get_template("lab/notebook.jinja").render(
            context, view=lab_view(page.study), data_file=data_file, text=text, code=code
        )
    for chapter, box in page.remark_boxes(_formula):
        at = place_after(chapter, chapters, list(page.outline.entries))
        # On one line, so that Jupyter takes all of it for HTML and reads no Markdown into it again.
        source = str(box).replace("$", "<span>$</span>").replace("\0", "$").replace("\n", "&#10;")
        cells.insert(at, _cell("markdown", source))
        chapters.insert(at, chapter)
    notebook = {
        "cells": [cell | {"id": f"cell-{at}"} for at, cell in enumerate(cells)],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return (json.dumps(sealed_notebook(notebook, data), ensure_ascii=False, indent=1) + "\n").encode()


def _cell(kind: str, source: str) -> dict[str, Any]:
    return {"cell_type": kind, "metadata": {}, "source": source.strip().splitlines(keepends=True)}


def _formula(latex: str, is_inline: bool) -> str:
    """Between NULs, which no remark holds, until the remark's own dollar signs have been shielded."""
    fence = "\0" if is_inline else "\0\0"
    return fence + latex.replace("<", r"\lt ").replace(">", r"\gt ") + fence
