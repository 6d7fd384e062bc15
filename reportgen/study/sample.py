"""From a data set to what the methods see: a sample of its rows, scaled."""

from dataclasses import replace

import numpy as np

from reportgen.arrays import Floats, Ints
from reportgen.data.dataset import Dataset
from reportgen.data.limits import MIN_DISTINCT_ROWS
from reportgen.errors import InputError
from reportgen.methods.internal import nearest_known
from reportgen.methods.method import Embedding, Input, Problem
from reportgen.methods.scaling import Preparation, Scaler, columns_of, make_scaler
from reportgen.settings import Recipe
from reportgen.tasks.graph import Given, Task

DEFAULT_MAX_K = 20
# With fewer rows to a cluster, a method could win by isolating single rows.
ROWS_PER_CLUSTER = 5
ROWS_PER_LOOKUP = 25_000
# Rows this many times as remote as 99% of the others join the sample, up to this share of it.
REMOTE_RATIO = 1.5
REMOTE_SHARE = 0.02
_LANDMARKS = 50


class Sample:
    """The rows that the methods are fitted on. Raises InputError if they are too few for --k."""

    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        self.dataset = dataset
        self.recipe = recipe
        self.columns = columns_of([(feature.weight, feature.category) for feature in dataset.features])
        is_mixed = self.columns.has_categories and (self.columns.categories < 0).any()
        usual: Preparation = "balanced" if is_mixed else "standard"
        self.scales: dict[Input, Preparation] = {
            "scaled": recipe.scale or usual,
            # Pixels share one unit, and scaling would only magnify the nearly blank ones.
            "common": recipe.scale or ("none" if dataset.image_shape else usual),
            "unit": "minmax",
            "gower": "gower",
            "famd": "famd",
        }
        self.scalers: dict[Preparation, Scaler] = {}
        self.spaces: dict[Preparation, Given[Embedding]] = {}
        self.rows: Ints = np.arange(dataset.rows)
        if dataset.rows > recipe.sample:
            self.rows = _draw(dataset.values, self.scaler(self.scales["common"]), recipe.sample, recipe.seed)
        self.problem = self._pose_problem()

    def scaler(self, scale: Preparation) -> Scaler:
        """One scaling, fitted on all rows."""
        if scale not in self.scalers:
            self.scalers[scale] = make_scaler(self.dataset.values, scale, self.columns)
        return self.scalers[scale]

    def space(self, scale: Preparation) -> Given[Embedding]:
        """The fitted rows under one scaling."""
        if scale not in self.spaces:
            self.spaces[scale] = self._given(self.scaler(scale))
        return self.spaces[scale]

    def _pose_problem(self) -> Problem:
        distinct = len({row.tobytes() for row in self.dataset.values[self.rows] + 0.0})
        if distinct < MIN_DISTINCT_ROWS:
            raise InputError(f"the sample has only {distinct} distinct rows; raise --sample")
        ks = self.recipe.k_range or range(2, max(2, min(DEFAULT_MAX_K, distinct // ROWS_PER_CLUSTER)) + 1)
        if ks[-1] >= distinct:
            raise InputError(f"--k reaches {ks[-1]}, but must stay below the {distinct} distinct rows fitted")
        has_categories = self.columns.has_categories
        inputs: dict[Input, Task[Embedding]] = {
            name: self.space(scale)
            for name, scale in self.scales.items()
            if name != "unit" and (name != "famd" or has_categories)
        }
        # The networks' outputs lie between 0 and 1, so the heaviest weight becomes 1.
        bounded = replace(self.columns, weights=self.columns.weights / self.columns.weights.max())
        inputs["unit"] = self._given(make_scaler(self.dataset.values, "minmax", bounded))
        return Problem(
            inputs=inputs,
            rows=len(self.rows),
            distinct_rows=distinct,
            columns=len(self.dataset.features),
            image_shape=self.dataset.image_shape,
            ks=ks,
            seed=self.recipe.seed,
            has_categories=has_categories,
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


def _draw(values: Floats, scaler: Scaler, size: int, seed: int) -> Ints:
    """A random sample, in which the rows of a rare and remote group replace some others."""
    random = np.random.default_rng(seed)
    drawn = random.choice(len(values), size, replace=False)
    landmarks = scaler(values[drawn[:_LANDMARKS]])
    centre = landmarks.mean(axis=0)
    landmarks -= centre
    squares = []
    for at in range(0, len(values), ROWS_PER_LOOKUP):
        block = scaler(values[at : at + ROWS_PER_LOOKUP]) - centre
        squares.append(
            (np.vecdot(landmarks, landmarks) - 2 * block @ landmarks.T).min(axis=1) + np.vecdot(block, block)
        )
    remoteness = np.concatenate(squares)
    remote = np.setdiff1d(np.flatnonzero(remoteness > REMOTE_RATIO**2 * np.quantile(remoteness, 0.99)), drawn)
    added = random.permutation(remote)[: int(REMOTE_SHARE * size)]
    return np.sort(np.concatenate([drawn[: size - len(added)], added]))


def _nearest(space: Embedding, scaler: Scaler, values: Floats) -> Ints:
    return nearest_known(scaler(values), space.points)
