"""EM for Gaussian mixtures (Dempster, Laird and Rubin, 1977), with all starts in one array.

The steps, the stopping rule and the results are those of scikit-learn's GaussianMixture.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Floats, Ints
from reportgen.methods.gaussians import VARIANCE_FLOOR, Full, Gaussians

TOLERANCE = 1e-3
MAX_ITERATIONS = 500
# Far below any weight that counts, yet far above the denormal numbers, which are slow.
LOWEST_LOG_WEIGHT = -100.0
# A smaller change waits until it has added up to this. The final parameters count every change.
NEGLIGIBLE_WEIGHT = 1e-8
# From these dimensions on, and while under this share moves, following the changes beats a full product.
INCREMENTAL_DIMS = 40
SPARSE_SHARE = 0.1
CACHED_VALUES = 30_000

Step = Callable[[Floats, Ints], Floats]
"""(responsibilities, the starts they belong to) -> log(weight x density) after one M step."""


@dataclass(frozen=True)
class Mixture:
    """A fitted mixture."""

    responsibilities: Floats
    """(components, rows)"""
    log_likelihood: float
    parameters: int
    iterations: int
    converged: bool
    floored_dims: float
    """In how many directions a row's component has little but VARIANCE_FLOOR for variance, on average."""
    floored_share: float
    """The share of the rows whose component has such a direction."""

    @property
    def aic(self) -> float:
        """Akaike's criterion; lower is better."""
        return -2 * self.log_likelihood + 2 * self.parameters

    @property
    def bic(self) -> float:
        """Schwarz's criterion; lower is better."""
        rows = self.responsibilities.shape[1]
        return -2 * self.log_likelihood + self.parameters * float(np.log(rows))


def fit_mixture(model: Gaussians, starts: Ints, k: int) -> Mixture:
    """The best mixture of k components that EM reaches from the (starts, rows) partitions.

    Raises LinAlgError if a covariance is singular to machine precision.
    """
    responsibilities: Floats = (starts[:, None, :] == np.arange(k)[:, None]).astype(float)
    is_wide = isinstance(model, Full) and model.dims >= INCREMENTAL_DIMS
    step = _incremental_step(model, responsibilities.shape) if is_wide else _plain_step(model)
    running = np.arange(len(starts))
    previous: Floats = np.full(len(starts), -np.inf)
    ends = []
    for iteration in range(1, MAX_ITERATIONS + 1):
        responsibilities, bound = _normalise(step(responsibilities, running))
        converged = np.abs(bound - previous) < TOLERANCE
        done = converged | (iteration == MAX_ITERATIONS)
        previous = bound
        if done.any():
            for at in np.flatnonzero(done):
                ends.append((-bound[at], running[at], iteration, converged[at], responsibilities[at].copy()))
            responsibilities, running, previous = responsibilities[~done], running[~done], bound[~done]
            if done.all():
                break

    _, _, iterations, has_converged, last = min(ends, key=lambda end: end[:2])
    sums = model.sums(last[None])
    final, mean_likelihood = _normalise(model.log_joint(sums))
    is_floored = model.variances(sums) < 2 * VARIANCE_FLOOR
    return Mixture(
        responsibilities=final[0],
        log_likelihood=float(mean_likelihood[0]) * model.rows,
        parameters=model.covariance_parameters(k) + k * model.dims + k - 1,
        iterations=iterations,
        converged=bool(has_converged),
        floored_dims=float(model.dims * (is_floored.mean(axis=-1) * sums[..., 0]).sum() / model.rows),
        floored_share=float((is_floored.any(axis=-1) * sums[..., 0]).sum() / model.rows),
    )


def _plain_step(model: Gaussians) -> Step:
    return lambda responsibilities, _: model.log_joint(model.sums(responsibilities))


def _incremental_step(model: Gaussians, shape: tuple[int, ...]) -> Step:
    """In many dimensions few rows change hands: add only those, and refactor only their components."""
    counted = np.zeros(shape)
    log_joint = np.empty(shape)
    sums = np.zeros((*shape[:2], model.monomials.count))
    is_stale = np.ones(shape[:2], bool)

    def step(responsibilities: Floats, running: Ints) -> Floats:
        change = responsibilities - counted[running]
        has_moved = np.abs(change) > NEGLIGIBLE_WEIGHT
        if has_moved.mean() > SPARSE_SHARE:
            sums[running], counted[running] = model.sums(responsibilities), responsibilities
        else:
            start, component, row = moved = np.nonzero(has_moved)
            ends = running[start] * shape[1] + component, row
            changes = scipy.sparse.csr_array((change[moved], ends), (is_stale.size, model.rows))
            sums[:] += model.monomials.sum(changes).reshape(sums.shape)
            counted[running[start], component, row] = responsibilities[moved]
        is_stale[running] |= has_moved.any(axis=-1)
        if is_stale.any():
            log_joint[is_stale] = model.log_joint(sums[is_stale])
            is_stale[:] = False
        return log_joint[running]

    return step


def _normalise(log_joint: Floats) -> tuple[Floats, Floats]:
    """Bayes' rule, in place: the responsibilities, and each start's mean log-likelihood."""
    bound = np.empty(len(log_joint))
    # As many starts at a time as stay in the processor's cache.
    together = max(1, CACHED_VALUES // log_joint[0].size)
    for at in range(0, len(log_joint), together):
        starts = log_joint[at : at + together]
        peak = starts.max(axis=1, keepdims=True)
        starts -= peak
        np.exp(np.maximum(starts, LOWEST_LOG_WEIGHT, out=starts), out=starts)
        total = starts.sum(axis=1, keepdims=True)
        starts *= 1 / total
        bound[at : at + together] = (np.log(total) + peak).sum(axis=(1, 2))
    return log_joint, bound / log_joint.shape[-1]
