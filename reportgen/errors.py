"""The one error that is the user's to fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad data or a bad option. The message is one line that names the cause."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The refusal of a name that does not exist, with the nearest one that does."""
    nearest = get_close_matches(name, list(known), n=1, cutoff=0)
    hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
    return InputError(f"unknown {kind} {name!r}{hint}")
