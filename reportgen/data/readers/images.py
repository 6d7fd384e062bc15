"""A folder of images, with one subfolder for each class if they are labelled."""

import math
import os
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from reportgen.arrays import Floats, Ints
from reportgen.data import limits, people
from reportgen.data.decisions import Note
from reportgen.data.readers import pixels
from reportgen.data.readers.arrays import read_images
from reportgen.data.readers.cells import Sheet, tidy
from reportgen.data.readers.text import decoded
from reportgen.data.vocabulary import natural_order
from reportgen.errors import InputError

_FORMATS = ("PNG", "JPEG", "MPO", "BMP", "GIF", "TIFF", "WEBP", "AVIF", "PPM", "JPEG2000")
_IPHONE_SUFFIXES = (".heic", ".heif")
_MAX_MEGAPIXELS = 64
_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)


def read_folder(folder: Path, wanted_shape: tuple[int, ...] | None, shows_people: bool) -> Sheet:
    """Every picture below the folder, upright and at one size."""
    everything = sorted(
        _visible_files(folder), key=lambda file: [natural_order(_text(part)) for part in file.parts]
    )
    formats = Image.registered_extensions()
    files = [file for file in everything if formats.get(file.suffix.lower()) in _FORMATS]
    for file in everything:
        if file.suffix.lower() in _IPHONE_SUFFIXES:
            raise InputError(f"{_text(file)!r} is a HEIC picture, which is not read; convert these to JPEG")
    if not files:
        raise InputError(
            "the folder holds no images (PNG, JPEG, BMP, GIF, TIFF, WebP, AVIF); for a table, name its file"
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
    classes = _classes(files)
    notes = [Note("skipped-files", len(everything) - len(files))]
    if classes and not shows_people and people.are_names(set(classes) - {""}):
        numbers = {name: number for number, name in enumerate(dict.fromkeys(filter(None, classes)), start=1)}
        classes = [name and f"class {numbers[name]}" for name in classes]
        notes.append(Note("neutral-names", len(numbers)))
    resized = sum(own != size for own in sizes)
    sheet = read_images(images, resized, np.array(classes) if classes else None, "class")
    return replace(sheet, notes=(*sheet.notes, *notes), files=tuple(map(_text, files)))


def _visible_files(folder: Path) -> Iterator[Path]:
    """Paths relative to the folder, without the hidden files that macOS and notebooks leave behind."""
    for path in folder.rglob("*"):
        file = path.relative_to(folder)
        if path.is_file() and not any(part.startswith((".", "__MACOSX")) for part in file.parts):
            yield file


def _text(path: Path | str) -> str:
    return tidy(decoded(os.fsencode(Path(path).as_posix())))


def _classes(files: list[Path]) -> list[str] | None:
    """The subfolder that holds each image, so that train/cat and test/cat are one class."""
    classes = [file.parent.name for file in files]
    if len(set(classes)) == 1:  # As in cat/images and dog/images.
        classes = [file.parts[0] if file.parent.name else "" for file in files]
    return [name and _text(name) for name in classes] if any(classes) else None


@contextmanager
def _opened(folder: Path, file: Path) -> Iterator[Image.Image]:
    too_large = InputError(f"image {_text(file)!r} is over {_MAX_MEGAPIXELS} megapixels; shrink or remove it")
    try:
        # Given a path, Pillow maps a TIFF into memory and garbles one that has to be turned.
        with (
            warnings.catch_warnings(action="ignore"),
            (folder / file).open("rb") as stream,
            Image.open(stream) as image,
        ):
            if image.width * image.height > _MAX_MEGAPIXELS * 2**20:
                raise too_large
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise InputError(f"image {_text(file)!r} is damaged; replace or remove it") from None


def _upright_size(folder: Path, file: Path) -> tuple[int, ...]:
    """(height, width) as the picture is meant to be seen."""
    with _opened(folder, file) as image:
        # Pillow turns a TIFF by itself.
        turned = image.format != "TIFF" and image.getexif().get(_ORIENTATION) in _QUARTER_TURNS
        return image.size if turned else image.size[::-1]


def _picture(folder: Path, file: Path, size: tuple[int, ...]) -> Floats | Ints:
    """(height, width, 3) with values from 0 to 255. What is transparent counts as white."""
    with _opened(folder, file) as image:
        # JPEG decodes much faster at a fraction of its size.
        image.draft(None, (4 * max(size), 4 * max(size)))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith(("I", "F")):  # Converting would clip, not scale, 16-bit grey.
            grey = pixels.resized(np.asarray(image), size) / (1 if image.mode == "F" else 257)
            return np.repeat(grey[..., None], 3, axis=-1)
        small = image.convert("RGBA").resize((size[1], size[0]), Image.Resampling.BOX)
    white = Image.new("RGBA", small.size, "white")
    return np.asarray(Image.alpha_composite(white, small).convert("RGB"))
