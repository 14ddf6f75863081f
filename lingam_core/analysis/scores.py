"""Scores of an estimated graph against a known one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph
from lingam_core.stats.arrays import BoolArray


class Marks(NamedTuple):
    """Every edge of either graph, in exactly one of four [effect, cause] masks."""

    right: BoolArray
    false: BoolArray
    reversed: BoolArray  # marked where the estimate has it
    missed: BoolArray


@dataclass(frozen=True, kw_only=True)
class Score(Displayed):
    """Edge counts. A reversed edge costs both precision and recall, and is one step of SHD."""

    right: int
    false: int
    reversed: int
    missed: int

    _shown = ("table",)

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            [{name: getattr(self, name) for name in ("precision", "recall", "f1", "shd")}]
        )

    @property
    def precision(self) -> float:
        """The share of kept edges that are true; 1 when none is kept."""
        kept = self.right + self.false + self.reversed
        return self.right / kept if kept else 1.0

    @property
    def recall(self) -> float:
        """The share of true edges that are kept; 1 when there is none."""
        true = self.right + self.missed + self.reversed
        return self.right / true if true else 1.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    @property
    def shd(self) -> int:
        """Structural Hamming distance: the edges to add, remove or turn round."""
        return self.false + self.reversed + self.missed


def mark_edges(kept: BoolArray, truth: BoolArray) -> Marks:
    """Sort the edges of two adjacency matrices over the same variables."""
    return Marks(
        right=kept & truth,
        false=kept & ~truth & ~truth.T,
        reversed=kept & ~truth & truth.T,
        missed=truth & ~kept & ~kept.T,
    )


def score_adjacency(kept: BoolArray, truth: BoolArray) -> Score:
    marks = mark_edges(kept, truth)._asdict()
    return Score(**{mark: int(np.count_nonzero(mask)) for mark, mask in marks.items()})


def aligned(truth: Graph, names: tuple[str, ...]) -> BoolArray:
    """A known graph's adjacency over these variables. Its edges to other variables are left out."""
    index = {name: column for column, name in enumerate(truth.names)}
    columns = [index.get(name, -1) for name in names]
    # Column −1 is the padding, which has no edges.
    return np.pad(truth.adjacency, (0, 1))[np.ix_(columns, columns)]


def score(graph: Graph, truth: Graph) -> Score:
    """Compare a graph with a known one, matching variables by name.

    >>> truth = Graph.from_edges([("a", "b", 1), ("b", "c", 1)])
    >>> score(Graph.from_edges([("a", "b", 1), ("c", "b", 1)]), truth)
    Score(right=1, false=0, reversed=1, missed=0)
    """
    return score_adjacency(graph.adjacency, aligned(truth, graph.names))
