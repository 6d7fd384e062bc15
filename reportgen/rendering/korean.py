"""Korean grammar and line breaking, as far as generated text needs them."""

import re
from collections.abc import Callable
from functools import partial

from hangeul import get_josa
from markupsafe import Markup, escape

PARTICLES = ("은/는", "이/가", "을/를", "과/와", "으로/로")
WORD_JOINER = "\u2060"

_TRAILING_ASIDE = re.compile(r"(?<=\S)\([^()]*\)$|[’”」]+$")
# An acronym or a number is read out by itself, whatever it is attached to.
_LAST_SPOKEN = re.compile(r"[A-Za-z]+$|\S$")
_TAG = re.compile(r"(<title>.*?</title>|<style>.*?</style>|<[^>]*>)", re.DOTALL)
_INSIDE_WORD = re.compile(
    r"(?<=[^\s,·])(?=[가-힣])|(?<=[가-힣])(?=[^\s(])|(?<=[A-Za-z]-)(?=\w)|(?<=\+)(?=\+)"
)
_SPACE_BEFORE_INLINE = re.compile(r'(?<=[^>\s])\s+(?=<(?:a |b>|var>|img class="math"))')
_SPACE_BEFORE_BREAK = re.compile(r'\s+(?=</(?:p|li|td)>|<span class="display")')


def with_particle(word: object, pair: str) -> Markup:
    """The word, followed by the form of the particle that suits its reading: 3과, 2와, 7로, GMM은."""
    text = escape(word)
    spoken = _LAST_SPOKEN.search(_TRAILING_ASIDE.sub("", text.striptags()))
    return text + get_josa(spoken[0] if spoken else "", pair)


def keep_words_whole(html: str) -> str:
    """What `word-break: keep-all` does in a browser; WeasyPrint ignores that rule."""
    # Text that overflows the line by its last space alone makes WeasyPrint break after the first word.
    html = _SPACE_BEFORE_INLINE.sub("<span> </span>", _SPACE_BEFORE_BREAK.sub("", html))
    pieces = _TAG.split(html)
    for at in range(2, len(pieces), 2):
        # A particle also stays with the formula or the link before it.
        follows_inline = pieces[at - 1].startswith(("<img", "</a", "</var", "</b", "</strong", "</sub"))
        stand_in = "x" if follows_inline else " "
        pieces[at] = _INSIDE_WORD.sub(WORD_JOINER, stand_in + pieces[at])[1:]
    return "".join(pieces)


PARTICLE_FILTERS: dict[str, Callable[[object], Markup]] = {
    pair.split("/")[0]: partial(with_particle, pair=pair) for pair in PARTICLES
}
