"""A user's text within a notebook's Markdown and Python, where it must stay text."""

import json
import re
from html import escape

_MARKUP = re.compile(r"[\\`*_\[\]#~|!$]")


def markdown_text(text: str) -> str:
    """Words that Markdown shows as they are."""
    return _MARKUP.sub(r"\\\g<0>", escape(" ".join(str(text).split()), quote=False))


def python_literal(value: object) -> str:
    """A text, a number or a list of them as Python source, with double quotes."""
    if isinstance(value, list):
        return f"[{', '.join(map(python_literal, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
