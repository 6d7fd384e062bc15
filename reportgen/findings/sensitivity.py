"""Which of the varied choices mattered."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.findings.grades import Order, highest, is_notable, order, printed
from reportgen.methods.kmeans import Centres
from reportgen.methods.networks import Training
from reportgen.methods.projection import Projection
from reportgen.study.external import Agreement
from reportgen.study.outcomes import DEGENERATE_SHARE, Result
from reportgen.study.publication import Publication
from reportgen.study.sensitivity import Sensitivity, Starts, Variation

NOTABLE_WSS_SHARE = 0.01


@dataclass(frozen=True)
class Effect:
    """One method under each value of one factor. Without labels, a score is the likeness to the usual fit."""

    variations: list[Variation]

    @property
    def method_id(self) -> str:
        """The method that was varied."""
        return self.variations[0].method_id

    @property
    def best(self) -> list[Variation]:
        """The values with the highest score."""
        return highest(self.variations, lambda variation: variation.score)

    @property
    def worst(self) -> list[Variation]:
        """The values with the lowest score."""
        return highest(self.variations, lambda variation: -variation.score)

    @property
    def scores(self) -> list[float]:
        """One for each value."""
        return [variation.score for variation in self.variations]

    @property
    def gap(self) -> float:
        """From the lowest printed score to the highest."""
        return printed(printed(max(self.scores)) - printed(min(self.scores)))

    @property
    def matters(self) -> bool:
        """Whether the gap is worth a remark."""
        return is_notable(self.gap)

    @property
    def lopsided(self) -> list[Variation]:
        """The values that leave one mass. Between two such partitions, a few rows swing the ARI widely."""
        return [each for each in self.variations if each.largest_share >= DEGENERATE_SHARE]


@dataclass(frozen=True)
class AtClassCount:
    """A method's scores when it is told the number of classes."""

    result: Result
    agreement: Agreement
    ari: Order
    """Against the ARI at the K that the method chose."""


@dataclass(frozen=True)
class ScalingControl:
    """K-means at one K on the autoencoder's code, and on as many principal components under both scalings."""

    network: float
    usual_projection: float
    same_scaling_projection: float

    @property
    def scaling_explains_lead(self) -> bool:
        """Whether the scaling alone closes over half of the network's lead."""
        lead = self.network - self.usual_projection
        return is_notable(lead) and self.same_scaling_projection - self.usual_projection > lead / 2

    @property
    def projection_to_network(self) -> Order:
        """Once both have the same scaling."""
        return order(self.same_scaling_projection, self.network)


@dataclass(frozen=True)
class SensitivityFindings:
    """Which of the varied choices mattered."""

    study: Sensitivity
    scalings: list[Effect]
    largest_scaling_effect: Effect | None
    scaling_victim: Result | None
    """The best method on whose scaling some probe does notably worse than on the leader's."""
    scaling_control: ScalingControl | None
    distance: Effect | None
    dec_weight: Effect | None
    at_class_count: list[AtClassCount]
    best_start: Starts | None

    def gains(self, before: str, after: str) -> list[bool]:
        """For each method tried under both scalings, whether it scores higher under the second."""
        by_method = ({each.value: each.score for each in effect.variations} for effect in self.scalings)
        return [
            order(own[after], own[before]) == "higher" for own in by_method if {before, after} <= own.keys()
        ]

    def is_always_worst(self, scaling: str) -> bool:
        """Whether each of several methods scores lowest under this scaling alone."""
        return len(self.scalings) > 1 and all(
            [each.value for each in it.worst] == [scaling] for it in self.scalings
        )


def read_sensitivity(
    study: Publication, sensitivity: Sensitivity, rivals: list[Result]
) -> SensitivityFindings:
    """`rivals` are the methods whose input is scaled otherwise than the leader's."""
    by_method: dict[str, list[Variation]] = {}
    for variation in sensitivity.of("scaling"):
        by_method.setdefault(variation.method_id, []).append(variation)
    scalings = [Effect(variations) for variations in by_method.values()]
    aris = {(each.method_id, each.value): each.score for each in sensitivity.of("scaling")}
    at_class_count = _at_class_count(study, sensitivity.k) if sensitivity.k_is_class_count else []
    distances, weights = sensitivity.of("distance"), sensitivity.of("dec-weight")

    def is_handicapped(rival: Result) -> bool:
        leaders = study.places[0].leader.scale
        probes = [probe for probe in by_method if (probe, leaders) in aris and (probe, rival.scale) in aris]
        return any(is_notable(aris[probe, leaders] - aris[probe, rival.scale]) for probe in probes)

    return SensitivityFindings(
        study=sensitivity,
        scalings=scalings,
        largest_scaling_effect=max(scalings, key=lambda effect: effect.gap, default=None),
        scaling_victim=next((rival for rival in rivals if study.classes and is_handicapped(rival)), None),
        scaling_control=_scaling_control(study, sensitivity.k, aris)
        if sensitivity.k_is_class_count
        else None,
        distance=Effect(distances) if distances else None,
        dec_weight=Effect(weights) if weights else None,
        at_class_count=at_class_count,
        best_start=find_best_start(sensitivity.starts) if sensitivity.starts else None,
    )


def find_best_start(starts: Sequence[Starts]) -> Starts | None:
    """By mean WSS, unless the next is as good as makes no difference, or within chance of it."""
    best, second = sorted(starts, key=lambda start: start.mean_wss)[:2]
    gap = round(second.mean_wss, 1) - round(best.mean_wss, 1)
    by_chance = 2 * math.hypot(best.wss_error, second.wss_error)
    return best if gap > max(NOTABLE_WSS_SHARE * best.mean_wss, by_chance) else None


def _at_class_count(study: Publication, k: int) -> list[AtClassCount]:
    return [
        AtClassCount(result, fixed, order(fixed.ari, result.scores.agreement.ari))
        for place in study.places
        for result in place.results
        if result.fit.trials[1:] and result.scores.agreement and (fixed := result.at(k)[1])
    ]


def _scaling_control(
    study: Publication, k: int, aris: dict[tuple[str, str | float], float]
) -> ScalingControl | None:
    kmeans = [result for result in study.results if result.fit.find(Centres)]
    for network in (result for result in kmeans if result.fit.find(Training)):
        for pca in (result for result in kmeans if result.fit.find(Projection)):
            is_comparable = pca.method.space.dims == network.method.space.dims and (pca.id, pca.scale) in aris
            if is_comparable and (fixed := network.at(k)[1]):
                return ScalingControl(fixed.ari, aris[pca.id, pca.scale], aris[pca.id, network.scale])
    return None
