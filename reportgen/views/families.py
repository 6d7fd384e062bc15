"""The chapters on the families of methods.

A chapter gives each member's own theory. What it says beyond that, it says only of the members that left the
details in question, so that a new method is never described as another.
"""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats
from reportgen.findings.collect import Findings
from reportgen.findings.density import DensityFindings
from reportgen.findings.mixture import MixtureFindings
from reportgen.findings.representation import NetworkFindings, ProjectionFindings
from reportgen.methods.method import Family
from reportgen.methods.mixture import Model
from reportgen.methods.neighbours import NeighbourMap, Spectrum
from reportgen.methods.networks import CODE_DIMS, Training
from reportgen.plots.values import Panel, Series
from reportgen.study.outcomes import Result
from reportgen.study.publication import Publication
from reportgen.views.charts import ClusterMap, cluster_map
from reportgen.views.detail import DetailView, detail_view
from reportgen.views.numbers import Number, external, fixed

_COMPONENTS_DRAWN = 100
_FLATTERING_GAIN = 0.2


@dataclass(frozen=True)
class FamilyView:
    """What every family's chapter has."""

    results: list[Result]
    details: list[DetailView]
    """Of the members that are interpreted here, not being among the top places."""


@dataclass(frozen=True)
class MixtureView(FamilyView):
    """The search over Gaussian mixtures, with its AIC and BIC curves."""

    found: MixtureFindings | None
    curves: list[Panel]


@dataclass(frozen=True)
class DensityView(FamilyView):
    """How each member divides the rows into clusters and noise."""

    found: list[DensityFindings]
    silhouettes_skip_noise: bool
    inputs_differ: bool
    k_distances: dict[str, list[Panel]]
    """By method id."""


@dataclass(frozen=True)
class ProjectionView(FamilyView):
    """The principal components, and the methods on them."""

    found: ProjectionFindings | None
    scree: list[Panel]
    map: ClusterMap | None
    share_off_the_map: float
    rows: list[tuple[Result, float, Model | None]]
    """Each method, the variance that its components explain, and its mixture if it is one."""
    has_mixtures: bool


@dataclass(frozen=True)
class NetworkRun:
    """One autoencoder, and the methods that cluster its code."""

    training: Training
    layers: str
    users: list[Result]
    best_loss: float


@dataclass(frozen=True)
class NetworkView(FamilyView):
    """The autoencoders' training, and DEC's."""

    found: NetworkFindings | None
    runs: list[NetworkRun]
    losses: list[Panel]
    could_train_longer: bool
    reconstructions: list[Floats]
    """Some images, and then what the network makes of them."""
    dec_curves: list[Panel]


@dataclass(frozen=True)
class NeighbourView(FamilyView):
    """The members' maps, where they made one."""

    maps: list[ClusterMap]
    perplexity: float | None
    flattered: Result | None
    """The first whose silhouette is far higher on its map than in the common space."""
    spectral: Result | None


def members(study: Publication, found: Findings, family: Family) -> tuple[list[Result], list[DetailView]]:
    """The fields of a FamilyView."""
    details = [
        detail_view(study, each) for each in found.other_details if each.result.method.family == family
    ]
    return [result for result in study.results if result.method.family == family], details


def judged(study: Publication, result: Result) -> list[Number]:
    """Against the classes, or against the answer, or failing both by the modularity."""
    score = study.similarities_to_answer[result.id] if study.leading_answer else result.scores.modularity
    return external(result.scores.agreement) or [fixed(score, 3)]


def mixture_view(study: Publication, found: Findings) -> MixtureView | None:
    """None if no member ran, here and below."""
    results, details = members(study, found, "mixture")
    mixture, curves = found.mixture, []
    if mixture:
        for criterion, winner in (("aic", mixture.by_aic.model), ("bic", mixture.by_bic.model)):
            lines = []
            for covariance in (model.covariance for model in mixture.best_by_covariance):
                models = [model for model in mixture.search.compared if model.covariance == covariance]
                ringed = [winner.k] if winner.covariance == covariance else []
                values = [getattr(model, criterion) for model in models]
                lines.append(Series(values, [model.k for model in models], covariance, ringed))
            curves.append(Panel(lines))
    return MixtureView(results, details, mixture, curves) if results else None


