"""Formulas drawn straight into the PDF look as WeasyPrint's own painter would draw them."""

import numpy as np
import pypdfium2
import pytest

from reportgen.rendering import pdf
from reportgen.rendering.assets import data_uri
from reportgen.rendering.formulas import typeset
from reportgen.rendering.ink import ink_of

PLAIN = (r"\sqrt{\frac{1}{n} \sum_i (x_i - \bar{x})^2}", r"\overline{\text{평균}} \le \|\mu_k\|")
DECORATED = (r"\boxed{x}", r"\color{red} x")


def darkness(formula):
    picture = f'<img src="{data_uri(formula.svg, "image/svg+xml")}" alt="f" style="{formula.css}">'
    style = "<style>@page { size: 20cm 6cm } p { font-size: 40px; color: green }</style>"
    page = pdf.print_pdf(f'<html lang="ko"><title>t</title>{style}<p>a {picture} b</p>')
    return 255 - pypdfium2.PdfDocument(page)[0].render(2).to_numpy().astype(float)


@pytest.mark.parametrize("latex", PLAIN)
def test_a_formula_looks_the_same_either_way(latex, monkeypatch):
    (formula,) = typeset(((latex, False),))
    assert ink_of(formula.svg.encode())
    direct = darkness(formula)
    monkeypatch.setattr(pdf, "ink_of", lambda _: None)
    painted = darkness(formula)
    assert np.abs(direct - painted).sum() < 0.03 * painted.sum()


@pytest.mark.parametrize("latex", DECORATED)
def test_a_decorated_formula_is_left_to_weasyprint(latex):
    (formula,) = typeset(((latex, False),))
    assert ink_of(formula.svg.encode()) is None
