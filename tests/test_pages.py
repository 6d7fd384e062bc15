"""The finished PDF and HTML: on paper, in a real browser, and on awkward or private data."""

import io
import json
import logging
import re
import shutil

import numpy as np
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from playwright.sync_api import sync_playwright
from pypdf import PdfReader
from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE
from support import assert_coherent, blobs, document_of, illustrated, page_of, page_texts, pdf_text, plain

from reportgen.errors import InputError
from reportgen.exports.results import encode_results
from reportgen.plots.fonts import TEXT_FONTS
from reportgen.rendering.pdf import lay_out, print_pdf


def laid_out(page):
    return lay_out(page.html("print")).pages


def overflowing(pages):
    """The text that passes the right margin or its table cell, where it would be cut off or overprinted."""
    found = []

    def visit(box, edge):
        if type(box).__name__ == "TableCellBox":
            edge = min(edge, box.border_box_x() + box.border_width())
        if getattr(box, "text", "").strip() and box.position_x + box.width > edge + 1.5:
            found.append(box.text)
        for child in getattr(box, "children", ()):
            visit(child, edge)

    for page in pages:
        visit(page._page_box.children[0], page._page_box.content_box_x() + page._page_box.width)
    return found


@pytest.fixture(scope="module")
def digits_pdf(digits_page, runner):
    return digits_page.pdf(runner)


def test_the_parts_of_the_pdf_are_bound_whole(digits_page, digits_pdf):
    reader = PdfReader(io.BytesIO(digits_pdf))
    texts = ["".join(text.split()) for text in page_texts(digits_pdf)]
    page_of_key = {
        key: reader.get_destination_page_number(at) for key, at in reader.named_destinations.items()
    }
    assert page_of_key.keys() >= digits_page.outline.entries.keys()
    for key, entry in digits_page.outline.entries.items():
        title, number = "".join(entry.title.split()), page_of_key[key] + 1
        assert entry.number + {"chapter": "장"}.get(entry.kind, "") + title in texts[number - 1]
        assert not title or re.search(rf"{re.escape(title)}\.*{number}", texts[1]), "in the contents"
    assert all(
        re.search(rf"군집분석사례연구.{{2,20}}{at + 1}", text) for at, text in enumerate(texts) if at > 1
    )
    chapters = [item for item in reader.outline if not isinstance(item, list)]
    headings = [entry for entry in digits_page.outline.entries.values() if entry.title]
    assert list(map(reader.get_destination_page_number, chapters)) == [
        page_of_key[entry.key] for entry in headings if entry.kind != "section"
    ]

    root = reader.root_object["/StructTreeRoot"]
    parents = root["/ParentTree"]["/Nums"][1::2]
    order = {page.indirect_reference.idnum: at for at, page in enumerate(reader.pages)}
    tagged = [order[element.get_object().raw_get("/Pg").idnum] for element in root["/K"][0]["/K"]]
    assert (tagged, set(tagged)) == (sorted(tagged), set(order.values()))
    for at, page in enumerate(reader.pages):
        assert {
            order[each.get_object().raw_get("/Pg").idnum] for each in parents[page["/StructParents"]]
        } == {at}
        for link in (each.get_object() for each in page.get("/Annots", ())):
            assert link["/Dest"] in page_of_key
            assert parents[link["/StructParent"]].get_object()["/S"] == "/Link"


def test_the_pdf(digits_pdf):
    pdf = digits_pdf
    reader = PdfReader(io.BytesIO(pdf))
    assert len(pdf) < 5_000_000
    assert 45 <= len(reader.pages) <= 52
    assert [round(side) for side in reader.pages[0].mediabox[2:]] == [595, 842]
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert reader.root_object["/Lang"] == "ko"
    assert b"pdfuaid" in reader.root_object["/Metadata"].get_data()
    assert [item.title for item in reader.outline if not isinstance(item, list)][:2] == ["요약", "1장 자료"]
    assert reader.get_destination_page_number(reader.outline[1]) == 3, "the summary takes one page"
    fonts = {font.get_object()["/BaseFont"] for font in reader.pages[0]["/Resources"]["/Font"].values()}
    assert all(re.search("NanumGothic|DejaVu-Sans|STIX-Variable", font) for font in fonts), fonts
    assert "군집분석" in reader.pages[0].extract_text().replace("\u2060", "")


