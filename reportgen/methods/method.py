"""What a method is: a space, a clusterer that proposes partitions in it, and a rule that picks one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, TypeVar

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.methods.gaussians import COVARIANCES
from reportgen.methods.internal import silhouettes, within_squares
from reportgen.tasks.graph import Task

Family = Literal["mixture", "classic", "density", "projection", "network", "neighbour"]
Input = Literal["scaled", "common", "unit", "gower", "famd"]
Probe = Literal["scaling", "distance", "dec-weight", "starts"]
Rule = Literal["silhouette", "bic", "eigengap", "itself"]
Caution = Literal["variance-floor", "not-converged"]


@dataclass(frozen=True)
class Details:
    """What a space or a clusterer learnt. Each has its own subclass, by which the report knows it.

    Details are cached and reach the report, so they hold no row of a table.
    """

    published: ClassVar[tuple[str, ...]] = ()
    """The fields that go into the results file."""

    @property
    def cautions(self) -> tuple[Caution, ...]:
        """What the reader should know before trusting the fit."""
        return ()


D = TypeVar("D", bound=Details)


@dataclass(frozen=True)
class Embedding:
    """The rows as points in some space, and what was learnt in making it."""

    points: Floats
    detail: Details | None = None


@dataclass(frozen=True)
class Problem:
    """All that a method may know."""

    inputs: dict[Input, Task[Embedding]]
    rows: int
    distinct_rows: int
    columns: int
    image_shape: tuple[int, ...] | None
    ks: range
    seed: int
    has_categories: bool = False
    covariances: tuple[str, ...] = tuple(COVARIANCES)
    is_rerun: bool = False
    """Little but the clusters will be looked at, so details that are slow to work out may be left out."""

    def reduced_dims(self, space: Task[Embedding], limit: int, dims: int) -> int | None:
        """How many principal components stand in for an input of over `limit` columns; else None."""
        is_wide = space in self.inputs.values() and self.columns > limit
        return min(dims, self.distinct_rows - 1) if is_wide else None


@dataclass(frozen=True)
class Skip:
    """Why a method makes no sense on this data."""

    reason: Literal["too-few-rows", "too-few-columns", "not-images", "no-categories", "no-keras"]
    needed: int = 0


@dataclass(frozen=True)
class Candidate:
    """A partition on offer. `k` is the number asked for; a clusterer may fill fewer."""

    k: int
    labels: Ints
    criterion: float | None = None
    """What a rule other than the silhouette goes by: the BIC, or the modularity of an eigengap's nominee."""
    covariance: str | None = None

    @property
    def clusters(self) -> int:
        """How many clusters are filled."""
        return int(self.labels.max()) + 1


@dataclass(frozen=True)
class Proposal:
    """What a clusterer offers: a candidate for each K."""

    candidates: list[Candidate]
    detail: Details | None = None
    points: Floats | None = None
    """The points after clustering, if the clusterer moved them."""
    silhouettes: list[float | None] | None = None
    """Of the candidates, if the clusterer's distance is not the Euclidean one."""

    @property
    def labels(self) -> Ints:
        """Of the only candidate."""
        (only,) = self.candidates
        return only.labels


@dataclass(frozen=True)
class Trial:
    """A candidate with its internal scores. Both are None where they are undefined."""

    candidate: Candidate
    silhouette: float | None
    wss: float | None


@dataclass(frozen=True)
class Fit:
    """Every candidate of a method with its scores, and the one that its rule picks."""

    trials: tuple[Trial, ...]
    chosen_at: int
    space_detail: Details | None
    detail: Details | None

    def find(self, kind: type[D]) -> D | None:
        """The details of this kind, if the method's space or clusterer left any."""
        return next((each for each in (self.space_detail, self.detail) if isinstance(each, kind)), None)

    @property
    def chosen(self) -> Trial:
        """The trial that the rule picks."""
        return self.trials[self.chosen_at]

    @property
    def labels(self) -> Ints:
        """The chosen cluster of each fitted row."""
        return self.chosen.candidate.labels


