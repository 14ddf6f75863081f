"""Stability: would other rows from the same source have given the same graph?

The whole analysis, order and pruning included, is repeated on rows drawn with replacement. This
measures sampling luck only: a broken assumption misleads every resample in the same way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.analysis.checks.rows import block_length
from lingam_core.analysis.resampling import over_resamples, percentile_interval, require_level
from lingam_core.estimators import fit
from lingam_core.model.display import Displayed
from lingam_core.model.fit import Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import Caveat, Progress, no_progress
from lingam_core.model.sample import Sample
from lingam_core.pruners import open_path, prune
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, freeze, rank_of

STABLE_IS_NOT_TRUE = (
    "Stable does not mean true. When a check fails, every resample is misled in the same way, so "
    "an edge can appear in all of them and still be wrong."
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Stability(Displayed):
    """The graphs of all resamples. Matrices are [effect, cause], in the table's column order."""

    graph: PrunedGraph  # from all the rows
    kept: BoolArray  # (resamples, p, p)
    weights: FloatArray  # (resamples, p, p), in the table's units; 0 where an edge is not kept
    orders: IntArray  # (resamples, p): column numbers, causes first
    block: int
    seed: int
    level: float
    caveats: tuple[Caveat, ...]

    _shown = ("edges", "positions")

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def names(self) -> tuple[str, ...]:
        return self.graph.names

    @property
    def resamples(self) -> int:
        """How many resamples were fitted."""
        return len(self.kept)

    @property
    def share(self) -> FloatArray:
        """The share of resamples that have each edge."""
        return self.kept.mean(axis=0)

    @cached_property
    def undecided(self) -> BoolArray:
        """The pairs, both ways round, between which the data cannot decide a direction."""
        graph, known = self.graph, self.graph.fit.constraints
        decided = (graph.adjacency & ~graph.undecided) | known.after | known.forbidden
        return graph.fit.near_gaussian & graph.fit.near_gaussian[:, None] & ~decided & ~decided.T

    @property
    def edges(self) -> pd.DataFrame:
        """One row for each edge of the graph or of any resample, the most frequent first.

        `share`, `reversed` and `absent` add up to 1. `weight` is the median over resamples and
        `low` to `high` its interval; a resample without the edge counts as a weight of 0.
        """
        return self._edges.copy()

    @cached_property
    def _edges(self) -> pd.DataFrame:
        share, names = self.share, pd.array(self.names, dtype="str")
        effects, causes = np.nonzero((share > 0) | self.graph.adjacency)
        draws = self.weights[:, effects, causes]
        low, high = percentile_interval(draws, self.level)
        table = {
            "cause": names[causes],
            "effect": names[effects],
            "share": share[effects, causes],
            "reversed": share[causes, effects],
            "absent": (~self.kept[:, effects, causes] & ~self.kept[:, causes, effects]).mean(0),
            "weight": np.median(draws, axis=0),
            "low": low,
            "high": high,
            "in_graph": self.graph.adjacency[effects, causes],
        }
        return pd.DataFrame(table).sort_values(
            "share", ascending=False, kind="stable", ignore_index=True
        )

    @property
    def place_shares(self) -> FloatArray:
        """[variable, place]: the share of resamples that put a variable in each place."""
        return np.array([(self.orders == column).mean(0) for column in range(len(self.names))])

    @property
    def positions(self) -> pd.DataFrame:
        """Each variable's place in the order, from 1, and its range over the central resamples."""
        places, sequence = rank_of(self.orders) + 1.0, self.graph.fit.sequence
        low, high = percentile_interval(places[:, sequence], self.level)
        return pd.DataFrame(
            {
                "variable": self.graph.fit.order,
                "position": np.arange(1, len(sequence) + 1),
                "median": np.median(places[:, sequence], axis=0),
                "low": np.floor(low).astype(int),
                "high": np.ceil(high).astype(int),
            }
        )

    def __repr__(self) -> str:
        return f"<Stability: {self.resamples} resamples of {len(self.names)} variables>"


def bootstrap(
    data: pd.DataFrame | ArrayLike | Sample | PrunedGraph,
    method: str = "ica",
    pruner: str = "pac",
    *,
    alpha: float | None = None,
    order: Sequence[str] | None = None,
    knowledge: Knowledge | None = None,
    resamples: int = 200,
    block: int | None = None,
    level: float = 0.95,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Stability:
    """Fit and prune many resamples of the rows, and count what each finds.

    Parameters
    ----------
    data : a table, or a pruned graph. A graph brings its own table, method, pruner, α, order
        and knowledge.
    block : how many consecutive rows are drawn together. By default 1, unless neighbouring rows
        resemble each other, as in a time series.
    level : of the intervals.

    >>> from lingam_core.simulate import simulate
    >>> frame = simulate(2, 1000, generator="2011", noise="uniform").frame
    >>> bootstrap(frame, resamples=20).edges.share.tolist()
    [1.0]
    """
    require_level(level)
    if isinstance(data, PrunedGraph):
        graph = data
    else:
        whole = fit(data, method, order=order, knowledge=knowledge, seed=seed)
        graph = prune(whole, pruner, alpha)
    block = block_length(graph.fit) if block is None else block

    def measure(refit: Fit, pulse: Progress) -> tuple[BoolArray, FloatArray, IntArray]:
        # A pruner with no level ignores the one that it is given.
        pruned = open_path(refit, graph.pruner).at(graph.alpha or 0.05, pulse)
        return pruned.adjacency, pruned.matrix, refit.sequence

    results, lost = over_resamples(
        graph.fit, measure, resamples=resamples, block=block, seed=seed, progress=progress
    )
    kept, weights, orders = map(np.array, zip(*results, strict=True))
    return Stability(
        graph=graph,
        kept=kept,
        weights=weights,
        orders=orders,
        block=block,
        seed=seed,
        level=level,
        caveats=graph.caveats + lost,
    )