def test_every_picture_is_printed(digits_page, digits_pdf):
    """A broken one would leave its description, which repeats the caption."""
    pages = PdfDocument(digits_pdf)
    has_image = [any(page.get_objects([FPDF_PAGEOBJ_IMAGE])) for page in pages]
    reader = PdfReader(io.BytesIO(digits_pdf))
    grids = [key for key, plot in digits_page.assets.plots.items() if plot.args[0] == "picture_grid"]
    places = [reader.get_destination_page_number(reader.named_destinations[key]) for key in grids[1:]]
    assert len(places) > 10
    assert all(has_image[at] for at in (0, *places))


def test_our_fonts_have_every_glyph(digits_page):
    known = {chr(code) for font in TEXT_FONTS for code in TTFont(font.path).getBestCmap()}
    drawn = "".join(re.findall(r">([^<]*)</text>", digits_page.html("screen")))
    assert "군집" in drawn
    assert set(plain(digits_page.html("screen")) + drawn) - known == set()


def test_the_brief_edition(digits, runner, caplog):
    with caplog.at_level(logging.WARNING):
        pages = laid_out(illustrated(digits, runner, brief=True))
    assert caplog.messages == []
    assert len(pages) <= 12
    assert overflowing(pages) == []


def test_the_pdf_reads_nothing_from_outside(tmp_path):
    Image.new("L", (2, 2)).save(tmp_path / "private.png")
    with pytest.raises(InputError, match="outside the report"):
        print_pdf(f'<img src="{(tmp_path / "private.png").as_uri()}">')


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on the PATH")
@pytest.mark.parametrize("width", [1400, 380])
def test_in_a_browser(digits_page, tmp_path, width):
    path = tmp_path / "report.html"
    path.write_text(digits_page.html("screen"), encoding="utf-8")
    trouble = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on(
            "request",
            lambda request: request.url.startswith(("data:", path.as_uri())) or trouble.append(request),
        )
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width

        session = page.context.new_cdp_session(page)
        session.send("DOM.enable")
        session.send("CSS.enable")
        root = session.send("DOM.getDocument")["root"]["nodeId"]
        for node in session.send("DOM.querySelectorAll", {"nodeId": root, "selector": "#criteria text"})[
            "nodeIds"
        ]:
            fonts = session.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
            assert fonts
            assert all(font["isCustomFont"] for font in fonts)

        page.click('nav a[href="#comparison"]')
        assert 0 <= page.locator("#comparison").bounding_box()["y"] < 100

        heading = page.locator("#comparison-all thead th").nth(4)
        for is_descending in (False, True):
            heading.click()
            ks = list(map(int, page.locator("#comparison-all tbody td:nth-child(5)").all_inner_texts()))
            assert ks == sorted(ks, reverse=is_descending)
        browser.close()
    assert trouble == []


def awkward(name):
    random = np.random.default_rng(0)
    if name == "30 long classes":
        frame = blobs(rows=300, groups=30)
        return frame.assign(kind="서울특별시 아주 긴 이름을 가진 행정 구역 " + frame.kind), {"label": "kind"}
    if name == "collinear near 1e8":
        line = 1e8 + blobs(rows=60).v0
        return pd.DataFrame({"a": line, "b": 2 * line, "c": 3e8 - line}), {"scale": "none"}
    return {
        "12 rows": (blobs(rows=12), {"label": "kind"}),
        "one column": (blobs(rows=60, columns=1), {"label": "kind"}),
        "more columns than rows": (blobs(rows=15, columns=200), {"label": "kind"}),
        "mostly duplicates": (np.vstack([np.ones((90, 3)), random.normal(size=(4, 3))]), {}),
        "all noise": (random.uniform(size=(12, 30)), {"methods": "hdbscan"}),
        "one class": (blobs(rows=40).assign(kind="same"), {"label": "kind"}),
        "colour images": (random.integers(0, 255, (40, 6, 8, 3)), {}),
    }[name]


