"""The fonts, cut down to the characters in the report and embedded in it."""

import io
import string
from html import unescape

from reportgen.plots.fonts import TEXT_FONTS, VARIABLE_FONT, Font
from reportgen.rendering.assets import data_uri
from reportgen.rendering.korean import WORD_JOINER
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner

_FONTS = (*TEXT_FONTS, VARIABLE_FONT)
# Page numbers, list bullets and the like, which no template spells out.
_GENERATED_TEXT = f"{string.printable}•◦▪{WORD_JOINER}"


def font_faces(text: str, runner: Runner) -> str:
    """The @font-face rules that can set this text."""
    characters = "".join(sorted(set(text + _GENERATED_TEXT)))
    subsets = {font: Task(subset, font, characters) for font in _FONTS}
    runner.run("Writing", subsets.values())
    return "\n".join(font_face(font, runner.value(task)) for font, task in subsets.items())


def own_font_faces(text: str) -> str:
    """Like `font_faces`, for a task that is on a worker already."""
    characters = "".join(sorted(set(unescape(text) + _GENERATED_TEXT)))
    return "\n".join(font_face(font, subset(font, characters)) for font in _FONTS)


def font_face(font: Font, content: bytes) -> str:
    """One @font-face rule."""
    return (
        f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; font-style: {font.style}; '
        f"src: url({data_uri(content, 'font/ttf')}); }}"
    )


def subset(font: Font, characters: str) -> bytes:
    """The font with these characters alone."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    face = TTFont(font.path, recalcTimestamp=False, recalcBBoxes=False, lazy=True)
    subsetter = Subsetter(Options(hinting=False, layout_features=[], notdef_outline=True))
    subsetter.populate(text=characters.translate(str.maketrans("", "", font.misdraws)))
    subsetter.subset(face)
    buffer = io.BytesIO()
    face.save(buffer)
    return buffer.getvalue()
