"""Options as the words of a command line."""

from dataclasses import fields
from typing import Any

from reportgen.settings import Options


def arguments_of(options: Options) -> list[str]:
    """Only those that differ from their defaults."""
    usual = type(options)()
    chosen = {option.name: getattr(options, option.name) for option in fields(options)}
    return [
        word
        for name, value in chosen.items()
        if value != getattr(usual, name)
        for word in _words(name, value)
    ]


def _words(option: str, value: Any) -> list[str]:
    flag = "--" + option.replace("_", "-")
    if value is True:
        return [flag]
    if option == "weight":
        values = [f"{column}={weight:g}" for column, weight in value.items()]
    elif option in ("columns", "exclude", "categorical") and any("," in str(item) for item in value):
        values = list(map(str, value))
    elif isinstance(value, tuple):
        values = [{"k": "-", "image_shape": "x"}.get(option, ",").join(map(str, value))]
    else:
        values = [str(value)]
    # A value that looks like an option has to be joined to its own.
    return [
        word for text in values if text for word in ([f"{flag}={text}"] if text[0] == "-" else [flag, text])
    ]
