"""A finished study: everything that the outputs are made from."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from reportgen.arrays import Ints
from reportgen.data.dataset import Dataset
from reportgen.errors import InputError, unknown
from reportgen.methods.edges import has_edges
from reportgen.methods.graph import neighbour_count
from reportgen.methods.method import Input
from reportgen.methods.structure import Structure
from reportgen.settings import Scale, Settings
from reportgen.study import frames
from reportgen.study.demonstration import Panel
from reportgen.study.external import Tally
from reportgen.study.outcomes import Failed, Outcome, Result, Skipped
from reportgen.study.ranking import Criterion, Place, rank, recommend
from reportgen.study.sensitivity import Sensitivity
from reportgen.study.tables import Crosstab, Profile, make_profile
from reportgen.tasks.runner import Failure

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    dataset: Dataset
    settings: Settings
    ks: range
    scales: dict[Input, Scale]
    fitted_rows: Ints
    stand_ins: Ints
    """For every row, the position in `fitted_rows` of the row whose clusters it takes."""
    classes: Tally | None
    outcomes: tuple[Outcome, ...]
    evidence: Structure
    sensitivity: Sensitivity | None
    demonstration: list[Panel]
    lost: tuple[Failure, ...]
    """Repeats and variations that failed, and so are missing from the report."""

    @property
    def results(self) -> list[Result]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Result)]

    @property
    def skipped(self) -> list[Skipped]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Skipped)]

    @property
    def failed(self) -> list[Failed]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Failed)]

    @property
    def failures(self) -> list[str]:
        """A line for each thing that failed. They may hold paths or data, so they go into no report."""
        return [f"{each.method.id} failed: {each.failure.message}" for each in self.failed] + [
            f"a repeat or variation failed, and is left out: {failure.message}" for failure in self.lost
        ]

    @property
    def criterion(self) -> Criterion:
        return self.settings.rank_by if self.dataset.label else "modularity"

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return rank(self.results, self.criterion)

    @property
    def top_places(self) -> tuple[Place, ...]:
        return self.places[: self.settings.top]

    @property
    def top(self) -> list[str]:
        return [place.leader.id for place in self.top_places]

    @property
    def neighbours(self) -> int:
        """To how many rows each is linked in the neighbour graph."""
        return neighbour_count(len(self.fitted_rows))

    @property
    def has_edges(self) -> bool:
        return has_edges(self.dataset.image_shape)

    @property
    def structure(self) -> str:
        return self.evidence.verdict

    @cached_property
    def recommended(self) -> str | None:
        """The id of the method chosen without labels; None if there is nothing to recommend."""
        favourite = recommend(self.results) if self.structure != "none" else None
        return favourite.id if favourite else None

    def rank_of(self, result: Result) -> int | None:
        return next((p.rank for p in self.places if result in p.results), None)

    def result(self, method_id: str) -> Result:
        outcomes = {outcome.method.id: outcome for outcome in self.outcomes}
        if method_id not in outcomes:
            raise unknown("method", method_id, outcomes)
        if not isinstance(outcome := outcomes[method_id], Result):
            raise InputError(f"{method_id} has no result: its status is {outcome.status}")
        return outcome

    def labels(self, method_id: str) -> Ints:
        """Each kept row's cluster, in file order; -1 is noise."""
        return self.result(method_id).fit.labels[self.stand_ins]

    @property
    def best_of_case_study(self) -> Result | None:
        ranked = (result for place in self.places for result in place.results)
        return next((result for result in ranked if result.method.in_case_study), None)

    @property
    def detailed(self) -> list[Result]:
        """The top places; then the plain mixture and the case study's best, unless they are among them."""
        extras = [
            result
            for result in self.results
            if (result.method.family == "mixture" or result is self.best_of_case_study)
            and (self.rank_of(result) or 0) > self.settings.top
        ]
        return [*(place.leader for place in self.top_places), *extras]

    def counts_by_class(self, labels: Ints) -> Crosstab:
        """The cross-tab over all rows of a partition of the fitted ones."""
        if self.classes is None:
            raise InputError("this table needs labels, and the data has none")
        return Crosstab(self.classes.crosstab(labels))

    def cluster_profile(self, result: Result) -> Profile:
        return make_profile(self.dataset, self.labels(result.id))

    @property
    def comparison(self) -> "DataFrame":
        """One row for each method, best first."""
        return frames.comparison(self)

    @property
    def clusters(self) -> "DataFrame":
        """Each kept row's position in the input, identifiers and label, and cluster by each method."""
        return frames.clusters(self)

    @property
    def tables(self) -> "dict[str, DataFrame]":
        """Every table of the study, by name."""
        return frames.all_tables(self)

    def crosstab(self, method_id: str) -> "DataFrame":
        return frames.crosstab(self, self.result(method_id))

    def purity(self, method_id: str) -> "DataFrame":
        return frames.purity(self, self.result(method_id))

    def class_split(self, method_id: str) -> "DataFrame":
        return frames.class_split(self, self.result(method_id))

    def profile(self, method_id: str) -> "DataFrame":
        """Each cluster's size and means, in the data's own units."""
        return frames.profile(self, self.result(method_id))

    def __repr__(self) -> str:
        return f"Study(rows={self.dataset.rows}, structure={self.structure!r}, top={self.top})"
