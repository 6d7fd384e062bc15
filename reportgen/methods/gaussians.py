"""The four covariance structures of a Gaussian mixture.

A Gaussian's log-density is linear in the monomials 1, x and xx'. With those laid out once, the M step is
one matrix product (responsibilities x monomials) and the E step another (coefficients x monomials).
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
import scipy

from reportgen.arrays import Floats
from reportgen.methods.monomials import Monomials

VARIANCE_FLOOR = 1e-6
EMPTY_MASS = 10 * np.finfo(float).eps


class Gaussians(ABC):
    """One covariance structure on one set of points. `sums` is (..., components, monomials)."""

    def __init__(self, points: Floats) -> None:
        # Centring changes no likelihood and keeps the second moments accurate. The median, unlike the
        # mean, also turns a column's usual value into an exact zero.
        self.centred = np.ascontiguousarray((points - np.median(points, axis=0)).T)
        self.rows, self.dims = len(points), len(self.centred)
        self.monomials = Monomials(np.vstack([np.ones(self.rows), self.centred, *self.squares()]))

    @abstractmethod
    def squares(self) -> list[Floats]:
        """The second-order monomials one to a row."""

    @abstractmethod
    def covariance_parameters(self, k: int) -> int:
        """How many numbers the covariances of k components take."""

    @abstractmethod
    def variances(self, sums: Floats) -> Floats:
        """The variances along the principal axes."""

    @abstractmethod
    def deviance(self, sums: Floats) -> Floats:
        """log|covariance| + squared Mahalanobis distance, as coefficients of the monomials."""

    @abstractmethod
    def rows_needed(self) -> int:
        """With fewer, a component's covariance is singular whatever the rows are."""

    def sums(self, responsibilities: Floats) -> Floats:
        """Each component's weighted sums of the monomials."""
        return _stacked(self.monomials.sum, responsibilities)

    def log_joint(self, sums: Floats) -> Floats:
        """log(weight x density) of every row, under the parameters that the sums give."""
        coefficients = -0.5 * self.deviance(sums)
        weights = (sums[..., 0] + EMPTY_MASS) / self.rows
        coefficients[..., 0] += np.log(weights) - 0.5 * self.dims * np.log(2 * np.pi)
        return _stacked(self.monomials.evaluate, coefficients)

    def moments(self, sums: Floats) -> tuple[Floats, Floats]:
        """Each component's mean, and its means of the second-order monomials."""
        moments = sums[..., 1:] / (sums[..., :1] + EMPTY_MASS)
        return moments[..., : self.dims], moments[..., self.dims :]


class Diagonal(Gaussians):
    """Each component has its own variance along each axis."""

    def squares(self) -> list[Floats]:
        return [self.centred**2]

    def covariance_parameters(self, k: int) -> int:
        return k * self.dims

    def rows_needed(self) -> int:
        return 2

    def variances(self, sums: Floats) -> Floats:
        means, squares = self.moments(sums)
        return np.maximum(squares - means**2, 0) + VARIANCE_FLOOR

    def deviance(self, sums: Floats) -> Floats:
        means, _ = self.moments(sums)
        variances = self.variances(sums)
        constant = (np.log(variances) + means**2 / variances).sum(axis=-1, keepdims=True)
        return np.concatenate([constant, -2 * means / variances, 1 / variances], axis=-1)


class Spherical(Diagonal):
    """Each component has one variance."""

    def squares(self) -> list[Floats]:
        return [(self.centred**2).sum(axis=0)]

    def covariance_parameters(self, k: int) -> int:
        return k

    def variances(self, sums: Floats) -> Floats:
        means, norms = self.moments(sums)
        total: Floats = norms - (means**2).sum(axis=-1, keepdims=True)
        return np.maximum(total / self.dims, 0.0) + VARIANCE_FLOOR


