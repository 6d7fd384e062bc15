"""The report as a Word document. Pandoc makes its structure and its equations; `word_look` styles it."""

import io
import re
import tempfile
from pathlib import Path

import docx
import pypandoc
from bs4 import BeautifulSoup, Tag

from reportgen.rendering.assets import data_uri
from reportgen.rendering.office.source import Source, picture
from reportgen.rendering.office.word_look import TEXT_INCHES, style_document
from reportgen.rendering.page import Page
from reportgen.seals import sealed_archive

_DOTS_PER_INCH = 220
_CLOSING = {"(": ")", "|": "|", r"\|": r"\|", r"\{": r"\}"}
# Besides those, the brackets that have a size already, and what must not be taken apart.
_BRACKET = re.compile(
    r"(\\(?:left|right|[bB]igg?[lr]?)\s*\\?[^\w\s]|\\(?:text|begin\{array\})\{[^}]*\}|\\[\\|{}]|[()|])"
)
# The Word style of each kind of block. Later ones win.
_STYLES = {
    ".cover .course, .cover .edition, .cover .subtitle": "Subtitle",
    ".cover .title": "Title",
    ".cover .byline p": "Author",
    ".note, .snippet > .title": "Note",
    ".references li": "Bibliography",
    ".box > p, .merits p, p.caution, p.answer": "Box",
    ".box > p.title": "Box Title",
    "nav .title": "TOC Heading",
    "nav li": "toc 1",
    "nav li.section": "toc 2",
}


def word_document(page: Page) -> bytes:
    """With heading styles, captions, tables and equations that Word can edit."""
    source = Source(page.fill())
    tree = source.tree
    title = tree.title.text if tree.title else ""
    for unwanted in tree.select("head, script, .emblem"):
        unwanted.decompose()
    _name_styles(tree)
    for image in tree.find_all("img"):
        _convert_image(tree, image)
    for variable in tree.find_all("var"):
        variable.replace_with(_equation(tree, variable.text, is_displayed=False))
    # Pandoc would keep only what is in <main>, and take a <header> for a title that it already has.
    for wrapper in tree.select("main, header, nav, section"):
        wrapper.unwrap()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "report.docx"
        options = ["--sandbox", "--quiet", "--metadata=lang:ko-KR"]
        pypandoc.convert_text(str(tree), "docx", "html", options, outputfile=path, verify_format=False)
        document = docx.Document(str(path))
    # Pandoc describes a picture by its address, which here is the whole picture over again.
    for properties in document.element.xpath("//pic:cNvPr"):
        properties.attrib.pop("descr", None)
    style_document(document, source)
    document.core_properties.title, document.core_properties.author = title, page.edition.author or ""
    buffer = io.BytesIO()
    document.save(buffer)
    return sealed_archive(buffer.getvalue())


def _name_styles(tree: BeautifulSoup) -> None:
    styles = {id(block): (block, style) for where, style in _STYLES.items() for block in tree.select(where)}
    for listing in tree.select("nav ol, .references"):
        listing.unwrap()
    for number in tree.select("nav .number"):
        number.append(" ")
    for block, style in styles.values():
        block.name, block.attrs = "p", {}
        block.wrap(tree.new_tag("div", attrs={"custom-style": style}))


def _convert_image(tree: BeautifulSoup, image: Tag) -> None:
    if "math" in image.get_attribute_list("class"):
        image.replace_with(
            _equation(tree, str(image["alt"]), image.find_parent(class_="display") is not None)
        )
    elif drawn := picture(image):
        image["src"] = data_uri(drawn.png(round(min(drawn.width, TEXT_INCHES) * _DOTS_PER_INCH)), "image/png")
        image["width"] = f"{min(drawn.width, TEXT_INCHES):.2f}in"


def _equation(tree: BeautifulSoup, latex: str, is_displayed: bool) -> Tag:
    """Pandoc reads TeX in such a script, and so need not look for any in the text."""
    script = tree.new_tag("script", type="math/tex; mode=display" if is_displayed else "math/tex")
    # Nothing in a script is escaped, so it must not be able to end itself. The minus is ziamath's spelling.
    script.string = _with_paired_brackets(latex).replace("<", r"\lt ").replace(r"\text{−}", "-")
    return script


def _with_paired_brackets(latex: str) -> str:
    r"""Each pair as \left and \right. LibreOffice drops what follows a lone bracket with a power on it."""
    pieces = _BRACKET.split(latex)
    opened: list[int] = []
    for at in range(1, len(pieces), 2):
        if opened and pieces[at] == _CLOSING[pieces[opened[-1]]]:
            pieces[opened[-1]] = r"\left" + pieces[opened[-1]]
            pieces[at] = r"\right" + pieces[at]
            opened.pop()
        elif pieces[at] in _CLOSING:
            opened.append(at)
    return "".join(pieces)
