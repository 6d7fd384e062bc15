"""A folder of images, with one subfolder for each class if they are labelled."""

import math
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from reportgen.arrays import Floats, Ints
from reportgen.data import limits, pixels
from reportgen.data.assembly import Reading
from reportgen.data.categories import natural_order
from reportgen.data.grid import tidy
from reportgen.data.matrices import read_images
from reportgen.errors import InputError

_SUFFIXES = frozenset(
    [".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".tiff", ".webp", ".pgm", ".ppm", ".pbm"]
)
_MAX_MEGAPIXELS = 64
_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)


def read_folder(folder: Path, wanted_shape: tuple[int, ...] | None) -> Reading:
    files = sorted(_image_files(folder), key=lambda file: [natural_order(tidy(part)) for part in file.parts])
    if not files:
        raise InputError(
            "the folder holds no images (PNG, JPEG, BMP, GIF, TIFF, WebP); for a table, name its file"
        )
    limits.check_shape(len(files), 1)
    sizes = [_upright_size(folder, file) for file in files]
    usual = Counter(sizes).most_common(1)[0][0]
    size = wanted_shape[:2] if wanted_shape else pixels.shrunk_shape(usual)
    limits.check_shape(len(files), math.prod(size))

    images = np.array([_picture(folder, file, size) for file in files])
    if wanted_shape is None and (images == images[..., :1]).all():
        images = images[..., 0]
    elif wanted_shape is not None and len(wanted_shape) == 2:
        images = images.mean(axis=-1)
    reading = read_images(images, sum(own != size for own in sizes), _classes(files), "class")
    return replace(reading, files=tuple(tidy(file.as_posix()) for file in files))


def _image_files(folder: Path) -> Iterator[Path]:
    """Paths relative to the folder, without the hidden files that macOS and notebooks leave behind."""
    for path in folder.rglob("*"):
        file = path.relative_to(folder)
        hidden = any(part.startswith((".", "__MACOSX")) for part in file.parts)
        if path.suffix.lower() in _SUFFIXES and not hidden and path.is_file():
            yield file


def _classes(files: list[Path]) -> list[str] | None:
    """The subfolder that holds each image, so that train/cat and test/cat are one class."""
    classes = [file.parent.name for file in files]
    if len(set(classes)) == 1:  # As in cat/images and dog/images.
        classes = [file.parts[0] if file.parent.name else "" for file in files]
    return classes if any(classes) else None


@contextmanager
def _opened(folder: Path, file: Path) -> Iterator[Image.Image]:
    too_large = InputError(
        f"image {file.as_posix()!r} is over {_MAX_MEGAPIXELS} megapixels; shrink or remove it"
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(folder / file) as image:
            if image.width * image.height > _MAX_MEGAPIXELS * 2**20:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise InputError(f"image {file.as_posix()!r} is damaged; replace or remove it") from None


def _upright_size(folder: Path, file: Path) -> tuple[int, ...]:
    """(height, width) as the picture is meant to be seen, from its header alone."""
    with _opened(folder, file) as image:
        turned = image.format == "JPEG" and image.getexif().get(_ORIENTATION) in _QUARTER_TURNS
        return image.size if turned else image.size[::-1]


def _picture(folder: Path, file: Path, size: tuple[int, ...]) -> Floats | Ints:
    """(height, width, 3) with values from 0 to 255. What is transparent counts as white."""
    with _opened(folder, file) as image:
        image.draft(
            None, (4 * max(size), 4 * max(size))
        )  # JPEG decodes much faster at a fraction of its size.
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):  # Converting would clip, not scale, 16-bit grey.
            grey = pixels.resized(np.asarray(image), size) / (1 if image.mode == "F" else 257)
            return np.repeat(grey[..., None], 3, axis=-1)
        small = image.convert("RGBA").resize((size[1], size[0]), Image.Resampling.BOX)
    white = Image.new("RGBA", small.size, "white")
    return np.asarray(Image.alpha_composite(white, small).convert("RGB"))
