"""Numbers as the report prints them: fixed decimals, a true minus sign, and no negative zero."""

import math
from collections.abc import Callable

from reportgen.study.external import Agreement

ABSENT = "–"
LARGEST_PLAIN = 1e10
MAX_DECIMALS = 6


class Number(str):
    """Printed text that a table aligns to the right."""

    @property
    def is_zero(self) -> bool:
        """Whether a table dims it."""
        return self in ("0", ABSENT)


def fixed(value: float | None, decimals: int) -> Number:
    """With this many decimals; a dash for None."""
    if value is None:
        return Number(ABSENT)
    return _signed(f"{value:.3e}" if abs(value) >= LARGEST_PLAIN else f"{value:z,.{decimals}f}")


def percent(share: float | None) -> Number:
    """A share just short of none or all gets the decimals to show it."""
    if share is None:
        return Number(ABSENT)
    nearest_end = min(abs(share), abs(1 - share))
    decimals = min(4, math.ceil(-math.log10(100 * nearest_end) - 1e-6)) if 1e-9 < nearest_end < 0.0005 else 1
    return Number(fixed(100 * share, decimals) + "%")


def whole_percent(share: float) -> Number:
    """A share that is a round number of percent."""
    return Number(fixed(100 * share, 0) + "%")


def measured(value: float, spread: float) -> Number:
    """A value in the data's own units, down to about a hundredth of its spread."""
    # Rounded, not floored: the spreads of a survey's questions lie on both sides of 1.
    last_digit = round(math.log10(spread)) - 2 if spread > 0 else 0
    if -last_digit <= MAX_DECIMALS and abs(value) < LARGEST_PLAIN:
        return fixed(value, max(0, -last_digit))
    digits = math.floor(math.log10(abs(value))) - last_digit if value else 0
    return _signed(f"{value:z.{min(max(digits, 1), 15)}e}")


def shortest(value: float) -> Number:
    """With no more digits than it needs."""
    return _signed(f"{value:z,g}")


def exact(value: float) -> Number:
    """A threshold, with every digit that it has."""
    return _signed(f"{value:z,.15g}")


def external(agreement: Agreement | None) -> list[Number]:
    """A table's ARI, NMI and purity cells; none without labels."""
    return (
        [fixed(score, 3) for score in (agreement.ari, agreement.nmi, agreement.purity)] if agreement else []
    )


def _signed(text: str) -> Number:
    return Number(text.replace("-", "−"))


NUMBER_FILTERS: dict[str, Callable[..., Number | list[Number]]] = {
    "fixed": fixed,
    "n": lambda value: fixed(value, 0),
    "f1": lambda value: fixed(value, 1),
    "f2": lambda value: fixed(value, 2),
    "f3": lambda value: fixed(value, 3),
    "f4": lambda value: fixed(value, 4),
    "pct": percent,
    "whole_pct": whole_percent,
    "measured": measured,
    "rough": lambda value: fixed(float(f"{value:.2g}"), 0),
    "shortest": shortest,
    "exact": exact,
    "external": external,
}
