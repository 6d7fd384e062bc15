"""The planned slides as a PowerPoint file: 16:9, with text and tables that can be edited."""

import copy
import io
import re
from typing import Any

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Inches, Pt
from rich.cells import cell_len

from reportgen.rendering.office.deck import (
    BODY_HEIGHT,
    BODY_WIDTH,
    LINE_POINTS,
    Grid,
    Line,
    Slide,
    cell_margins,
    plan_slides,
)
from reportgen.rendering.office.runs import Run
from reportgen.rendering.office.source import FONT, INK, NAVY, ORANGE, Picture
from reportgen.rendering.page import Page
from reportgen.seals import sealed_archive

# A slide is then 2,133 pixels across, a little more than a full-HD projector shows.
_DOTS_PER_INCH = 160
_WIDTH, _HEIGHT = 40 / 3, 7.5
_LEFT, _TOP = (_WIDTH - BODY_WIDTH) / 2, 1.45
_TITLE_POINTS = 30
_LONE_LINE_POINTS = 26
_MAX_ZOOM = 2.6
_COVER, _WITH_LINES, _TITLE_ONLY = "Title Slide", "Title and Content", "Title Only"
_TYPEFACE = re.compile(r'(<a:(?:latin|ea|font script="Hang") typeface=")[^"]*')
_PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"


def slide_deck(page: Page) -> bytes:
    """The speaker's notes are the report's own paragraphs."""
    deck = _blank_deck()
    cover, *slides = plan_slides(page)
    _add_cover(deck, cover)
    for slide in slides:
        _add_slide(deck, slide)
    buffer = io.BytesIO()
    deck.save(buffer)
    return sealed_archive(buffer.getvalue())


def _blank_deck() -> Any:
    """python-pptx's own template is 4:3 and English, so its master is laid out anew."""
    deck: Any = pptx.Presentation()
    deck.slide_width, deck.slide_height = Inches(_WIDTH), Inches(_HEIGHT)
    deck.element.sldSz.attrib.pop("type", None)
    master = deck.slide_master
    for layout in list(deck.slide_layouts):
        if layout.name not in (_COVER, _WITH_LINES, _TITLE_ONLY):
            deck.slide_layouts.remove(layout)
    title, body, *_, number = master.placeholders
    _place(title, _LEFT, 0.35, BODY_WIDTH, 0.95)
    _place(body, _LEFT, _TOP, BODY_WIDTH, BODY_HEIGHT)
    _place(number, _WIDTH - _LEFT - 1, _HEIGHT - 0.48, 1, 0.35)
    heading, subtitle, *_ = deck.slide_layouts[0].placeholders
    _place(heading, _LEFT, 1.2, BODY_WIDTH, 2.3)
    _place(subtitle, _LEFT, 3.7, BODY_WIDTH, 3.2)
    (title_style,) = master.element.xpath("//p:titleStyle/a:lvl1pPr")
    title_style.set("algn", "l")
    title_style[-1].attrib.update({"sz": f"{_TITLE_POINTS}00", "b": "1"})
    title_style[-1][0][0].set("val", "tx2")
    for level in master.element.xpath("//p:bodyStyle//a:defRPr"):
        level.set("sz", f"{LINE_POINTS}00")

    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    xml = _TYPEFACE.sub(rf"\g<1>{FONT}", theme.blob.decode())
    for role, colour in (("dk1", INK), ("dk2", NAVY), ("accent1", NAVY), ("accent2", ORANGE)):
        xml = re.sub(f"<a:{role}>.*?</a:{role}>", f'<a:{role}><a:srgbClr val="{colour}"/></a:{role}>', xml)
    theme.blob = xml.encode()
    return deck


def _add_cover(deck: Any, cover: Slide) -> None:
    slide = deck.slides.add_slide(deck.slide_layouts.get_by_name(_COVER))
    slide.background.fill.solid()
    slide.background.fill.fore_color.rgb = _rgb(NAVY)
    _set_title(slide, cover.title, 44, lines=2)
    slide.shapes.title.text_frame.paragraphs[0].runs[0].font.color.rgb = _rgb("FFFFFF")
    _set_lines(slide.placeholders[1].text_frame, cover.lines)
    for paragraph in slide.placeholders[1].text_frame.paragraphs:
        paragraph.alignment = PP_ALIGN.LEFT
        for run in paragraph.runs:
            run.font.color.rgb = _rgb("D3DFEB")
            run.font.size = Pt(LINE_POINTS if cover.lines_height < 3 else 11)
    _set_notes(slide, cover.notes)
    properties = deck.core_properties
    properties.title, properties.comments, properties.last_modified_by = cover.title, "", ""


