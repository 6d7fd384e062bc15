"""The methods' outcomes and their order. It holds none of the data's values."""

from dataclasses import dataclass
from functools import cached_property

from reportgen.arrays import Ints
from reportgen.errors import InputError, unknown
from reportgen.methods.effort import Effort, effort_for
from reportgen.methods.graph import neighbour_count
from reportgen.methods.method import Input
from reportgen.methods.scaling import Preparation
from reportgen.methods.structure import Structure, Verdict
from reportgen.settings import Recipe
from reportgen.study.answer.answer import Answer
from reportgen.study.demonstration import Panel
from reportgen.study.external import Tally
from reportgen.study.outcomes import Failed, Outcome, Result, Skipped
from reportgen.study.ranking import Criterion, Place, rank, recommend
from reportgen.study.sensitivity import Sensitivity
from reportgen.study.tables import Crosstab
from reportgen.tasks.runner import Failure


@dataclass(frozen=True, repr=False, eq=False)
class Contest:
    """What a Study and its Publication have in common."""

    recipe: Recipe
    ks: range
    scales: dict[Input, Preparation]
    fitted_rows: Ints
    nearest_fitted: Ints
    """For every row, the position in `fitted_rows` of the row whose clusters it takes."""
    classes: Tally | None
    outcomes: tuple[Outcome, ...]
    evidence: Structure
    answer: Answer | None
    """The one grouping to defend, chosen without labels. None only if no method found two clusters."""
    sensitivity: Sensitivity | None
    demonstration: list[Panel]
    lost: tuple[Failure, ...]
    """Repeats and variations that failed, and so are missing from the report."""

    @property
    def results(self) -> list[Result]:
        """The methods that ran, in catalogue order."""
        return [outcome for outcome in self.outcomes if isinstance(outcome, Result)]

    @property
    def skipped(self) -> list[Skipped]:
        """The methods that make no sense on this data."""
        return [outcome for outcome in self.outcomes if isinstance(outcome, Skipped)]

    @property
    def failed(self) -> list[Failed]:
        """The methods that ended in an error."""
        return [outcome for outcome in self.outcomes if isinstance(outcome, Failed)]

    @property
    def criterion(self) -> Criterion:
        """The score that ranks the methods."""
        return self.recipe.rank_by if self.classes else "modularity"

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Every rank, best first."""
        return rank(self.results, self.criterion)

    @property
    def top_places(self) -> tuple[Place, ...]:
        """The ranks that are reported in detail."""
        return self.places[: self.recipe.top]

    @property
    def top(self) -> list[str]:
        """The ids of the top places, one for each."""
        return [place.leader.id for place in self.top_places]

    @property
    def effort(self) -> Effort:
        """How many starts and epochs the methods were given."""
        return effort_for(len(self.fitted_rows))

    @property
    def neighbours(self) -> int:
        """To how many rows each is linked in the neighbour graph."""
        return neighbour_count(len(self.fitted_rows))

    @property
    def structure(self) -> Verdict:
        """Whether the data has clusters: "clear", "weak" or "none"."""
        return self.evidence.verdict

    @cached_property
    def recommended(self) -> str | None:
        """The id of the method chosen without labels; None if there is nothing to recommend."""
        favourite = recommend(self.results)
        return favourite.id if favourite and self.structure != "none" else None

    def place_of(self, result: Result) -> Place | None:
        """None for a result with under two clusters."""
        return next((place for place in self.places if result in place.results), None)

    def rank_of(self, result: Result) -> int | None:
        """From 1; None for a result with under two clusters."""
        place = self.place_of(result)
        return place.rank if place else None

    def result(self, method_id: str) -> Result:
        """Raises InputError if the method was not run or has no result."""
        outcomes = {outcome.method.id: outcome for outcome in self.outcomes}
        if not isinstance(method_id, str) or method_id not in outcomes:
            raise unknown("method", str(method_id), outcomes)
        if not isinstance(outcome := outcomes[method_id], Result):
            raise InputError(f"{method_id} has no result: its status is {outcome.status}")
        return outcome

    def labels(self, method_id: str) -> Ints:
        """Each kept row's cluster, in file order; -1 is noise."""
        return self.result(method_id).fit.labels[self.nearest_fitted]

    @property
    def best_of_case_study(self) -> Result | None:
        """The highest-placed of the case study's methods."""
        ranked = (result for place in self.places for result in place.results)
        return next((result for result in ranked if result.method.in_case_study), None)

    @property
    def detailed(self) -> list[Result]:
        """The top places; with labels, also those that the case study details, and its best method."""
        extras = [
            result
            for result in self.results
            if self.classes
            and (result.method.is_always_detailed or result is self.best_of_case_study)
            and (self.rank_of(result) or 0) > self.recipe.top
        ]
        return [*(place.leader for place in self.top_places), *extras]

    def counts_by_class(self, labels: Ints) -> Crosstab:
        """The cross-tab over all rows of a partition of the fitted ones."""
        if self.classes is None:
            raise InputError("this table needs labels, and the data has none")
        return Crosstab(self.classes.crosstab(labels))
