"""The rule that picks one candidate.

1. Score each by how much of the table it explains, and what it costs to state (`scores`).
2. Add its agreement with the others and the evenness of its sizes, and take the highest mark (`marks`).
3. But follow the data's own borders where it has them (`borders`).
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.study.answer.borders import parted_by_gaps, parted_by_valleys
from reportgen.study.answer.cleaning import Cleaned, Prepared
from reportgen.study.answer.marks import fit_shares, marks
from reportgen.study.answer.pool import Offer
from reportgen.study.answer.scores import score_offers
from reportgen.study.external import cross_count

ONE_MASS_SHARE = 0.95
# Another K is an alternative if it has this share of the best fit, and this share of the rows nest.
ALTERNATIVE_FIT = 0.75
NESTED_SHARE = 0.9
# Beside 12 clusters, 13 are no other level of detail.
LEVEL_RATIO = 1.25

Basis = Literal["score", "confirmed", "valleys", "gaps", "contest"]


@dataclass(frozen=True)
class Choice:
    """The chosen candidate, and what it was chosen over."""

    chosen: Offer
    rivals: list[Offer]
    """A coarser and a finer candidate that nest with it and fit nearly as well, where there are such."""
    best_nested: dict[int, Offer]
    """At each K, the candidate with the highest mark among those that nest with the choice."""
    basis: Basis
    candidates: int
    best_scores: dict[int, float]
    """The highest mark at each K."""
    best_bics: dict[int, tuple[float, str]]
    """The lowest BIC of a mixture at each K and its covariance, under the chosen preparation."""
    pays: bool = True
    """Some candidate explains more than it costs to state."""
    is_categorical: bool = False
    methods: tuple[str, ...] = ()
    """Those that offered a candidate."""
    bordered: tuple[Offer, ...] = ()
    """The candidates whose clusters are all parted by gaps or by valleys."""

    def alternatives(self, picked_ks: Iterable[int]) -> list[Offer]:
        """A coarser level, a finer one, or both: the rivals, or else at a K that textbook indices pick."""
        picked = [self.best_nested[k] for k, _ in Counter(picked_ks).most_common() if k in self.best_nested]
        return self.rivals or _first_on_each_side(self.chosen, picked)


def choose(cleaned: Cleaned, spaces: list[Prepared], pools: list[list[Offer]]) -> Choice | None:
    """None if no candidate has two clusters. The last of `spaces` should be the least skewed."""
    everything = [offer for pool in pools for offer in pool if offer.k > 1]
    # Single linkage finds gaps or nothing, and one mass with a few strays is no grouping.
    offers = [
        each for each in everything if each.method != "single" and np.mean(each.labels == 0) < ONE_MASS_SHARE
    ]
    offers = offers or everything
    if not offers:
        return None
    scores = score_offers(cleaned, spaces[-1], offers)
    fit = fit_shares(scores.gains)
    totals = marks(offers, fit, scores.efficiency)
    order = np.argsort(-totals.round(9), kind="stable")
    chosen = offers[order[0]]
    pays = any(gain.max() > 0 for gain in scores.gains)
    rivals = [offers[at] for at in order if pays and fit[at] > ALTERNATIVE_FIT]

    basis: Basis = "score"
    gaps = valleys = None
    if not cleaned.is_categorical:
        valleys = parted_by_valleys(cleaned, spaces, offers)
        gaps, is_bent = parted_by_gaps(cleaned, spaces, everything)
        if gaps and is_bent:
            chosen, basis, rivals = gaps, "gaps", []
        elif valleys and valleys.k >= chosen.k:
            basis = "confirmed" if valleys.k == chosen.k else "valleys"
            chosen, rivals = valleys, [each for each in (gaps, *rivals) if each and each.k < valleys.k]
        else:
            rivals = [each for each in (gaps, valleys, *rivals) if each]

    # Many candidates are one partition. The pools come plainest first, and the plainest is the one to teach.
    chosen = next(each for each in (*offers, chosen) if np.array_equal(each.labels, chosen.labels))
    if basis == "confirmed" and chosen is offers[order[0]]:
        basis = "score"

    best_scores = {offers[at].k: float(totals[at]) for at in order[::-1]}
    # On categories a normal distribution can shrink to a point, which makes its BIC meaningless.
    best_bics = (
        {}
        if cleaned.is_categorical
        else _best_bics([each for pool in pools for each in pool if each.preparation == chosen.preparation])
    )
    return Choice(
        chosen,
        _first_on_each_side(chosen, [each for each in rivals if _is_another_level(chosen, each)]),
        {offers[at].k: offers[at] for at in order[::-1] if _is_another_level(chosen, offers[at])},
        basis,
        len(everything),
        best_scores,
        best_bics,
        pays,
        cleaned.is_categorical,
        tuple(dict.fromkeys(each.method for each in everything)),
        tuple(filter(None, (gaps, valleys))),
    )


def _best_bics(offers: list[Offer]) -> dict[int, tuple[float, str]]:
    """Empty unless there are two to compare."""
    mixtures = (
        (each.bic, each.covariance, each.k) for each in offers if each.bic is not None and each.covariance
    )
    best = {k: (bic, covariance) for bic, covariance, k in sorted(mixtures, reverse=True)}
    return best if len(best) > 1 else {}


def _is_another_level(chosen: Offer, other: Offer) -> bool:
    """Whether one of the two is the other, divided further."""
    coarse, fine = sorted((chosen, other), key=lambda offer: offer.k)
    if fine.k < LEVEL_RATIO * coarse.k:
        return False
    nested = cross_count(fine.labels, coarse.labels, fine.k, coarse.k).max(axis=1).sum()
    return bool(nested >= NESTED_SHARE * len(chosen.labels))


def _first_on_each_side(chosen: Offer, levels: list[Offer]) -> list[Offer]:
    by_side = {each.k > chosen.k: each for each in reversed(levels)}
    return [by_side[is_finer] for is_finer in sorted(by_side)]
