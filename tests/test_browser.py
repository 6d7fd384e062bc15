"""The HTML as it is used: on a phone, printed from a browser, darkened, sorted and copied."""

import io
import re
import shutil

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader
from support import illustrated

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium on the PATH")

PHONE, DESKTOP = 390, 1400
FRAMES = """frames => frames.map(frame => ({
    part: frame.closest("[id]")?.id,
    isCut: frame.scrollWidth > frame.clientWidth,
    hasCue: getComputedStyle(frame, "::before").content.includes("밀어서"),
}))"""


@pytest.fixture(scope="module")
def report(iris, runner, tmp_path_factory):
    path = tmp_path_factory.mktemp("browser") / "report.html"
    path.write_text(illustrated(iris, runner).html("screen"), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def visit(browser, report):
    def visit(width, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        page.goto(report.as_uri())
        return page

    return visit


@pytest.fixture(scope="module")
def page(visit):
    """For the tests that leave it usable, since loading is most of their time."""
    return visit(DESKTOP)


def test_a_cue_marks_exactly_what_is_cut_off(page):
    for width in (DESKTOP, PHONE):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("new Promise(requestAnimationFrame)")
        frames = page.locator(".scroll").evaluate_all(FRAMES)
        assert [frame for frame in frames if frame["isCut"] != frame["hasCue"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert {frame["isCut"] for frame in frames} == {True, False}
    assert page.locator("caption").evaluate_all("all => Math.max(...all.map(c => c.offsetWidth))") < PHONE


def test_a_phone_without_scripts_has_cues_and_a_way_to_the_contents(visit):
    page = visit(PHONE, java_script_enabled=False)
    assert {frame["hasCue"] for frame in page.locator(".scroll").evaluate_all(FRAMES) if frame["isCut"]} == {
        True
    }
    page.click('nav a[href="#comparison"]')
    expect(page.locator("nav")).not_to_be_in_viewport()
    expect(page.locator(".to-contents")).to_be_in_viewport()
    page.click(".to-contents")
    expect(page.locator("nav .title")).to_be_in_viewport()


def test_printing(visit):
    page = visit(DESKTOP)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 658, "height": 800})  # A4, less its margins.
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator(".to-contents")).to_be_hidden()
    assert not any(
        frame["isCut"] or frame["hasCue"] for frame in page.locator(".scroll").evaluate_all(FRAMES)
    )

    # One table, on paper too short for it, with a shade that nothing else has.
    page.evaluate("document.body.replaceChildren(document.getElementById('comparison-all'))")
    page.locator("td").first.evaluate("cell => cell.className = 'up3'")
    sheets = PdfReader(io.BytesIO(page.pdf(width="210mm", height="90mm", print_background=False))).pages
    assert all("ARI" in sheet.extract_text() for sheet in sheets[:2])
    fills = [
        [round(255 * level) for level in levels]
        for levels, operator in sheets[0].get_contents().operations
        if operator == b"rg"
    ]
    assert [0xEC, 0xAB, 0x75] in fills


def test_formulas_survive_dark_modes(visit):
    page = visit(PHONE, device_scale_factor=2)

    def contrast():
        # Chromium treats small images apart from large ones.
        shots = [page.locator(each).first.screenshot() for each in (".display .math", "p > .math")]
        greys = [np.asarray(Image.open(io.BytesIO(shot)).convert("L")) for shot in shots]
        # Less the edges, where the page shows.
        return min(np.ptp(np.percentile(grey[4:-4, 4:-4], [3, 97])) for grey in greys)

    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert contrast() > 120, "the browser's own darkening"
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": False})
    page.add_style_tag(content="* { background: #121212 !important; color: #eee !important; }")
    assert contrast() > 120, "an extension's"
    page.emulate_media(forced_colors="active", color_scheme="dark")
    assert contrast() > 120, "a high-contrast theme"


def test_tables_are_copied_as_rows_of_numbers(page):
    tables = page.locator("table").evaluate_all(
        """tables => tables.map(table => {
            getSelection().setBaseAndExtent(table.tHead, 0, table, table.childNodes.length);
            const isNumber = [...table.rows].map(row => [...row.cells].map(cell => cell.matches("td.n")));
            return [getSelection().toString(), isNumber];
        })"""
    )
    numbers = []
    for text, is_number in tables:
        rows = [line.split("\t") for line in text.strip("\n").split("\n")]
        assert list(map(len, rows)) == list(map(len, is_number)), text
        for row, flags in zip(rows, is_number, strict=True):
            numbers += [cell for cell, flag in zip(row, flags, strict=True) if flag]
    assert any(number.startswith("-") for number in numbers)
    assert [each for each in numbers if not re.fullmatch(r"-?[\d,.]+(e[-+]\d+)?%?|–|", each)] == []
    assert page.locator("td[data-arrow]").count() > 0
    assert page.locator("table br").count() == 0


def test_headings_show_that_they_sort(page):
    button = page.locator("#comparison-all thead button").nth(4)
    for arrow in "↕↑↓":
        assert arrow in button.evaluate("button => getComputedStyle(button, '::after').content")
        button.press("Enter")
