"""The table of monomials behind EM, and the two products taken with it."""

from functools import cached_property
from typing import Any

import numpy as np
import scipy

from reportgen.arrays import Floats

# A monomial that is non-zero in at most this share of rows is cheaper to multiply as a sparse row.
RARE_SHARE = 0.08


class Monomials:
    """(monomials, rows). With pixels, counts or indicators, a large part of them is nearly always zero."""

    def __init__(self, table: Floats) -> None:
        self.count = len(table)
        is_rare = np.count_nonzero(table, axis=1) <= RARE_SHARE * table.shape[1]
        self.common_at, self.rare_at = np.flatnonzero(~is_rare), np.flatnonzero(is_rare)
        self.common = table[self.common_at]
        self.rare = scipy.sparse.csr_array(table[self.rare_at]) if is_rare.any() else None

    @cached_property
    def by_row(self) -> Floats:
        """A sparse product reads whole rows, so it wants each in one piece."""
        return np.ascontiguousarray(self.common.T)

    def sum(self, weights: Any) -> Floats:
        """(components, rows) weights, dense or sparse -> (components, monomials) weighted sums."""
        common: Floats = weights @ (self.by_row if scipy.sparse.issparse(weights) else self.common.T)
        if self.rare is None:
            return common
        sums = np.empty((len(common), self.count))
        sums[:, self.common_at] = common
        rare = weights @ self.rare.T
        sums[:, self.rare_at] = rare.toarray() if scipy.sparse.issparse(rare) else rare
        return sums

    def evaluate(self, coefficients: Floats) -> Floats:
        """(components, monomials) -> (components, rows): each polynomial at each row."""
        if self.rare is None:
            return coefficients @ self.common
        values = coefficients.take(self.common_at, axis=1) @ self.common
        values += coefficients.take(self.rare_at, axis=1) @ self.rare
        return values
