"""Rounding and repeated rows, which look like clusters to methods that go by neighbours or likelihood."""

import numpy as np

from reportgen.arrays import Floats, Ints

FEW_VALUES = 12


def steps(points: Floats) -> Floats:
    """For each column, the usual distance between its neighbouring values; 0 if it is constant."""
    found = []
    for column in points.T:
        values, counts = np.unique(column, return_counts=True)
        if len(values) == 1:
            found.append(0.0)
        elif len(values) <= FEW_VALUES:
            found.append(np.sqrt(np.average(np.gradient(values) ** 2, weights=counts)))
        else:
            found.append(np.median(np.diff(values)))
    return np.array(found)


def unrounded(points: Floats, random: np.random.Generator) -> Floats:
    """Each value spread evenly over the interval that rounds to it."""
    usual = [np.median(np.diff(values)) if len(values) > 1 else 0 for values in map(np.unique, points.T)]
    return points + usual * random.uniform(-0.5, 0.5, points.shape)


def unrepeated_rows(points: Floats, categories: Ints | None = None) -> Ints:
    """One of each set of equal rows, unless the columns have so few values that rows must repeat.

    `categories` is as in Columns. A category's indicators together have only as many values as it has levels.
    """
    categories = np.full(points.shape[1], -1) if categories is None else categories
    levels = np.unique(categories[categories >= 0], return_counts=True)[1]
    possible = np.log([*levels, *(len(np.unique(column)) for column in points.T[categories < 0])]).sum()
    _, first, counts = np.unique(points, axis=0, return_index=True, return_counts=True)
    if possible > np.log(10 * len(points)) or (counts.min() > 1 and len(first) > 2 * FEW_VALUES):
        return first
    return np.lexsort(points.T)


def mid_ranks(values: Floats) -> Floats:
    """Each column's ranks from 1, equal values sharing their mean. Loading scipy.stats would take longer."""
    ranks = np.empty(values.shape)
    for at, column in enumerate(values.T):
        _, inverse, counts = np.unique(column, return_inverse=True, return_counts=True)
        ranks[:, at] = (counts.cumsum() - (counts - 1) / 2)[inverse]
    return ranks
