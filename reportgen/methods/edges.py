"""Images described by the directions of their edges, after Dalal and Triggs (2005).

Pixel by pixel, a shape is far from its own shifted copy. Pooled over a coarse grid, its edges are not.
"""

import numpy as np
import scipy

from reportgen.arrays import Floats
from reportgen.methods.method import Embedding

GRID = 5
DIRECTIONS = 8
MIN_SIDE = 5
WORKING_SIDE = 16


def has_edges(image_shape: tuple[int, ...] | None) -> bool:
    """Whether the rows are images large enough to have edges."""
    return image_shape is not None and min(image_shape[:2]) >= MIN_SIDE


def describe_edges(source: Embedding, image_shape: tuple[int, ...]) -> Embedding:
    """(rows, DIRECTIONS x GRID x GRID): how much edge faces each way near each point of the grid."""
    height, width = image_shape[:2]
    images = source.points.reshape(len(source.points), height, width, -1).mean(axis=-1)
    is_rim = np.pad(np.zeros((height - 2, width - 2), bool), 1, constant_values=True)
    # The background becomes 0, be it dark or light, so that the frame itself is no edge.
    images = (images - np.median(images[:, is_rim])).astype(np.float32)
    images = _enlarging(height) @ images @ _enlarging(width).T

    down, right = (_sobel(images, along, across) for along, across in ((1, 2), (2, 1)))
    strength, angle = np.hypot(down, right), np.arctan2(down, right) * (DIRECTIONS / (2 * np.pi))
    rows, columns = _pooling(images.shape[1]), _pooling(images.shape[2])
    cells = []
    for direction in range(DIRECTIONS):
        away = np.abs(angle - direction)
        share = np.maximum(0, 1 - np.minimum(away, np.abs(DIRECTIONS - away)))
        cells.append((rows @ (strength * share) @ columns.T).reshape(len(images), -1))
    # The root and the unit length make thick and thin strokes alike.
    features = np.sqrt(np.hstack(cells), dtype=float)
    return Embedding(features / np.maximum(np.linalg.norm(features, axis=1, keepdims=True), 1e-12))


def _sobel(images: Floats, along: int, across: int) -> Floats:
    """SciPy's own would also smooth from one image into the next."""
    difference = scipy.ndimage.correlate1d(images, [-1, 0, 1], along)
    gradient: Floats = scipy.ndimage.correlate1d(difference, [1, 2, 1], across)
    return gradient


def _enlarging(length: int) -> Floats:
    """The matrix that stretches one side to WORKING_SIDE or more, and adds a blank margin."""
    zoom = max(WORKING_SIDE / length, 1), 1
    identity = np.eye(length, dtype=np.float32)
    return np.pad(
        scipy.ndimage.zoom(identity, zoom, order=1, grid_mode=True, mode="grid-constant"), ((1, 1), (0, 0))
    )


def _pooling(length: int) -> Floats:
    """(GRID, length): a Gaussian of half a cell about each grid point."""
    positions = (np.arange(length) - 0.5) / (length - 2) * GRID
    weights: Floats = np.exp(-2 * (positions - (np.arange(GRID) + 0.5)[:, None]) ** 2).astype(np.float32)
    return weights
