"""One step of EM in one dimension."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats

_VALUES = np.array([1, 2, 3, 5, 7], float)
_FIRST_MEANS = np.array([1, 4], float)
_FOCUS = 1
_GRID = np.linspace(-2, 10, 121)


@dataclass(frozen=True)
class Mixture:
    """Two normal components, and what they make of the values."""

    weights: Floats
    means: Floats
    variances: Floats
    densities: Floats
    responsibilities: Floats
    """These two are (components, values)."""
    log_likelihood: float
    curves: Floats
    """(components, grid): each density times its weight."""


@dataclass(frozen=True)
class EmLesson:
    """A mixture before and after the step."""

    values: Floats
    focus: int
    """The value whose responsibility is worked out in full."""
    grid: Floats
    before: Mixture
    counts: Floats
    sums: Floats
    """Of each component: its responsibilities added up, and the values weighted by them."""
    after: Mixture


def em_lesson() -> EmLesson:
    """The weights start equal, so that they cancel in the first E step."""
    before = _mixture(np.full(2, 0.5), _FIRST_MEANS, np.ones(2))
    counts, sums = before.responsibilities.sum(axis=1), before.responsibilities @ _VALUES
    means = sums / counts
    variances = (before.responsibilities * (_VALUES - means[:, None]) ** 2).sum(axis=1) / counts
    after = _mixture(counts / len(_VALUES), means, variances)
    return EmLesson(_VALUES, _FOCUS, _GRID, before, counts, sums, after)


def _mixture(weights: Floats, means: Floats, variances: Floats) -> Mixture:
    densities = normal_density(_VALUES, means[:, None], variances[:, None])
    joint = weights[:, None] * densities
    total = joint.sum(axis=0)
    curves = weights[:, None] * normal_density(_GRID, means[:, None], variances[:, None])
    return Mixture(weights, means, variances, densities, joint / total, float(np.log(total).sum()), curves)


def normal_density(x: Floats, mean: Floats, variance: Floats) -> Floats:
    """In one dimension."""
    density: Floats = np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    return density
