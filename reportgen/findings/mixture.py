"""The mixture search: its winners, the sign of the BIC, and how sure the assignments are."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from reportgen.methods.gaussians import COVARIANCES, VARIANCE_FLOOR
from reportgen.methods.method import Trial
from reportgen.methods.mixture import MixtureSearch, Model, Winner
from reportgen.study.external import Agreement
from reportgen.study.outcomes import Result

SURE = 0.99
UNSURE = 0.8
HARD_SHARE = 0.9
# Kass and Raftery (1995): a smaller difference is not worth more than a bare mention.
NEAR_BIC = 2
VALUES_PER_PARAMETER = 10
FLOOR_LOG_DENSITY = float(-0.5 * np.log(2 * np.pi * VARIANCE_FLOOR))
"""What one direction with no variance adds to a row's log-density."""

BicSign = Literal["negative-by-floor", "negative", "floored", "plain"]


@dataclass(frozen=True)
class Pick:
    """The mixture that a criterion picks, with its scores."""

    model: Model
    trial: Trial
    agreement: Agreement | None
    sure_share: float
    unsure_share: float


@dataclass(frozen=True)
class MixtureFindings:
    """What the search over mixtures found."""

    result: Result
    search: MixtureSearch
    best_by_covariance: list[Model]
    by_bic: Pick
    by_aic: Pick
    near: list[Model]
    """The other models whose BIC is as good as the best."""
    bic_sign: BicSign
    floor_effect: float
    """How much the floored variances take off the BIC."""
    floor_decides: bool
    """Without that, a model with no floored variance would win."""
    is_nearly_hard: bool
    is_mostly_sure: bool
    """As large a share of the rows is at least not unsure."""
    thorough: int | None
    """How many models were fitted from every start, unless all were."""
    passed_over: int
    """How many models lacked the rows for some component's covariance."""
    is_overfitted: bool
    aic_is_overfitted: bool
    """The model of the BIC, and that of the AIC, has too many parameters for the data."""

    @property
    def criteria_agree(self) -> bool:
        """Whether AIC and BIC pick the same model."""
        return self.by_bic.model == self.by_aic.model


def read_mixture(result: Result, search: MixtureSearch, columns: int) -> MixtureFindings:
    """Judge one method's search."""
    by_bic = _pick(result, search.by_bic)
    rows = len(result.fit.labels)
    floor_effect = 2 * rows * by_bic.model.floored_dims * FLOOR_LOG_DENSITY
    # A row gives a value in every column, so more parameters than rows need not be too many.
    too_many = max(rows, rows * (search.reduced_to or columns) / VALUES_PER_PARAMETER)
    thorough = sum(not model.is_screened for model in search.models)
    return MixtureFindings(
        result=result,
        search=search,
        best_by_covariance=[
            min(models, key=lambda model: model.bic)
            for covariance in COVARIANCES
            if (models := [model for model in search.compared if model.covariance == covariance])
        ],
        by_bic=by_bic,
        by_aic=_pick(result, search.by_aic),
        near=[
            each
            for each in search.compared
            if each != by_bic.model and each.bic < by_bic.model.bic + NEAR_BIC
        ],
        bic_sign=bic_sign(by_bic.model.bic, floor_effect),
        floor_effect=floor_effect,
        floor_decides=any(
            not model.floored_dims and model.bic < by_bic.model.bic + floor_effect
            for model in search.compared
        ),
        is_nearly_hard=by_bic.sure_share >= HARD_SHARE,
        is_mostly_sure=1 - by_bic.unsure_share >= HARD_SHARE,
        thorough=thorough if thorough < len(search.models) else None,
        passed_over=len(search.models) - len(search.compared),
        is_overfitted=by_bic.model.parameters >= too_many,
        aic_is_overfitted=search.by_aic.model.parameters >= too_many,
    )


def bic_sign(bic: float, floor_effect: float) -> BicSign:
    """The floor is named as the cause only if the BIC would not be negative without it."""
    if bic < 0:
        return "negative-by-floor" if bic + floor_effect >= 0 else "negative"
    return "floored" if floor_effect else "plain"


def _pick(result: Result, winner: Winner) -> Pick:
    model = winner.model
    settings = [(trial.candidate.k, trial.candidate.covariance) for trial in result.fit.trials]
    at = settings.index((model.k, model.covariance))
    shares = float(np.mean(winner.certainty >= SURE)), float(np.mean(winner.certainty < UNSURE))
    return Pick(model, result.fit.trials[at], result.trial_agreements[at], *shares)