class Tied(Gaussians):
    """The quadratic term is the same for all components, so it moves no responsibility.

    Each row is given that term's mean over the rows, which leaves the total likelihood exact.
    """

    def __init__(self, points: Floats) -> None:
        super().__init__(points)
        self.scatter = self.centred @ self.centred.T / self.rows

    def squares(self) -> list[Floats]:
        return []

    def covariance_parameters(self, k: int) -> int:
        return self.dims * (self.dims + 1) // 2

    def rows_needed(self) -> int:
        return 1

    def covariance(self, sums: Floats) -> Floats:
        between = sums[..., 1:].mT @ self.moments(sums)[0] / self.rows
        within: Floats = self.scatter - between + VARIANCE_FLOOR * np.eye(self.dims)
        return within

    def variances(self, sums: Floats) -> Floats:
        return np.linalg.eigvalsh(self.covariance(sums))

    def deviance(self, sums: Floats) -> Floats:
        means, _ = self.moments(sums)
        precision = self.covariance(sums)
        log_determinant = _invert(precision)
        precision = np.triu(precision) + np.triu(precision, 1).mT
        pulls = means @ precision
        shared = log_determinant + (precision * self.scatter).sum(axis=(-2, -1))
        constant = shared[..., None] + (pulls * means).sum(axis=-1)
        return np.concatenate([constant[..., None], -2 * pulls], axis=-1)


class Full(Gaussians):
    """With z = (1, x) and M = E[zz'], z'inv(M)z is 1 + the squared Mahalanobis distance.

    And |M| = |covariance|. The monomials are the upper triangle of zz', so one inverse
    gives all their coefficients.
    """

    def __init__(self, points: Floats) -> None:
        super().__init__(points)
        side = self.dims + 1
        row, column = np.triu_indices(side)
        self.packing = row * side + column
        self.unpacking = np.empty((side, side), int)
        self.unpacking[row, column] = self.unpacking[column, row] = range(len(row))
        self.multiplicity = np.where(row == column, 1.0, 2.0)

    def squares(self) -> list[Floats]:
        return [column * self.centred[at:] for at, column in enumerate(self.centred)]

    def covariance_parameters(self, k: int) -> int:
        return k * self.dims * (self.dims + 1) // 2

    def rows_needed(self) -> int:
        return self.dims + 1

    def moment_matrices(self, sums: Floats) -> Floats:
        packed: Floats = sums / (sums[..., :1] + EMPTY_MASS)
        packed[..., self.unpacking.diagonal()] += VARIANCE_FLOOR
        packed[..., 0] = 1
        return packed.take(self.unpacking, axis=-1)

    def variances(self, sums: Floats) -> Floats:
        matrices = self.moment_matrices(sums)
        return np.linalg.eigvalsh(matrices[..., 1:, 1:] - matrices[..., 1:, :1] * matrices[..., :1, 1:])

    def deviance(self, sums: Floats) -> Floats:
        matrices = self.moment_matrices(sums)
        log_determinant = _invert(matrices)
        coefficients: Floats = matrices.reshape(*sums.shape[:-1], -1).take(self.packing, axis=-1)
        coefficients *= self.multiplicity
        coefficients[..., 0] += log_determinant - 1
        return coefficients


COVARIANCES: dict[str, type[Gaussians]] = {
    "spherical": Spherical,
    "diag": Diagonal,
    "tied": Tied,
    "full": Full,
}


def _stacked(product: Callable[[Floats], Floats], stack: Floats) -> Floats:
    """One large product over all starts instead of a small one for each."""
    return product(stack.reshape(-1, stack.shape[-1])).reshape(*stack.shape[:-1], -1)


def _invert(matrices: Floats) -> Floats:
    """Overwrite the upper triangles with those of the inverses, and return the log-determinants."""
    lapack = scipy.linalg.lapack
    # Transposed, each matrix is in Fortran order and LAPACK works on it in place.
    views = list(matrices.reshape(-1, *matrices.shape[-2:]).mT)
    if any(lapack.dpotrf(view, True, False, True)[1] for view in views):
        raise np.linalg.LinAlgError("a covariance matrix is singular to machine precision")
    log_determinant: Floats = 2 * np.log(np.diagonal(matrices, axis1=-2, axis2=-1)).sum(axis=-1)
    for view in views:
        lapack.dpotri(view, True, True)
    return log_determinant
