"""The size at which pictures are clustered, and the names of their pixels."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reportgen.arrays import Floats

MAX_PIXELS = 32 * 32


def shrunk_shape(shape: tuple[int, ...]) -> tuple[int, ...]:
    """The largest shape of about these proportions that has at most MAX_PIXELS."""
    height, width, *colours = shape
    if height * width <= MAX_PIXELS:
        return shape
    new_height = min(max(1, math.isqrt(MAX_PIXELS * height // width)), MAX_PIXELS)
    new_width = min(max(1, round(new_height * width / height)), MAX_PIXELS // new_height)
    return (new_height, new_width, *colours)


def resized(image: NDArray[Any], shape: tuple[int, ...]) -> Floats:
    """An image at another size, each new pixel the mean of those that it covers."""
    from PIL import Image

    planes = np.moveaxis(np.atleast_3d(image).astype(np.float32), -1, 0)
    small = [Image.fromarray(plane).resize((shape[1], shape[0]), Image.Resampling.BOX) for plane in planes]
    return np.stack([np.asarray(plane) for plane in small], axis=-1).reshape(shape)


def names(shape: tuple[int, ...]) -> list[str]:
    """A column name for each pixel, and each of its colours."""
    suffixes = ("_r", "_g", "_b") if len(shape) == 3 else ("",)
    return [f"pixel_{row}_{column}{suffix}" for row, column in np.ndindex(shape[:2]) for suffix in suffixes]
