"""Rows as the images they are, in a grid. One mosaic draws far faster than an axes for each."""

import math
import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from rich.cells import cell_len

from reportgen.arrays import Floats
from reportgen.plots.theme import WIDTH

MAX_COLUMNS = 11
MAX_HEIGHT = 8.0
PICTURE_INCHES = 0.5
LINE_INCHES = 0.125
CHARACTERS_PER_INCH = 18
DOTS_PER_PICTURE = 96
DOTS_PER_INCH = DOTS_PER_PICTURE / PICTURE_INCHES


def picture_grid(
    pictures: Sequence[Floats],
    captions: Sequence[str],
    shape: tuple[int, ...],
    value_range: tuple[float, float],
    columns: int | None = None,
    ink_is_high: bool = True,
) -> Figure:
    """Pictures with their captions, row by row. With `ink_is_high`, large grey values print dark."""
    columns = columns or math.ceil(len(pictures) / math.ceil(len(pictures) / MAX_COLUMNS))
    rows = math.ceil(len(pictures) / columns)
    cell_inches = min(WIDTH / columns, 1.1)
    wrapped = [_wrapped(caption, cell_inches) for caption in captions]
    caption_inches = LINE_INCHES * max(len(lines) for lines in wrapped) + 0.14

    # Whole dots to a pixel keep its edges sharp.
    zoom = max(1, DOTS_PER_PICTURE // max(shape[:2]))
    height, width = zoom * shape[0], zoom * shape[1]
    step_x = max(round(cell_inches * DOTS_PER_INCH), width + 4)
    step_y = height + round(caption_inches * DOTS_PER_INCH)
    mosaic = np.full((rows * step_y + 2, columns * step_x, 3), 255, np.uint8)
    shrink = min(1.0, MAX_HEIGHT * DOTS_PER_INCH / len(mosaic), WIDTH * DOTS_PER_INCH / mosaic.shape[1])
    figure = Figure(figsize=tuple(np.array(mosaic.shape[1::-1]) * shrink / DOTS_PER_INCH))
    axes = figure.add_axes((0, 0, 1, 1))
    low, high = value_range
    for at, (pixels, lines) in enumerate(zip(pictures, wrapped, strict=True)):
        top, left = at // columns * step_y + 2, at % columns * step_x + (step_x - width) // 2
        tone = np.clip((pixels.reshape(*shape[:2], -1) - low) / (high - low), 0, 1)
        if ink_is_high and len(shape) == 2:
            tone = 1 - tone
        mosaic[top - 1 : top + height + 1, left - 1 : left + width + 1] = 185
        mosaic[top : top + height, left : left + width] = (255 * tone).repeat(zoom, 0).repeat(zoom, 1)
        axes.text(
            left + width / 2, top + height + 8, "\n".join(lines), ha="center", va="top", size=7 * shrink
        )
    axes.imshow(mosaic, interpolation="none", aspect="auto")
    axes.set_axis_off()
    return figure


def _wrapped(caption: str, inches: float) -> list[str]:
    return [
        piece
        for line in filter(None, caption.splitlines())
        for piece in textwrap.wrap(
            line, max(1, int(inches * CHARACTERS_PER_INCH * len(line) / (cell_len(line) or 1)))
        )
    ]
