"""The principal axes of six points, and the shape of an autoencoder."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from reportgen.arrays import Floats
from reportgen.methods.networks import CODE_DIMS
from reportgen.teaching.board import SIX_POINTS, point_names


@dataclass(frozen=True)
class PcaLesson:
    """Variances are divided by n, as everywhere in the report."""

    points: Floats
    names: list[str]
    mean: Floats
    covariance: Floats
    variances: Floats
    axes: Floats
    """One to a row, the longest first."""
    scores: Floats
    share: float
    """Of the variance, on the first axis."""


@dataclass(frozen=True)
class AutoencoderLesson:
    """A network that the study trained."""

    layers: list[int]
    parameters: list[int]
    """The weights and biases between each layer and the next."""


def pca_lesson() -> PcaLesson:
    """Each axis points upwards."""
    mean, covariance = SIX_POINTS.mean(axis=0), np.cov(SIX_POINTS.T, bias=True)
    ascending, vectors = np.linalg.eigh(covariance)
    variances, axes = ascending[::-1], (vectors * np.sign(vectors[1])).T[::-1]
    scores, share = (SIX_POINTS - mean) @ axes.T, float(variances[0] / variances.sum())
    return PcaLesson(SIX_POINTS, point_names(len(scores)), mean, covariance, variances, axes, scores, share)


def autoencoder_lesson(columns: int, hidden: int) -> AutoencoderLesson:
    """For data with this many columns."""
    layers = [columns, hidden, CODE_DIMS, hidden, columns]
    return AutoencoderLesson(layers, [(inputs + 1) * outputs for inputs, outputs in pairwise(layers)])
