"""What a method is: a space, a clusterer that proposes partitions in it, and a rule that picks one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from reportgen.arrays import NOISE, Floats, Ints
from reportgen.methods.gaussians import COVARIANCES
from reportgen.methods.internal import silhouettes, within_squares
from reportgen.tasks.graph import Task

Family = Literal["mixture", "classic", "density", "projection", "network", "neighbour"]
Input = Literal["scaled", "common", "unit"]
Probe = Literal["scaling", "distance", "dec-weight", "starts"]
Rule = Literal["silhouette", "bic", "eigengap", "itself"]


@dataclass(frozen=True)
class Embedding:
    """The rows as points in some space, and what was learnt in making it."""

    points: Floats
    detail: Any = None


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
    covariances: tuple[str, ...] = tuple(COVARIANCES)


@dataclass(frozen=True)
class Skip:
    """Why a method makes no sense on this data."""

    reason: Literal["too-few-rows", "too-few-columns", "not-images"]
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
        return int(self.labels.max()) + 1


@dataclass(frozen=True)
class Proposal:
    candidates: list[Candidate]
    detail: Any = None
    points: Floats | None = None
    """The points after clustering, if the clusterer moved them."""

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
    trials: tuple[Trial, ...]
    chosen_at: int
    space_detail: Any
    detail: Any

    @property
    def chosen(self) -> Trial:
        return self.trials[self.chosen_at]

    @property
    def labels(self) -> Ints:
        return self.chosen.candidate.labels


@dataclass(frozen=True)
class Space:
    kind: str
    input: Input
    embed: Callable[[Task[Embedding], Problem], Task[Embedding]] = lambda source, _: source
    obstacle: Callable[[Problem], Skip | None] = lambda _: None
    dims: int | None = None
    is_random: bool = False

    def plan(self, problem: Problem) -> Task[Embedding]:
        return self.embed(problem.inputs[self.input], problem)


@dataclass(frozen=True)
class Clusterer:
    kind: str
    propose: Callable[[Task[Embedding], Problem], Task[Proposal]]
    is_random: bool = False


@dataclass(frozen=True)
class Method:
    id: str
    summary: str
    family: Family
    space: Space
    clusterer: Clusterer
    rule: Rule = "silhouette"
    in_case_study: bool = field(default=False, kw_only=True)
    probes: tuple[Probe, ...] = field(default=(), kw_only=True)
    """What the sensitivity study varies on this method."""

    @property
    def is_random(self) -> bool:
        return self.space.is_random or self.clusterer.is_random

    def plan(self, problem: Problem) -> Task[Fit]:
        return plan_fit(self.space.plan(problem), self.clusterer, self.rule, problem)

    def propose(self, problem: Problem) -> Task[Proposal]:
        """The candidates, unscored: enough where the problem leaves only one."""
        return self.clusterer.propose(self.space.plan(problem), problem)


SCALED = Space("scaled", "scaled")
COMMON = Space("common", "common")


def plan_fit(space: Task[Embedding], clusterer: Clusterer, rule: Rule, problem: Problem) -> Task[Fit]:
    return Task(choose, space, clusterer.propose(space, problem), rule, cost=0.1)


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
    scores = silhouettes(points, [offer.labels for offer in proposal.candidates])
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
