"""A directed acyclic graph with weights: a known truth, or a pruned fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.knowledge import find_cycle
from lingam_core.model.messages import Caveat, InputError, listed
from lingam_core.stats.arrays import BoolArray, FloatArray, freeze, rank_of
from lingam_core.stats.equivalence import undecided_edges

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Graph(Displayed):
    """Variables and weighted edges. Matrices are [effect, cause], in the order of `names`."""

    names: tuple[str, ...]
    adjacency: BoolArray
    matrix: FloatArray  # weights in the variables' units; NaN where an edge's is unknown

    _shown = ("edges",)

    def __post_init__(self) -> None:
        freeze(self)

    @classmethod
    def from_edges(
        cls, edges: Iterable[tuple[str, str, float]], names: Sequence[str] | None = None
    ) -> Self:
        """Build a graph from (cause, effect, weight) triples. A cycle is refused and shown."""
        weights = {(cause, effect): weight for cause, effect, weight in edges}
        if cycle := find_cycle(list(weights)):
            raise InputError(
                f"The edges form a cycle: {' → '.join(cycle)}. Remove or reverse one of them."
            )
        ends = tuple(dict.fromkeys(name for edge in weights for name in edge))
        names = ends if names is None else tuple(names)
        adjacency = np.zeros((len(names), len(names)), dtype=bool)
        matrix = np.zeros(adjacency.shape)
        for (cause, effect), weight in weights.items():
            cell = column_of(names, effect), column_of(names, cause)
            adjacency[cell], matrix[cell] = True, weight
        return cls(names=names, adjacency=adjacency, matrix=matrix)

    @property
    def n_edges(self) -> int:
        return int(self.adjacency.sum())

    @property
    def weights(self) -> pd.DataFrame:
        """Rows are effects and columns are causes."""
        return pd.DataFrame(self.matrix, index=list(self.names), columns=list(self.names))

    @property
    def strength(self) -> FloatArray:
        """The weights that line widths follow."""
        return self.matrix

    @property
    def undecided(self) -> BoolArray:
        """The edges whose direction the data cannot decide."""
        return np.zeros_like(self.adjacency)

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        return ()

    @property
    def edges(self) -> pd.DataFrame:
        """One row an edge: cause, effect and weight."""
        return self._edge_table(self.adjacency)

    def to_networkx(self) -> "nx.DiGraph":
        """A directed graph from cause to effect, with a `weight` on each edge."""
        import networkx as nx

        graph = nx.DiGraph()
        graph.add_nodes_from(self.names)
        graph.add_weighted_edges_from(
            (self.names[cause], self.names[effect], float(self.matrix[effect, cause]))
            for cause, effect in np.argwhere(self.adjacency.T)
        )
        return graph

    def _edge_table(self, chosen: BoolArray, **more: Any) -> pd.DataFrame:
        causes, effects = np.nonzero(chosen.T)
        names = pd.array(self.names, dtype="str")
        ends = {"cause": names.take(causes), "effect": names.take(effects)}
        return pd.DataFrame(ends | {"weight": self.matrix[effects, causes]} | more, copy=False)

    def __repr__(self) -> str:
        return f"<Graph: {len(self.names)} variables, {self.n_edges} edges>"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PrunedGraph(Graph):
    """The edges that a pruner kept, with least-squares weights and the evidence for each."""

    fit: Fit
    pruner: str
    alpha: float | None  # None for a pruner that has no level
    standardised: FloatArray  # the weights, in standard deviations
    ruling: Ruling

    @property
    def strength(self) -> FloatArray:
        return self.standardised

    @cached_property
    def undecided(self) -> BoolArray:
        constraints = self.fit.constraints
        settled = constraints.after | constraints.forbidden.T
        return undecided_edges(self.adjacency, self.fit.near_gaussian, settled)

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        return self.fit.caveats + self.ruling.caveats

    @property
    def edges(self) -> pd.DataFrame:
        """One row a kept edge: its weights, and the test that kept it."""
        return self._evidence_table(self.adjacency)

    @property
    def evidence(self) -> pd.DataFrame:
        """Like `edges`, for every edge that the order allows, kept or cut."""
        return self._evidence_table(self.fit.allowed, kept=self.adjacency)

    def why(self, cause: str, effect: str) -> Evidence:
        """Why this edge is or is not in the graph."""
        return self._why(column_of(self.names, effect), column_of(self.names, cause))

    def _why(self, effect: int, cause: int) -> Evidence:
        fit = self.fit
        if fit.constraints.required[effect, cause]:
            return Evidence("knowledge", "Kept without a test: your knowledge requires it.")
        if fit.allowed[effect, cause]:
            return self.ruling.explain(effect, cause)
        if fit.constraints.forbidden[effect, cause]:
            return Evidence("knowledge", "Cut without a test: your knowledge forbids it.")
        rank = rank_of(fit.sequence) + 1
        return Evidence(
            "order",
            f"Cut without a test: the causal order has {self.names[effect]} in place "
            f"{rank[effect]} and {self.names[cause]} in place {rank[cause]}, and a cause must "
            "come first.",
        )

    def _evidence_table(self, chosen: BoolArray, **masks: BoolArray) -> pd.DataFrame:
        causes, effects = np.nonzero(chosen.T)
        evidence = list(map(self._why, effects.tolist(), causes.tolist()))
        matrices = {"standardised": self.standardised, **masks, "undecided": self.undecided}
        return self._edge_table(
            chosen,
            **{name: matrix[effects, causes] for name, matrix in matrices.items()},
            test=pd.array([each.test for each in evidence], dtype="str"),
            given=np.fromiter((each.given for each in evidence), object),
            statistic=np.fromiter((each.statistic for each in evidence), float),
            p_value=np.fromiter((each.p_value for each in evidence), float),
            reason=pd.array([each.reason for each in evidence], dtype="str"),
        )

    def __repr__(self) -> str:
        level = "" if self.alpha is None else f" at α = {self.alpha:g}"
        return f"<Graph by {self.pruner}{level}: {len(self.names)} variables, {self.n_edges} edges>"


def column_of(names: Sequence[str], name: str) -> int:
    """The position of a variable, or an InputError that lists the variables."""
    if str(name) not in names:
        raise InputError(f"There is no variable {name!r}. The variables are {listed(names)}.")
    return names.index(str(name))
