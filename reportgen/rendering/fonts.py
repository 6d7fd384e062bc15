"""The fonts, cut down to the characters in the report and embedded in it."""

import io

from reportgen.plots.fonts import TEXT_FONTS, VARIABLE_FONT, Font
from reportgen.rendering.assets import data_uri
from reportgen.tasks.graph import Task
from reportgen.tasks.runner import Runner


def font_faces(text: str, runner: Runner) -> str:
    """The @font-face rules that can set this text."""
    characters = "".join(sorted(set(text)))
    subsets = {font: Task(_subset, font, characters) for font in (*TEXT_FONTS, VARIABLE_FONT)}
    runner.run("Embedding fonts", subsets.values())
    return "\n".join(
        f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; font-style: {font.style}; '
        f"src: url({data_uri(runner.value(subset), 'font/ttf')}); }}"
        for font, subset in subsets.items()
    )


def _subset(font: Font, characters: str) -> bytes:
    from fontTools import subset, ttLib

    face = ttLib.TTFont(font.path, recalcTimestamp=False, recalcBBoxes=False, lazy=True)
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=[], notdef_outline=True))
    subsetter.populate(text=characters.translate(str.maketrans("", "", font.misdraws)))
    subsetter.subset(face)
    buffer = io.BytesIO()
    face.save(buffer)
    return buffer.getvalue()
