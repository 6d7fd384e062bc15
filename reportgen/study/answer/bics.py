"""The BIC in the table by K. The pool's mixtures have two starts each, and often end in local optima."""

from collections.abc import Sequence

import numpy as np

from reportgen.arrays import Floats
from reportgen.methods.mixture import Model, search_mixtures
from reportgen.study.answer.choice import Choice
from reportgen.study.answer.cleaning import Prepared
from reportgen.study.answer.pool import MIXTURE_DIMS, components


def _is_modelled_whole(points: Floats) -> bool:
    """Whether the pool's mixtures saw every direction of these points, so that BICs on them compare."""
    return points.shape[1] <= MIXTURE_DIMS and components(points, MIXTURE_DIMS).shape == points.shape


def mixtures(prepared: Prepared, known: Sequence[Model], ks: range, seed: int) -> list[Model]:
    """The `known` models and those at the rest of `ks`. Empty if the pool saw fewer directions."""
    points = prepared.points
    if not ((known or ks) and _is_modelled_whole(points)):
        return []
    wanted = set(ks) - {model.k for model in known}
    distinct = len(np.unique(points, axis=0))
    # One component needs the simpler covariances too, or noise would be divided for the sake of those.
    return [*known, *search_mixtures(points, [1, *(k for k in sorted(wanted) if k <= distinct)], seed)]


def lowest_bics(choice: Choice, models: Sequence[Model], rows: int) -> dict[int, tuple[float, str]]:
    """By K, with its covariance: of the pool's mixtures and these. Empty if the pool has too few."""
    bics = dict(choice.best_bics)
    for model in models if bics else ():
        if model.parameters < rows and not model.collapse:
            own = model.bic, model.covariance
            bics[model.k] = min(own, bics.get(model.k, own))
    return bics