@pytest.mark.parametrize(
    "name",
    [
        *("12 rows", "one column", "more columns than rows", "mostly duplicates", "collinear near 1e8"),
        *("all noise", "one class", "30 long classes", "colour images"),
    ],
)
def test_awkward_data(study_of, runner, name):
    data, options = awkward(name)
    study = study_of(data, **{"repeats": 2} | options)
    assert (study.failed, study.lost) == ([], ())
    page = illustrated(study, runner)
    assert_coherent(page.html("screen"))
    assert len(json.loads(encode_results(document_of(study)))["methods"]) == len(study.outcomes)
    if name in ("30 long classes", "collinear near 1e8"):
        assert overflowing(laid_out(page)) == []


def test_a_grade_sheet_gives_nobody_away(study_of):
    random = np.random.default_rng(0)
    names = [f"김학{chr(ord('가') + 28 * at)}" for at in range(40)]
    marks = random.integers(500, 800, (40, 3)) / 10
    marks[17] = 3.7, 2.9, 1.3
    sheet = pd.DataFrame({"학번": 20270001 + 7 * np.arange(40), "이름": names}).join(
        pd.DataFrame(marks, columns=["중간", "기말", "과제"])
    )
    study = study_of(sheet, repeats=1, top=10)
    assert any(1 in result.sizes for result in study.detailed)
    html, results = page_of(study).html("screen"), encode_results(document_of(study)).decode()
    assert not any(secret in html + results for secret in [*names, "20270001"])
    cells = set(re.findall(r"<td[^>]*>(?:[▲▼] )?([\d.]+)</td>|\(([\d.]+)\)", html))
    assert not {float(each) for pair in cells for each in pair if each.count(".") == 1} >= {3.7, 2.9}
    assert re.findall(r"\d+행|\d+번째 관측값", plain(html)) == []
    assert study_of(
        sheet.assign(학과=["통계", "수학"] * 20), id="학과", methods="ward", repeats=1
    ).dataset.private
    # With labels, every top method has a table of its own.
    graded = study_of(sheet.assign(등급=["가", "나"] * 20), label="등급", repeats=1, top=10)
    html = page_of(graded).html("screen")
    means = re.findall(r'id="(?:answer-values1|[\w-]+-means1)".*?</table>', html, re.DOTALL)
    has_figures = [bool(re.search(r"\d\.\d+</td>", table)) for table in means]
    assert has_figures[:4] == [True, False, False, False]
    assert names[17] in page_of(study_of(sheet, id="이름", repeats=1)).html("screen")


def test_columns_without_a_header_have_korean_names(study_of):
    text = plain(
        page_of(study_of(blobs(40).iloc[:, :3].to_numpy(), methods="ward", repeats=1)).html("screen")
    )
    assert ("‘1번째’" in text or "1번째 ¶" in text, "column " in text) == (True, False)


def test_digits_says_where_it_differs_from_the_case_study(digits_page):
    html = digits_page.html("screen")
    assert "와드 연결법이 ARI 0.688로 1위이다" in plain(html)
    assert all(f'id="ward-{table}' in html for table in ("purity", "split"))


def test_text_stays_text(study_of, runner):
    labels = ["<b>", "$$", "_x", "{{7*7}}", "=1+1", r"\(x\)"]
    frame = blobs(groups=6).rename(columns={"v0": "<i>$a$</i>"})
    frame["kind"] = [labels[at % 6] for at in range(len(frame))]
    title = '</title><script>alert("x")</script>'
    study = study_of(frame, label="kind", methods="pca2-kmeans", repeats=1)
    html = illustrated(study, runner, title=title).html("screen")
    assert html.count("<script") == 1
    assert all(text in plain(html) for text in [*labels, "<i>$a$</i>", title])
    drawn = {plain(text) for text in re.findall(r">([^<]*)</text>", html)}
    assert set(labels) <= drawn
    printed = pdf_text(print_pdf(illustrated(study, runner, title=title, brief=True).html("print")))
    assert all(label in printed for label in labels)