def _add_slide(deck: Any, planned: Slide) -> None:
    layout = deck.slide_layouts.get_by_name(_WITH_LINES if planned.lines else _TITLE_ONLY)
    slide = deck.slides.add_slide(layout)
    _set_title(slide, planned.title, _TITLE_POINTS, lines=1)
    if planned.lines:
        _add_lines(slide.placeholders[1], planned)
    top = _TOP + BODY_HEIGHT - planned.room
    if planned.formula:
        width, height = planned.formula_size
        spare = 0 if planned.figure or planned.grid else planned.room / 3
        _add_picture(slide, *planned.formula, top - height - 0.1 + spare, width)
    if planned.figure:
        drawn, description = planned.figure
        zoom = min(_MAX_ZOOM, BODY_WIDTH / drawn.width, planned.room / drawn.height)
        _add_picture(
            slide, drawn, description, top + (planned.room - zoom * drawn.height) / 2, zoom * drawn.width
        )
    if planned.grid:
        _add_table(slide, planned.grid, top)
    # A slide shows its number only if it has a copy of the layout's placeholder.
    number = copy.deepcopy(list(layout.placeholders)[-1].element)
    number[0][0].set("id", str(max(shape.shape_id for shape in slide.shapes) + 1))
    slide.shapes.element.append(number)
    _set_notes(slide, planned.notes)


def _add_lines(body: Any, planned: Slide) -> None:
    """A few lines that have the slide to themselves are set larger and further apart."""
    _set_lines(body.text_frame, planned.lines)
    if planned.formula or planned.figure or planned.grid:
        _place(body, _LEFT, _TOP, BODY_WIDTH, planned.lines_height + 0.1)
    elif planned.lines_height < BODY_HEIGHT / 2.5:
        for paragraph in body.text_frame.paragraphs:
            paragraph.space_before = Pt(_LONE_LINE_POINTS)
            for run in paragraph.runs:
                run.font.size = Pt(_LONE_LINE_POINTS)


def _set_title(slide: Any, text: str, points: int, lines: int) -> None:
    """In smaller type if it would take more than so many lines."""
    (paragraph,) = slide.shapes.title.text_frame.paragraphs
    _write(paragraph, [Run(text)])
    fitting = lines * 0.95 * BODY_WIDTH * 72 / (0.55 * max(1, cell_len(text)))
    if points != _TITLE_POINTS or fitting < points:
        paragraph.runs[0].font.size = Pt(int(max(0.5 * points, min(fitting, points))))


def _set_lines(frame: Any, lines: list[Line]) -> None:
    for at, line in enumerate(lines):
        paragraph = frame.add_paragraph() if at else frame.paragraphs[0]
        paragraph.level = min(line.depth, 4)
        if line.marker != "•":
            properties = paragraph._p.get_or_add_pPr()
            properties.attrib.update({"marL": str(Inches(0.4 * line.depth)), "indent": "0"})
            properties.append(parse_xml(f"<a:buNone {nsdecls('a')}/>"))
        _write(paragraph, line.runs if line.marker in ("•", None) else [Run(f"{line.marker} "), *line.runs])


def _set_notes(slide: Any, notes: list[list[Run]]) -> None:
    for at, runs in enumerate(notes):
        frame = slide.notes_slide.notes_text_frame
        _write(frame.add_paragraph() if at else frame.paragraphs[0], runs)


def _add_picture(slide: Any, drawn: Picture, description: str, top: float, width: float) -> None:
    shape = slide.shapes.add_picture(
        io.BytesIO(drawn.png(round(width * _DOTS_PER_INCH))),
        Inches((_WIDTH - width) / 2),
        Inches(top),
        Inches(width),
    )
    shape.element[0][0].set("descr", description)


def _add_table(slide: Any, grid: Grid, top: float) -> None:
    size = Inches(_LEFT), Inches(top), Inches(BODY_WIDTH), Inches(grid.height)
    table = slide.shapes.add_table(len(grid.rows), len(grid.shares), *size).table
    table._tbl.tblPr[0].text = _PLAIN_TABLE
    for column, share in zip(table.columns, grid.shares, strict=True):
        column.width = Inches(share * BODY_WIDTH)
    for at, (row, cells) in enumerate(zip(table.rows, grid.rows, strict=True)):
        row.height = Inches(grid.row_height(at))
        stripe = ("FFFFFF", "F6F8FA")[at % 2] if at else NAVY
        for cell, (runs, look) in zip(row.cells, cells, strict=False):
            cell.margin_left, cell.margin_right = map(Inches, cell_margins(look))
            cell.margin_top = cell.margin_bottom = 0
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell.fill.solid()
            cell.fill.fore_color.rgb = _rgb(look.fill or stripe)
            (paragraph,) = cell.text_frame.paragraphs
            paragraph.alignment = PP_ALIGN.RIGHT if look.is_right else PP_ALIGN.LEFT
            # An empty cell would keep the default size, and stretch its row.
            _write(paragraph, runs or [Run(" ")])
            for run in paragraph.runs:
                run.font.size, run.font.bold = Pt(grid.points), run.font.bold or look.is_bold
                run.font.color.rgb = _rgb(look.colour or INK if at else "FFFFFF")


def _write(paragraph: Any, runs: list[Run]) -> None:
    for each in runs:
        run = paragraph.add_run()
        run.text = each.text
        run.font.bold, run.font.italic = each.is_bold or None, each.is_italic or None
        run.font._rPr.set("lang", "ko-KR")
        if each.rise:
            run.font._rPr.set("baseline", str(25_000 * each.rise))


def _rgb(colour: str) -> RGBColor:
    return RGBColor(*bytes.fromhex(colour))  # type: ignore[no-untyped-call]


def _place(shape: Any, left: float, top: float, width: float, height: float) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Inches, (left, top, width, height))
