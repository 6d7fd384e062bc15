"""All the findings of a study, one field to a chapter. A family with no result has none."""

from dataclasses import dataclass
from typing import get_args

from reportgen.findings.answer import AnswerFindings, read_answer
from reportgen.findings.classes import RecurringConfusions, find_recurring, read_classes
from reportgen.findings.classic import ClassicFindings, read_classic
from reportgen.findings.comparison import ComparisonFindings, compare
from reportgen.findings.consensus import Consensus, find_consensus
from reportgen.findings.data import DataFindings, read_data
from reportgen.findings.density import DensityFindings, read_density
from reportgen.findings.details import Detail, describe
from reportgen.findings.exercises import Exercise, set_exercises
from reportgen.findings.grades import match
from reportgen.findings.mixture import MixtureFindings, read_mixture
from reportgen.findings.representation import (
    NetworkFindings,
    ProjectionFindings,
    read_networks,
    read_projection,
)
from reportgen.findings.sensitivity import SensitivityFindings, read_sensitivity
from reportgen.methods.method import Family
from reportgen.study.publication import Publication
from reportgen.study.ranking import is_sound


@dataclass(frozen=True)
class Findings:
    """Every judgement that the report makes."""

    answer: AnswerFindings | None
    data: DataFindings
    shapes_recovered: dict[str, list[str]]
    """For each made-up shape, the methods that came close to its true groups."""
    mixture: MixtureFindings | None
    classic: ClassicFindings | None
    density: list[DensityFindings]
    projection: ProjectionFindings | None
    network: NetworkFindings | None
    comparison: ComparisonFindings
    sensitivity: SensitivityFindings | None
    top: list[Detail]
    other_details: list[Detail]
    """Detailed in their own family's chapter."""
    consensus: Consensus
    """Among the top places."""
    recurring: RecurringConfusions | None
    """Among all places that are neither one mass nor mostly noise."""
    exercises: list[Exercise]


def collect_findings(study: Publication) -> Findings:
    """Judge a study."""
    of = {
        family: [each for each in study.results if each.method.family == family]
        for family in get_args(Family)
    }
    top: list[Detail] = []
    for place in study.top_places:
        top.append(describe(study, place.leader, top[-1] if top else None))
    mixture = next(
        (
            read_mixture(each, each.mixtures, len(study.data.features))
            for each in of["mixture"]
            if each.mixtures
        ),
        None,
    )
    by_silhouette = [result for result in of["classic"] if result.method.rule == "silhouette"]
    comparison, varied = compare(study), study.sensitivity
    recovered: dict[str, list[str]] = {panel.shape: [] for panel in study.demonstration}
    for panel in study.demonstration:
        if match(panel.ari) == "close":
            recovered[panel.shape].append(panel.method_id)
    readings = [
        read_classes(study.counts_by_class(place.leader.fit.labels))
        for place in study.places
        if study.classes and is_sound(place.leader)
    ]
    recurring = find_recurring(readings)
    return Findings(
        answer=read_answer(study),
        data=read_data(study.data),
        shapes_recovered=recovered,
        mixture=mixture,
        classic=read_classic(study, by_silhouette) if by_silhouette else None,
        density=[read_density(result) for result in of["density"]],
        projection=read_projection(study, of["projection"]),
        network=read_networks(study, of["network"]),
        comparison=comparison,
        sensitivity=read_sensitivity(study, varied, comparison.scaled_otherwise) if varied else None,
        top=top,
        other_details=[describe(study, result, None) for result in study.detailed[len(top) :]],
        consensus=find_consensus(study, top, recurring),
        recurring=recurring,
        exercises=set_exercises(study, top[0] if top else None),
    )
