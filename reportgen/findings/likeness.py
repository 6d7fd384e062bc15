"""How one partition of the rows stands to another."""

from dataclasses import dataclass

import numpy as np
import scipy

from reportgen.arrays import Ints
from reportgen.findings.grades import Match, Order, match
from reportgen.study.external import cross_count
from reportgen.study.outcomes import TINY_CLUSTER_ROWS

# A cluster lies within one of another partition when that one holds this share of it.
WITHIN_SHARE = 0.8
FEW_MOVED = 0.1


@dataclass(frozen=True)
class Nesting:
    """A cluster of one partition, and the several of another that lie within it."""

    whole: int
    parts: list[int]
    is_exact: bool
    """The parts make up the whole, row for row."""


@dataclass(frozen=True)
class Regrouping:
    """How one partition turns into another."""

    moved_rows: Ints
    """Those left over by the best pairing of their clusters; noise pairs only with noise."""
    moved_share: float
    pairs: dict[int, int]
    """That pairing: for a cluster of the second, its match in the first."""
    merged: Nesting | None
    divided: Nesting | None
    nested_share: float
    """Of the rows: in the finer partition, they go with most of their cluster into one of the coarser."""

    @property
    def moved(self) -> int:
        """How many rows change cluster."""
        return len(self.moved_rows)


@dataclass(frozen=True)
class Likeness:
    """How a partition stands to another."""

    similarity: float
    k: Order
    regrouping: Regrouping

    @property
    def match(self) -> Match:
        """By the ARI, though in a small table a row or two pull that down further than a reader would."""
        by_ari = match(self.similarity)
        is_mostly_kept = self.k == "same" and self.regrouping.moved_share <= FEW_MOVED
        return "close" if by_ari == "substantial" and is_mostly_kept else by_ari

    @property
    def is_alike(self) -> bool:
        """Whether their clusters have the same traits, which then need not be told twice."""
        return (self.k == "same" or self.regrouping.moved < TINY_CLUSTER_ROWS) and self.match == "close"


def find_regrouping(before: Ints, after: Ints) -> Regrouping:
    """Both arguments hold a cluster for every row."""
    counts = cross_count(before + 1, after + 1, int(before.max()) + 2, int(after.max()) + 2)
    are_paired = np.zeros(counts.shape, bool)
    are_paired[0, 0] = True
    firsts, seconds = scipy.optimize.linear_sum_assignment(counts[1:, 1:], maximize=True)
    are_paired[firsts + 1, seconds + 1] = True
    pairs = dict(zip(seconds.tolist(), firsts.tolist(), strict=True))
    moved = np.flatnonzero(~are_paired[before + 1, after + 1])
    nested = float(counts.max(axis=0 if after.max() > before.max() else 1).sum() / len(before))
    return Regrouping(moved, len(moved) / len(before), pairs, _nesting(counts), _nesting(counts.T), nested)


def _nesting(counts: Ints) -> Nesting | None:
    """The largest column that several rows lie within, tiny ones aside. Row 0 and column 0 are noise."""
    sizes = counts[1:].sum(axis=1, keepdims=True)
    is_within = (counts[1:, 1:] >= WITHIN_SHARE * sizes) & (sizes >= TINY_CLUSTER_ROWS)
    wholes = np.flatnonzero(is_within.sum(axis=0) > 1)
    if not len(wholes):
        return None
    whole = int(wholes[counts.sum(axis=0)[wholes + 1].argmax()])
    parts = np.flatnonzero(is_within[:, whole])
    is_exact = sizes[parts].sum() == counts[parts + 1, whole + 1].sum() == counts[:, whole + 1].sum()
    return Nesting(whole, parts.tolist(), bool(is_exact))