def density_view(study: Publication, found: Findings) -> DensityView | None:
    """With a k-distance curve for each member that has a radius."""
    results, details = members(study, found, "density")
    curves = {
        each.result.id: [Panel([Series(each.radius.density.k_distances)], each.radius.density.radius)]
        for each in found.density
        if each.radius
    }
    skip_noise = any(result.noise and result.fit.chosen.silhouette for result in results)
    inputs_differ = len({result.scale for result in results}) > 1
    return (
        DensityView(results, details, found.density, skip_noise, inputs_differ, curves) if results else None
    )


def projection_view(study: Publication, found: Findings) -> ProjectionView | None:
    """The map is coloured by the first method on the components."""
    results, details = members(study, found, "projection")
    pca = found.projection
    if pca is None:
        return ProjectionView(results, details, None, [], None, 0, [], False) if results else None
    shares = pca.projection.variance_shares
    percents = 100 * shares[:_COMPONENTS_DRAWN]
    return ProjectionView(
        results,
        details,
        found=pca,
        scree=[Panel([Series(percents)]), Panel([Series(percents.cumsum(), ringed=list(pca.explained))])],
        map=cluster_map(study, pca.results[0], pca.projection.plane),
        share_off_the_map=1 - shares[:2].sum(),
        rows=[
            (
                each,
                pca.explained[each.method.space.dims or 0],
                each.mixtures.by_bic.model if each.mixtures else None,
            )
            for each in pca.results
        ],
        has_mixtures=any(each.mixtures for each in pca.results),
    )


def network_view(study: Publication, found: Findings) -> NetworkView | None:
    """Reconstructions are shown only of images whose rows may be."""
    results, details = members(study, found, "network")
    network, columns = found.network, len(study.data.features)
    if network is None:
        return NetworkView(results, details, None, [], [], False, [], []) if results else None
    runs, losses = [], []
    for training in network.trainings:
        layers = "-".join(map(str, (columns, training.hidden, CODE_DIMS, training.hidden, columns)))
        users = [
            each
            for each in network.results
            if (own := each.fit.find(Training)) and own.hidden == training.hidden
        ]
        runs.append(NetworkRun(training, layers, users, training.validation_loss[training.best_epoch - 1]))
        validation = Series(training.validation_loss, key="validation", ringed=[training.best_epoch])
        losses.append(Panel([Series(training.training_loss, key="training"), validation]))
    first, dec_curves = network.trainings[0], []
    if network.dec:
        dec = network.dec.refinement
        lines = dec.divergence, dec.reconstruction_loss, (100 * np.array(dec.moved_per_epoch)).tolist()
        dec_curves = [Panel([Series(line)]) for line in lines]
    return NetworkView(
        results,
        details,
        found=network,
        runs=runs,
        losses=losses,
        could_train_longer=any(training.best_epoch == study.effort.epochs for training in network.trainings),
        reconstructions=[*first.held_out, *first.rebuilt] if study.data.single_rows else [],
        dec_curves=dec_curves,
    )


def neighbour_view(study: Publication, found: Findings) -> NeighbourView | None:
    """With a map for each member that clusters one."""
    results, details = members(study, found, "neighbour")
    mapped = {each: own for each in results if (own := each.fit.find(NeighbourMap))}
    maps = [cluster_map(study, each, own.plane) for each, own in mapped.items()]
    perplexity = next((round(own.perplexity, 1) for own in mapped.values()), None)
    gains = {
        each: (each.fit.chosen.silhouette or 0) - (each.scores.common_silhouette or 0) for each in mapped
    }
    flattered = next((each for each, gain in gains.items() if gain >= _FLATTERING_GAIN), None)
    spectral = next((each for each in results if each.fit.find(Spectrum)), None)
    return NeighbourView(results, details, maps, perplexity, flattered, spectral) if results else None