def _as_given(source: Task[Embedding], _: Problem) -> Task[Embedding]:
    return source


def _no_obstacle(_: Problem) -> None:
    return None


@dataclass(frozen=True)
class Space:
    """Where a method clusters: one of the inputs, or something made from it."""

    input: Input
    embed: Callable[[Task[Embedding], Problem], Task[Embedding]] = _as_given
    obstacle: Callable[[Problem], Skip | None] = _no_obstacle
    dims: int | None = None
    uses_edges: bool = field(default=False, kw_only=True)
    """It is made from an image's edges, on which half of the modularity is measured."""
    is_map: bool = field(default=False, kw_only=True)
    """It keeps who is whose neighbour, but not how far apart rows are."""
    is_random: bool = False

    def plan(self, problem: Problem) -> Task[Embedding]:
        """The task that computes it."""
        return self.embed(problem.inputs[self.input], problem)


@dataclass(frozen=True)
class Clusterer:
    """What proposes partitions of a space's points."""

    propose: Callable[[Task[Embedding], Problem], Task[Proposal]]
    is_random: bool = False
    drifts: bool = False
    """Another processor may give a somewhat different result, which --check allows for."""


@dataclass(frozen=True)
class Method:
    """One entry of the catalogue. Its Korean is in templates/methods/, under its id."""

    id: str
    summary: str
    family: Family
    space: Space
    clusterer: Clusterer
    rule: Rule = "silhouette"
    in_case_study: bool = field(default=False, kw_only=True)
    is_always_detailed: bool = field(default=False, kw_only=True)
    """Its clusters are interpreted in its family's chapter, whatever its rank."""
    probes: tuple[Probe, ...] = field(default=(), kw_only=True)
    """What the sensitivity study varies on this method."""

    @property
    def is_random(self) -> bool:
        """Whether the seed matters."""
        return self.space.is_random or self.clusterer.is_random

    def plan(self, problem: Problem) -> Task[Fit]:
        """The task that computes it."""
        return plan_fit(self.space.plan(problem), self.clusterer, self.rule, problem)

    def propose(self, problem: Problem) -> Task[Proposal]:
        """The candidates, unscored and without points: enough where the problem leaves only one."""
        proposal = self.clusterer.propose(self.space.plan(problem), replace(problem, is_rerun=True))
        return Task(_without_points, proposal, cost=0.01)


SCALED = Space("scaled")
COMMON = Space("common")


def plan_fit(space: Task[Embedding], clusterer: Clusterer, rule: Rule, problem: Problem) -> Task[Fit]:
    """The task that proposes, scores and chooses."""
    return Task(choose, space, clusterer.propose(space, problem), rule, cost=0.1)


def _without_points(proposal: Proposal) -> Proposal:
    return Proposal(proposal.candidates, proposal.detail)


def candidate(
    k: int, labels: Ints, criterion: float | None = None, covariance: str | None = None
) -> Candidate:
    """Numbers the clusters from 0 without gaps, in their own order."""
    compact = np.full(len(labels), NOISE, np.int16)
    assigned = labels != NOISE
    compact[assigned] = np.unique(labels[assigned], return_inverse=True)[1]
    return Candidate(k, compact, criterion, covariance)


def choose(space: Embedding, proposal: Proposal, rule: Rule) -> Fit:
    """Score every candidate and keep the best; of equals, the first."""
    points = space.points if proposal.points is None else proposal.points
    scores = proposal.silhouettes or silhouettes(points, [offer.labels for offer in proposal.candidates])
    trials = tuple(
        Trial(offer, silhouette, within_squares(points, offer.labels))
        for offer, silhouette in zip(proposal.candidates, scores, strict=True)
    )
    best = max(range(len(trials)), key=lambda at: _merit(trials[at], rule))
    return Fit(trials, best, space.detail, proposal.detail)


def _merit(trial: Trial, rule: Rule) -> float:
    value = trial.silhouette if rule == "silhouette" else trial.candidate.criterion
    if value is None:
        return -np.inf
    return -value if rule == "bic" else value
