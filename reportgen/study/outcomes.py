"""How a method ends: with a result, skipped, or failed."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

import numpy as np

from reportgen.arrays import Ints
from reportgen.methods.method import Fit, Method, Problem, Skip, Trial
from reportgen.methods.mixture import MixtureSearch
from reportgen.methods.scaling import Preparation
from reportgen.study.external import Agreement
from reportgen.tasks.runner import Failure

WarningCode = Literal[
    "degenerate", "k-at-edge", "variance-floor", "not-converged", "tiny-clusters", "mostly-noise"
]

DEGENERATE_SHARE = 0.9
MOSTLY_NOISE_SHARE = 0.5
TINY_CLUSTER_ROWS = 5


@dataclass(frozen=True)
class Scores:
    """What puts one partition above another. Those of the common space compare across methods."""

    agreement: Agreement | None
    common_silhouette: float | None
    modularity: float
    plain_modularity: float
    """In the common space alone. For images, `modularity` is its mean with that among their edges."""


@dataclass(frozen=True, eq=False)
class Result:
    """A method that ran, with its chosen partition scored over all rows."""

    status: ClassVar[str] = "ok"

    method: Method
    fit: Fit
    scale: Preparation
    """The scaling of its input."""
    sizes: Ints
    """Rows in each cluster, over all rows."""
    noise: int
    scores: Scores
    trial_agreements: tuple[Agreement | None, ...]
    """One for each of `fit.trials`."""
    warnings: tuple[WarningCode, ...]
    reruns: dict[int, Scores] = field(default_factory=dict)
    """The chosen setting under the other seeds, by seed."""

    @property
    def id(self) -> str:
        """The method's id."""
        return self.method.id

    @property
    def input(self) -> Preparation | Literal["edges"]:
        """What it was given to cluster."""
        return "edges" if self.method.space.uses_edges else self.scale

    @property
    def k(self) -> int:
        """How many clusters it found."""
        return len(self.sizes)

    @property
    def rows(self) -> int:
        """All rows, noise included."""
        return int(self.sizes.sum()) + self.noise

    @property
    def noise_share(self) -> float:
        """The share of rows in no cluster."""
        return self.noise / self.rows

    @property
    def largest_share(self) -> float:
        """The share of rows in the largest cluster."""
        return int(self.sizes.max(initial=0)) / self.rows

    def at(self, k: int) -> tuple[Trial | None, Agreement | None]:
        """The trial with this K, if there was one, and its agreement with the classes."""
        pairs = zip(self.fit.trials, self.trial_agreements, strict=True)
        return next((pair for pair in pairs if pair[0].candidate.k == k), (None, None))

    @property
    def mixtures(self) -> MixtureSearch | None:
        """The search, if it is a mixture."""
        return self.fit.find(MixtureSearch)


@dataclass(frozen=True)
class Skipped:
    """A method that makes no sense on this data."""

    status: ClassVar[str] = "skipped"

    method: Method
    skip: Skip


@dataclass(frozen=True)
class Failed:
    """A method whose computation ended in an error."""

    status: ClassVar[str] = "failed"

    method: Method
    failure: Failure


Outcome = Result | Skipped | Failed


def is_one_mass(sizes: Ints, noise: int) -> bool:
    """Whether one cluster holds nearly every row."""
    return bool(np.any(sizes >= DEGENERATE_SHARE * (sizes.sum() + noise)))


def is_mostly_noise(sizes: Ints, noise: int) -> bool:
    """Whether most rows are in no cluster."""
    return bool(noise > MOSTLY_NOISE_SHARE * (sizes.sum() + noise))


def find_warnings(
    method: Method, fit: Fit, problem: Problem, sizes: Ints, noise: int
) -> tuple[WarningCode, ...]:
    """What the scores alone would hide."""
    cautions = fit.detail.cautions if fit.detail else ()
    was_searched = method.rule != "itself" and len(problem.ks) > 1
    raised: dict[WarningCode, object] = {
        "degenerate": is_one_mass(sizes, noise),
        "k-at-edge": was_searched and fit.chosen.candidate.k == problem.ks[-1],
        "variance-floor": "variance-floor" in cautions,
        "not-converged": "not-converged" in cautions,
        "tiny-clusters": np.any(sizes < TINY_CLUSTER_ROWS),
        "mostly-noise": is_mostly_noise(sizes, noise),
    }
    return tuple(code for code, is_raised in raised.items() if is_raised)
