"""Numbers as people type them: 1,234.5 or 1.234,5 or 12% or (300) or 5 kg or 8 / 10."""

import math
import re
import unicodedata
from typing import NamedTuple

_CURRENCY = "[$€£¥₩\\\\]"  # CP949 stores the won sign as a backslash.
UNIT = (
    f"%p?|‰|{_CURRENCY}|°[CF]?|[kcm]?m[23]?|[km]?g|m[lL]|kcal|ms|sec|min|pts?|USD|EUR|KRW"
    "|[천만억]?원|천?명|점|개소?|건|회|대|세|살|시간|분|초|가구"
)
_MINUS = "[-−–△▲]"  # The triangles mark a fall in Korean official tables.
_NUMERAL = re.compile(
    rf"'?(?P<open>\()?(?P<sign>\+|{_MINUS})? ?(?P<currency>{_CURRENCY})? ?(?P<late_sign>{_MINUS})?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+)?"
    rf"(?P<last_sign>-)? ?(?P<unit>{UNIT}|(?<= )/ (?P<most>[0-9]{{1,3}}))?(?(open)\))"
)
_INFINITY = re.compile(r"[-+−]?(inf|infinity|∞)", re.IGNORECASE)


class Numeral(NamedTuple):
    """A text's value under each decimal mark, NaN where it has none. Both exist and differ for 1,234."""

    with_point: float
    with_comma: float
    unit: str = ""


def read_numeral(text: str) -> Numeral | None:
    """None if the text is no number."""
    match = _NUMERAL.fullmatch(unicodedata.normalize("NFKC", text))
    if match is None:
        return Numeral(math.inf, math.inf) if _INFINITY.fullmatch(text) else None
    negative = match["open"] or match["late_sign"] or match["last_sign"] or match["sign"] not in (None, "+")
    sign = -1 if negative else 1
    with_point, with_comma = (sign * _value(match["digits"], match["exponent"] or "", mark) for mark in ".,")
    if math.isnan(with_point) and math.isnan(with_comma):
        return None
    if match["most"] and with_point > int(match["most"]):  # 120 / 80 is no mark.
        return None
    return Numeral(with_point, with_comma, match["unit"] or match["currency"] or "")


def format_number(number: float) -> str:
    """The shortest text for a number, with no ".0" after a whole one."""
    return repr(float(number)).removesuffix(".0")


# Groups of three, or the Indian 12,34,567.
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(\1[0-9]{3})*|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}")


def _value(digits: str, exponent: str, mark: str) -> float:
    whole, _, fraction = digits.partition(mark)
    if fraction and not fraction.isdigit():
        return math.nan
    if whole and not whole.isdigit():
        if exponent or not _GROUPED.fullmatch(whole):
            return math.nan
        whole = re.sub(r"\D", "", whole)
    return float(f"{whole}.{fraction}{exponent}")
