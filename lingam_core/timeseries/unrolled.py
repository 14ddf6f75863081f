"""Graphs over several series, with one node for each series at each lag."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.messages import Caveat
from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.timeseries.windows import window_names


def unrolled_names(series: tuple[str, ...], lags: int) -> tuple[str, ...]:
    """The nodes, oldest step first.

    >>> unrolled_names(("a", "b"), 1)
    ('a (t-1)', 'b (t-1)', 'a (t)', 'b (t)')
    """
    return tuple(f"{name} ({step})" for step in window_names(lags + 1) for name in series)


def by_lag(matrix: NDArray[Any], n_series: int) -> NDArray[Any]:
    """The last rows of an unrolled [effect, cause] matrix, as [lag, effect, cause] from lag 0."""
    return matrix[-n_series:].reshape(n_series, -1, n_series).swapaxes(0, 1)[::-1]


def unrolled_graph(effects: FloatArray, series: tuple[str, ...]) -> Graph:
    """The graph of known [lag, effect, cause] weights: every edge into the present step."""
    names = unrolled_names(series, len(effects) - 1)
    matrix = np.zeros((len(names), len(names)))
    matrix[-len(series) :] = np.hstack(list(effects[::-1]))
    return Graph(names=names, adjacency=matrix != 0, matrix=matrix)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class VarGraph(Graph):
    """The instantaneous and lagged effects that a pruner kept."""

    series: tuple[str, ...]
    whole: PrunedGraph  # with the fixed edges among lagged columns, and `why` for each edge

    @classmethod
    def of(cls, whole: PrunedGraph, series: tuple[str, ...], hidden: BoolArray) -> Self:
        adjacency, matrix = whole.adjacency & ~hidden, np.where(hidden, 0, whole.matrix)
        return cls(
            names=whole.names, adjacency=adjacency, matrix=matrix, series=series, whole=whole
        )

    @property
    def effects(self) -> FloatArray:
        """The weights, indexed [lag, effect, cause] from lag 0."""
        return by_lag(self.matrix, len(self.series))

    @property
    def strength(self) -> FloatArray:
        return self.whole.strength * self.adjacency

    @property
    def undecided(self) -> BoolArray:
        return self.whole.undecided & self.adjacency

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        return self.whole.caveats

    @property
    def edges(self) -> pd.DataFrame:
        """One row a kept effect: the two series, the lag, the weight and the test that kept it."""
        size, table = len(self.series), self.whole.edges
        causes, effects = np.nonzero(self.whole.adjacency.T)
        series = pd.array(self.series, dtype="str")
        table["cause"], table["effect"] = series[causes % size], series[effects % size]
        table.insert(2, "lag", effects // size - causes // size)
        return table[self.adjacency[effects, causes]].sort_values(
            "lag", kind="stable", ignore_index=True
        )
