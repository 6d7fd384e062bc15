"""The chapter on how much the results owe to choices that could have gone otherwise."""

from dataclasses import dataclass

import numpy as np

from reportgen.findings.collect import Findings
from reportgen.findings.comparison import Standing, Swing, has_ranks
from reportgen.findings.grades import NEXT_TO_NOTHING, printed
from reportgen.findings.sensitivity import ScalingControl, SensitivityFindings
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication

_DOMINANT_SHARE = 0.75
_SLIGHT_WSS_SHARE = 0.005


@dataclass(frozen=True)
class SensitivityView:
    """The seeds, and each varied factor."""

    found: SensitivityFindings
    seeded: list[Standing]
    swing: Swing | None
    has_blind_scores: bool
    """Some seeded method scores 0 as printed, and would under any partition like its own."""
    varies_settings: bool
    scales: list[str | float]
    """The columns of the scalings' table. One that holds each partition against itself is left out."""
    widest: tuple[int, float] | None
    """The feature that has most of the unscaled variance, and its share."""
    scaling_control: ScalingControl | None
    """Only if the scaling explains the autoencoder's lead."""
    gains: int
    losses: int
    """How many methods score higher, and lower, when told the number of classes."""
    tells_starts: bool
    starts_differ: bool
    starts_hardly_differ: bool
    never_told: list[Result]
    """Methods that have no fit at that number."""


def _scales(varied: SensitivityFindings) -> list[str | float]:
    variations = varied.study.of("scaling")
    return list(dict.fromkeys(each.value for each in variations if each.agreement or not each.is_usual))


def _widest(study: Publication) -> tuple[int, float] | None:
    variances = np.array([feature.std * feature.weight for feature in study.data.features]) ** 2
    share = float(variances.max() / variances.sum())
    return (int(variances.argmax()), share) if share > _DOMINANT_SHARE and len(variances) > 2 else None


def sensitivity_view(study: Publication, found: Findings) -> SensitivityView | None:
    """None if nothing was varied."""
    varied, seeded = found.sensitivity, found.comparison.seeded
    if varied is None:
        return None
    are_blind = all(each.high < NEXT_TO_NOTHING and not each.result.scores.agreement for each in seeded)
    if are_blind or not has_ranks(study):
        seeded = []  # Such scores would not show a change of partition.
    varies_settings = bool(varied.scalings or varied.distance or varied.dec_weight)
    wss = {round(end, 1) for each in varied.study.starts for end in (each.best_wss, each.worst_wss)}
    # Beside an answer, that the starts change nothing at K-means' own K says nothing of it.
    tells_starts = len(wss) > 1 or (bool(wss) and not study.leading_answer)
    if not (seeded or varies_settings or varied.at_class_count or tells_starts):
        return None
    control = varied.scaling_control
    return SensitivityView(
        found=varied,
        seeded=seeded,
        swing=found.comparison.swing,
        has_blind_scores=any(printed(each.high) == 0 for each in seeded),
        varies_settings=varies_settings,
        scales=_scales(varied),
        widest=_widest(study),
        scaling_control=control if control and control.scaling_explains_lead else None,
        gains=sum(line.ari == "higher" for line in varied.at_class_count),
        tells_starts=tells_starts,
        starts_differ=len(wss) > 1,
        starts_hardly_differ=bool(wss) and max(wss) - min(wss) < _SLIGHT_WSS_SHARE * min(wss),
        never_told=[each.result for each in found.comparison.standings if not each.result.fit.trials[1:]],
        losses=sum(line.ari == "lower" for line in varied.at_class_count),
    )
