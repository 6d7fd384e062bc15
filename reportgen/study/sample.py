"""From a data set to what the methods see: a sample of its rows, scaled."""

from dataclasses import dataclass

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.data.dataset import Dataset
from reportgen.data.limits import MIN_DISTINCT_ROWS
from reportgen.errors import InputError
from reportgen.methods.method import Embedding, Input, Problem
from reportgen.settings import Recipe, Scale
from reportgen.tasks.graph import Given, Task

DEFAULT_MAX_K = 20
# With fewer rows to a cluster, a method could win by isolating single rows.
ROWS_PER_CLUSTER = 5
ROWS_PER_LOOKUP = 25_000


@dataclass(frozen=True)
class Scaler:
    """A shift and a divisor for each column."""

    offset: Floats
    divisor: Floats

    def __call__(self, values: Floats) -> Floats:
        return (values - self.offset) / self.divisor


def make_scaler(dataset: Dataset, scale: Scale, *, bounded: bool = False) -> Scaler:
    """The scaling with the user's weights applied. If `bounded`, the heaviest weight becomes 1."""
    values = dataset.values
    span = np.ptp(values, axis=0)
    if scale == "standard":
        offset, spread = values.mean(axis=0), values.std(axis=0)
    elif scale == "minmax":
        offset, spread = values.min(axis=0), span
    else:
        offset, spread = np.zeros_like(span), np.ones_like(span)
    weights = np.array([feature.weight for feature in dataset.features])
    return Scaler(offset, np.where(span > 0, spread, 1) / (weights / weights.max() if bounded else weights))


class Sample:
    """The rows that the methods are fitted on. Raises InputError if they are too few for --k."""

    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self.dataset = dataset
        self.recipe = recipe
        self.rows: Ints = np.arange(dataset.rows)
        if dataset.rows > recipe.sample:
            drawn = np.random.default_rng(recipe.seed).choice(dataset.rows, recipe.sample, replace=False)
            self.rows = np.sort(drawn)
        self.scales: dict[Input, Scale] = {
            "scaled": recipe.scale or "standard",
            # Pixels share one unit, and scaling would only magnify the nearly blank ones.
            "common": recipe.scale or ("none" if dataset.image_shape else "standard"),
            "unit": "minmax",
        }
        self.scalers: dict[Scale, Scaler] = {}
        self.spaces: dict[Scale, Given[Embedding]] = {}
        self.problem = self._pose_problem()

    def space(self, scale: Scale) -> Given[Embedding]:
        """The fitted rows under one scaling."""
        if scale not in self.spaces:
            self.scalers[scale] = make_scaler(self.dataset, scale)
            self.spaces[scale] = self._given(self.scalers[scale])
        return self.spaces[scale]

    def _pose_problem(self) -> Problem:
        distinct = len({row.tobytes() for row in self.dataset.values[self.rows] + 0.0})
        if distinct < MIN_DISTINCT_ROWS:
            raise InputError(f"the sample has only {distinct} distinct rows; raise --sample")
        ks = self.recipe.k_range or range(2, max(2, min(DEFAULT_MAX_K, distinct // ROWS_PER_CLUSTER)) + 1)
        if ks[-1] >= distinct:
            raise InputError(f"--k reaches {ks[-1]}, but must stay below the {distinct} distinct rows fitted")
        return Problem(
            inputs={
                "scaled": self.space(self.scales["scaled"]),
                "common": self.space(self.scales["common"]),
                "unit": self._given(make_scaler(self.dataset, "minmax", bounded=True)),
            },
            rows=len(self.rows),
            distinct_rows=distinct,
            columns=len(self.dataset.features),
            image_shape=self.dataset.image_shape,
            ks=ks,
            seed=self.recipe.seed,
        )

    def plan_lookups(self) -> list[Task[Ints]]:
        """Tasks that find each row's nearest fitted row; none if all rows are fitted."""
        if len(self.rows) == self.dataset.rows:
            return []
        scale = self.scales["common"]
        space = self.space(scale)
        return [
            Task(
                _nearest, space, self.scalers[scale], self.dataset.values[at : at + ROWS_PER_LOOKUP], cost=0.4
            )
            for at in range(0, self.dataset.rows, ROWS_PER_LOOKUP)
        ]

    def nearest_fitted(self, lookups: list[Ints]) -> Ints:
        """For every row, the position in the sample of the row whose clusters it takes."""
        nearest = np.concatenate(lookups) if lookups else np.empty(self.dataset.rows, int)
        nearest[self.rows] = np.arange(len(self.rows))
        return nearest

    def _given(self, scaler: Scaler) -> Given[Embedding]:
        return Given(Embedding(np.ascontiguousarray(scaler(self.dataset.values[self.rows]))))


def _nearest(space: Embedding, scaler: Scaler, values: Floats) -> Ints:
    from sklearn.metrics import pairwise_distances_argmin

    centre = space.points.mean(axis=0)
    nearest: Ints = pairwise_distances_argmin(scaler(values) - centre, space.points - centre)
    return nearest.astype(np.int32)
