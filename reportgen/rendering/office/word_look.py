"""The report's look, as Word styles that the instructor can change in one place."""

from typing import Any

from bs4 import Tag
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt, RGBColor
from docx.table import Table, _Cell
from docx.text.paragraph import Paragraph

from reportgen.rendering.office.source import (
    CREAM,
    FONT,
    GREY,
    INK,
    NAVY,
    ORANGE,
    Source,
    cells_of,
    column_shares,
)

TEXT_INCHES = 6.6
_DENSE_COLUMNS = 9
_SMALL_TABLE_INCHES = 4
_UNSPLIT_ROWS = 22
# Points of size, colour, whether bold, and points of space before and after.
_STYLES = {
    "Normal": (10, INK, False, 0, 6),
    "Body Text": (10, INK, False, 3, 6),
    "First Paragraph": (10, INK, False, 8, 6),
    "Title": (28, NAVY, True, 150, 18),
    "Subtitle": (13, GREY, False, 6, 6),
    "Author": (12, INK, False, 36, 0),
    "Heading 1": (18, NAVY, True, 26, 10),
    "Heading 2": (12.5, NAVY, True, 16, 5),
    "TOC Heading": (18, NAVY, True, 0, 10),
    "toc 1": (9.5, NAVY, True, 4, 0),
    "toc 2": (9, INK, False, 0, 0),
    "Caption": (9, NAVY, False, 4, 8),
    "Table Caption": (9, NAVY, False, 10, 3),
    "Note": (8.5, GREY, False, 4, 8),
    "Bibliography": (9, INK, False, 0, 3),
    "Box": (9.5, INK, False, 0, 4),
    "Box Title": (9.5, ORANGE, True, 8, 4),
    "Table Text": (8.5, INK, False, 1, 1),
    "Dense Table Text": (7.5, INK, False, 1, 1),
}
# Where a paragraph's shading goes among its other properties, whose order Word insists on.
_AFTER_SHADING = ("w:tabs", "w:wordWrap", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl")


def style_document(document: Document, source: Source) -> None:
    """A4 with page numbers, our type and colours, and each table as on the page."""
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(21)
    section.header_distance = section.footer_distance = Mm(11)
    section.gutter = Mm(0)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    _make_field([footer], "PAGE")

    styles = _define_styles(document)
    paragraphs, listed = document.paragraphs, (styles["toc 1"].style_id, styles["toc 2"].style_id)
    if contents := [at for at, paragraph in enumerate(paragraphs) if paragraph._p.style in listed]:
        _make_field(paragraphs[contents[0] : contents[-1] + 1], r'TOC \o "1-2" \h')
        paragraphs[contents[-1] + 1].paragraph_format.page_break_before = True
    tables = [Table(element, document) for element in document.element.body.iter(qn("w:tbl"))]
    for table, original in zip(tables, source.tree.find_all("table"), strict=False):
        _style_table(table, original, source, styles)


def _define_styles(document: Document) -> dict[str, Any]:
    for fonts in document.styles.element.iter(qn("w:rFonts")):
        is_code = fonts.get(qn("w:ascii")) == "Consolas"
        fonts.attrib.clear()
        for script in ("ascii", "hAnsi", "eastAsia"):
            fonts.set(qn(f"w:{script}"), "Consolas" if is_code and script != "eastAsia" else FONT)
    styles: dict[str, Any] = {style.name: style for style in document.styles}
    for name, (size, colour, is_bold, before, after) in _STYLES.items():
        if name not in styles:
            styles[name] = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.size, font.bold, font.italic = Pt(size), is_bold, False
        font.color.rgb = RGBColor.from_string(colour)
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
    styles["Body Text"].paragraph_format.line_spacing = 1.15
    styles["Verbatim Char"].font.size = Pt(8.5)
    styles["TOC Heading"].paragraph_format.page_break_before = True
    styles["toc 2"].paragraph_format.left_indent = Mm(5)
    for name in ("Captioned Figure", "Image Caption"):
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for name in ("Captioned Figure", "Box Title"):
        styles[name].paragraph_format.keep_with_next = True
    for name in ("Box", "Box Title"):
        styles[name].element.get_or_add_pPr().insert_element_before(_shading(CREAM), *_AFTER_SHADING)
    return styles


def _style_table(table: Table, original: Tag, source: Source, styles: dict[str, Any]) -> None:
    shares, rows = column_shares(original), cells_of(original)
    inches = _SMALL_TABLE_INCHES if "given" in original.get_attribute_list("class") else TEXT_INCHES
    style = styles["Dense Table Text" if len(shares) >= _DENSE_COLUMNS else "Table Text"].style_id
    properties = table._tbl.tblPr
    for old in properties.xpath("w:tblW | w:tblLayout"):
        properties.remove(old)
    rules = [_element(side, val="single", sz="8", color=NAVY) for side in ("top", "bottom")]
    margins = [_element(side, w="50", type="dxa") for side in ("left", "right")]
    for new in (
        _element("tblW", w=str(int(1440 * inches)), type="dxa"),
        _element("tblBorders", *rules, _element("insideH", val="single", sz="2", color="D5DAE0")),
        _element("tblLayout", type="fixed"),
        _element("tblCellMar", *margins),
    ):
        properties.insert_element_before(new, "w:tblLook", "w:tblCaption")
    for column, share in zip(table.columns, shares, strict=False):
        column.width = Inches(inches * share)
    for row, original_row in zip(table._tbl.tr_lst, rows, strict=False):
        row.get_or_add_trPr().insert(0, _element("cantSplit"))
        stays_with_next = len(rows) <= _UNSPLIT_ROWS and original_row is not rows[-1]
        for element, cell in zip(row.tc_lst, original_row, strict=False):
            look = source.look(cell)
            if look.fill:
                element.get_or_add_tcPr().append(_shading(look.fill))
            for paragraph in _Cell(element, table).paragraphs:
                paragraph._p.style = style
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if look.is_right else None
                if not look.is_right and cell is not original_row[0]:
                    paragraph.paragraph_format.left_indent = Mm(2.5)
                paragraph.paragraph_format.keep_with_next = stays_with_next or None
                for run in paragraph.runs if look.is_bold or look.colour else ():
                    run.bold = look.is_bold
                    run.font.color.rgb = RGBColor.from_string(look.colour or INK)


def _make_field(paragraphs: list[Paragraph], instruction: str) -> None:
    """Make these paragraphs the present value of a field, which Word can bring up to date."""
    code = _element("instrText")
    code.text = instruction
    opening = _element("fldChar", fldCharType="begin"), code, _element("fldChar", fldCharType="separate")
    for at, part in enumerate(opening, 1):
        paragraphs[0]._p.insert(at, _element("r", part))
    paragraphs[-1]._p.append(_element("r", _element("fldChar", fldCharType="end")))


def _shading(fill: str) -> Any:
    return _element("shd", val="clear", color="auto", fill=fill)


def _element(name: str, *children: Any, **attributes: str) -> Any:
    element = OxmlElement(f"w:{name}", {qn(f"w:{key}"): value for key, value in attributes.items()})
    element.extend(children)
    return element
