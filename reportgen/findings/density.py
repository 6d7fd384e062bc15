"""Whether the density methods found anything, and if not, in which way they failed."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.arrays import NOISE, Ints
from reportgen.findings.grades import Match, follows_classes, match
from reportgen.methods.density import Density
from reportgen.study.outcomes import DEGENERATE_SHARE, MOSTLY_NOISE_SHARE, Result

Verdict = Literal["all-noise", "one-mass", "mostly-noise", "one-cluster", "separated"]


@dataclass(frozen=True)
class Spread:
    """How a density method's rows fall into clusters and noise."""

    verdict: Verdict
    clusters: int
    largest: int
    noise_share: float


@dataclass(frozen=True)
class RadiusFindings:
    """DBSCAN's point types, over the fitted rows."""

    density: Density
    core: int
    border: int
    noise: int
    core_share: float
    tighter: Spread | None
    """What the median k-distance gives, where the knee gave one mass and the median is smaller."""


@dataclass(frozen=True)
class DensityFindings:
    """What one density method found."""

    result: Result
    spread: Spread
    match: Match | None
    radius: RadiusFindings | None

    @property
    def fails_to_divide(self) -> bool:
        """Nearly all rows are one mass, and not because the classes are so."""
        return self.spread.verdict == "one-mass" and not follows_classes(self.match)


def read_density(result: Result) -> DensityFindings:
    """Point types are counted only where the method has a radius."""
    agreement = result.scores.agreement
    found = spread(result.sizes, result.noise)
    radius = None
    if density := result.fit.find(Density):
        labels, tighter = result.fit.labels, np.bincount(density.tighter_labels + 1)
        noise = int((labels == NOISE).sum())
        shows_tighter = found.verdict == "one-mass" and round(density.tighter_radius, 2) < round(
            density.radius, 2
        )
        radius = RadiusFindings(
            density=density,
            core=density.core_points,
            border=len(labels) - density.core_points - noise,
            noise=noise,
            core_share=density.core_points / len(labels),
            tighter=spread(tighter[1:], int(tighter[0])) if shows_tighter else None,
        )
    return DensityFindings(result, found, match(agreement.ari) if agreement else None, radius)


def spread(sizes: Ints, noise: int) -> Spread:
    """Grade how the rows fall into clusters and noise."""
    rows, largest = int(sizes.sum()) + noise, int(sizes.max(initial=0))
    verdict: Verdict
    if not largest:
        verdict = "all-noise"
    elif largest >= DEGENERATE_SHARE * rows:
        verdict = "one-mass"
    elif noise > MOSTLY_NOISE_SHARE * rows:
        verdict = "mostly-noise"
    else:
        verdict = "one-cluster" if len(sizes) == 1 else "separated"
    return Spread(verdict, len(sizes), largest, noise / rows)
