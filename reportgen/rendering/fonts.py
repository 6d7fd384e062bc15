"""The fonts, cut down to the characters of a page and embedded in it."""

import re
import string
from html import unescape

from reportgen.plots.fonts import TEXT_FONTS, VARIABLE_FONT, Font
from reportgen.rendering.assets import data_uri
from reportgen.rendering.korean import WORD_JOINER

FONTS = "/* fonts */"
"""Where in a page's style sheet its fonts go."""
DATA_URI = re.compile(r'"data:[^"]*"')

# Page numbers, list bullets and the like, which no template spells out.
_GENERATED_TEXT = f"{string.printable}•◦▪{WORD_JOINER}"


def with_fonts(html: str, drawn_text: str = "") -> str:
    """The page with @font-face rules in place of FONTS. `drawn_text` is the words in its pictures."""
    characters = set(unescape(DATA_URI.sub("", html)) + drawn_text + _GENERATED_TEXT)
    subsets = {font: data_uri(_subset(font, characters), "font/ttf") for font in (*TEXT_FONTS, VARIABLE_FONT)}
    rules = (
        f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; font-style: {font.style}; '
        f'src: url("{address}"); }}'
        for font, address in subsets.items()
    )
    return html.replace(FONTS, "\n".join(rules), 1)


def _subset(font: Font, characters: set[str]) -> bytes:
    import uharfbuzz

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, characters - set(font.misdraws))))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NOTDEF_OUTLINE
    wanted.layout_feature_tag_set.clear()
    face = uharfbuzz.Face(uharfbuzz.Blob(font.path.read_bytes()))
    return bytes(uharfbuzz.subset(face, wanted).blob.data)
