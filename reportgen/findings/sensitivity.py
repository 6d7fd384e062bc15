"""Which of the varied choices mattered."""

from dataclasses import dataclass

from reportgen.findings.grades import Order, is_notable, order, printed
from reportgen.study.external import Agreement
from reportgen.study.outcomes import Result
from reportgen.study.sensitivity import Sensitivity, Starts, Variation
from reportgen.study.study import Study


@dataclass(frozen=True)
class Effect:
    """One method under each value of one factor. Without labels, a score is the likeness to the usual fit."""

    variations: list[Variation]
    best: Variation
    worst: Variation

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
    """By mean WSS, unless the next prints alike."""


def read_sensitivity(study: Study, sensitivity: Sensitivity, rivals: list[Result]) -> SensitivityFindings:
    by_method: dict[str, list[Variation]] = {}
    for variation in sensitivity.of("scaling"):
        by_method.setdefault(variation.method_id, []).append(variation)
    scalings = [find_effect(variations) for variations in by_method.values()]
    aris = {(each.method_id, each.value): variation_score(each) for each in sensitivity.of("scaling")}
    at_class_count = _at_class_count(study, sensitivity.k) if sensitivity.k_is_class_count else []
    distances, weights = sensitivity.of("distance"), sensitivity.of("dec-weight")
    starts = sorted(sensitivity.starts, key=lambda start: start.mean_wss)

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
        distance=find_effect(distances) if distances else None,
        dec_weight=find_effect(weights) if weights else None,
        at_class_count=at_class_count,
        best_start=starts[0]
        if starts and round(starts[0].mean_wss, 1) < round(starts[1].mean_wss, 1)
        else None,
    )


def variation_score(variation: Variation) -> float:
    return variation.agreement.ari if variation.agreement else variation.similarity


def find_effect(variations: list[Variation]) -> Effect:
    best, worst = max(variations, key=variation_score), min(variations, key=variation_score)
    return Effect(variations, best, worst)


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
