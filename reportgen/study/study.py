"""A finished study, as the API returns it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reportgen.data.dataset import Dataset
from reportgen.study import frames
from reportgen.study.contest import Contest

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, repr=False, eq=False)
class Study(Contest):
    """The data and every method's result. It pickles, and `reportgen.render` writes it up."""

    dataset: Dataset

    @property
    def failures(self) -> list[str]:
        """A line for each thing that failed. They may hold paths or data, so they go into no report."""
        return [f"{each.method.id} failed: {each.failure.message}" for each in self.failed] + [
            f"a repeat or variation failed, and is left out: {failure.message}" for failure in self.lost
        ]

    @property
    def comparison(self) -> "DataFrame":
        """One row for each method, best first."""
        return frames.comparison(self)

    @property
    def clusters(self) -> "DataFrame":
        """Each kept row's position in the input, identifiers and label, and cluster by each method."""
        return frames.clusters(self, self.dataset)

    @property
    def tables(self) -> "dict[str, DataFrame]":
        """Every table of the study, by name."""
        return frames.all_tables(self, self.dataset)

    def crosstab(self, method_id: str) -> "DataFrame":
        """One method's clusters by the true classes."""
        return frames.crosstab(self, self.dataset, self.result(method_id))

    def purity(self, method_id: str) -> "DataFrame":
        """Each cluster's majority class and its share."""
        return frames.purity(self, self.dataset, self.result(method_id))

    def class_split(self, method_id: str) -> "DataFrame":
        """How each true class is spread over the clusters."""
        return frames.class_split(self, self.dataset, self.result(method_id))

    def profile(self, method_id: str) -> "DataFrame":
        """Each cluster's size and means, in the data's own units."""
        return frames.profile(self, self.dataset, self.result(method_id))

    def __repr__(self) -> str:
        return f"Study(rows={self.dataset.rows}, structure={self.structure!r}, top={self.top})"

    def _repr_html_(self) -> str:
        shown = self.comparison[["rank", "k", "ari", "nmi", "purity", "silhouette", "modularity", "status"]]
        table: str = shown.dropna(axis="columns", how="all").to_html(float_format="{:.3f}".format, na_rep="")
        return table
