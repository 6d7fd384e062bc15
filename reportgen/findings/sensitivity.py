"""Which of the varied choices mattered."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.findings.grades import Order, highest, is_notable, order, printed
from reportgen.study.external import Agreement
from reportgen.study.outcomes import Result
from reportgen.study.sensitivity import Sensitivity, Starts, Variation
from reportgen.study.study import Study

NOTABLE_WSS_SHARE = 0.001


@dataclass(frozen=True)
class Effect:
    """One method under each value of one factor. Without labels, a score is the likeness to the usual fit."""

    variations: list[Variation]

    @property
    def best(self) -> list[Variation]:
        return highest(self.variations, variation_score)

    @property
    def worst(self) -> list[Variation]:
        return highest(self.variations, lambda variation: -variation_score(variation))

    @property
    def scores(self) -> list[float]:
        return [variation_score(variation) for variation in self.variations]

    @property
    def gap(self) -> float:
        return printed(printed(max(self.scores)) - printed(min(self.scores)))

    @property
    def matters(self) -> bool:
        return is_notable(self.gap)


@dataclass(frozen=True)
class AtClassCount:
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
        lead = self.network - self.usual_projection
        return is_notable(lead) and self.same_scaling_projection - self.usual_projection > lead / 2

    @property
    def projection_to_network(self) -> Order:
        """Once both have the same scaling."""
        return order(self.same_scaling_projection, self.network)


@dataclass(frozen=True)
class SensitivityFindings:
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


def read_sensitivity(study: Study, sensitivity: Sensitivity, rivals: list[Result]) -> SensitivityFindings:
    by_method: dict[str, list[Variation]] = {}
    for variation in sensitivity.of("scaling"):
        by_method.setdefault(variation.method_id, []).append(variation)
    scalings = [Effect(variations) for variations in by_method.values()]
    aris = {(each.method_id, each.value): variation_score(each) for each in sensitivity.of("scaling")}
    at_class_count = _at_class_count(study, sensitivity.k) if sensitivity.k_is_class_count else []
    distances, weights = sensitivity.of("distance"), sensitivity.of("dec-weight")

    def is_handicapped(rival: Result) -> bool:
        leaders = study.places[0].leader.scale
        return any(is_notable(aris[probe, leaders] - aris[probe, rival.scale]) for probe in by_method)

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


def variation_score(variation: Variation) -> float:
    return variation.agreement.ari if variation.agreement else variation.similarity


def find_best_start(starts: Sequence[Starts]) -> Starts | None:
    """By mean WSS, unless the next is as good as makes no difference."""
    best, second = sorted(starts, key=lambda start: start.mean_wss)[:2]
    gap = round(second.mean_wss, 1) - round(best.mean_wss, 1)
    return best if gap > NOTABLE_WSS_SHARE * best.mean_wss else None


def _at_class_count(study: Study, k: int) -> list[AtClassCount]:
    return [
        AtClassCount(result, fixed, order(fixed.ari, result.scores.agreement.ari))
        for place in study.places
        for result in place.results
        if result.fit.trials[1:] and result.scores.agreement and (fixed := result.at(k)[1])
    ]


def _scaling_control(
    study: Study, k: int, aris: dict[tuple[str, str | float], float]
) -> ScalingControl | None:
    kmeans = [result for result in study.results if result.method.clusterer.kind == "kmeans"]
    for network in (result for result in kmeans if result.method.family == "network"):
        for pca in (result for result in kmeans if result.method.family == "projection"):
            is_comparable = pca.method.space.dims == network.method.space.dims and (pca.id, pca.scale) in aris
            if is_comparable and (fixed := network.at(k)[1]):
                return ScalingControl(fixed.ari, aris[pca.id, pca.scale], aris[pca.id, network.scale])
    return None
