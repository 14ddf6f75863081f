"""Every pruner on one fit: where they agree, how they score, and how long they take."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from math import nan
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lingam_core.analysis.scores import aligned, score
from lingam_core.model.display import Displayed
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.messages import InputError, Progress, no_progress
from lingam_core.model.path import PruningPath
from lingam_core.pruners import PRUNERS, open_path, portion
from lingam_core.stats.arrays import BoolArray, IntArray


class Run(NamedTuple):
    """One pruner's graph, or its reason for having none."""

    graph: PrunedGraph | None
    seconds: float = nan
    refusal: str = ""


class TimedPruner:
    """One pruner on one fit. Its times are those of a fresh start, whatever it could reuse."""

    def __init__(self, fit: Fit, pruner: str, **options: Any) -> None:
        self._open = partial(open_path, fit, pruner, **options)
        self._shares_levels = PRUNERS[pruner].shares_levels
        self._path: PruningPath | None = None
        self._seconds, self.refusal = nan, ""
        try:
            self._open()
        except InputError as refusal:
            self.refusal = str(refusal)

    def at(self, alpha: float, progress: Progress = no_progress) -> Run:
        if self._path and (self._shares_levels or self._path.ready(alpha)):
            return Run(self._path.at(alpha, progress), self._seconds)
        start = perf_counter()
        try:
            graph = (path := self._open()).at(alpha, progress)
        except InputError as refusal:
            return Run(None, refusal=str(refusal))
        self._path, self._seconds = path, perf_counter() - start
        return Run(graph, self._seconds)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Agreement(Displayed):
    """Several pruners' graphs of one fit, by their keys in `PRUNERS`."""

    fit: Fit
    runs: Mapping[str, Run]
    truth: Graph | None = None
    _shown = ("pruners", "edges")

    @property
    def graphs(self) -> dict[str, PrunedGraph]:
        """The graphs of the pruners that could run."""
        return {pruner: run.graph for pruner, run in self.runs.items() if run.graph is not None}

    @cached_property
    def votes(self) -> IntArray:
        """How many pruners keep each [effect, cause] edge."""
        kept = np.array([graph.adjacency for graph in self.graphs.values()], dtype=int)
        return kept.reshape(-1, *self.fit.allowed.shape).sum(axis=0)

    @cached_property
    def true_edges(self) -> BoolArray:
        """All false where the truth is unknown."""
        if self.truth is None:
            return np.zeros_like(self.fit.allowed)
        return aligned(self.truth, self.fit.names)

    @property
    def ranked(self) -> tuple[IntArray, IntArray]:
        """The effects and causes of every edge that is kept or true, most votes first."""
        effects, causes = np.nonzero((self.votes > 0) | self.true_edges)
        order = np.lexsort((~self.true_edges[effects, causes], -self.votes[effects, causes]))
        return effects[order], causes[order]

    @property
    def edges(self) -> pd.DataFrame:
        """One row an edge: its votes, and whether each pruner keeps it."""
        cells, names = self.ranked, pd.array(self.fit.names, dtype="str")
        columns = {"cause": names[cells[1]], "effect": names[cells[0]], "votes": self.votes[cells]}
        if self.truth is not None:
            columns["true"] = self.true_edges[cells]
        kept = {pruner: graph.adjacency[cells] for pruner, graph in self.graphs.items()}
        return pd.DataFrame(columns | kept)

    @property
    def pruners(self) -> pd.DataFrame:
        """One row a pruner that could run.

        `agreement` is the share that it has in common with the majority's graph, of the edges that
        either keeps.
        """
        majority, rows = 2 * self.votes > len(self.graphs), []
        for pruner, graph in self.graphs.items():
            either = (graph.adjacency | majority).sum()
            row = {"pruner": pruner, "alpha": graph.alpha or nan, "edges": graph.n_edges}
            row["agreement"] = (graph.adjacency & majority).sum() / either if either else 1.0
            if self.truth is not None:
                scores = score(graph, self.truth)
                row |= {
                    name: getattr(scores, name) for name in ("precision", "recall", "f1", "shd")
                }
            rows.append(row | {"seconds": self.runs[pruner].seconds})
        return pd.DataFrame(rows)

    @property
    def summary(self) -> str:
        count, kept = len(self.graphs), np.count_nonzero(self.votes)
        if not kept:
            return f"None of the {count} pruners keeps any edge."
        unanimous = np.count_nonzero(self.votes == count)
        return (
            f"Edges kept by all {count} pruners: {unanimous:,}. By only some: {kept - unanimous:,}."
        )

    def __repr__(self) -> str:
        return f"<Agreement: {self.summary}>"


def compare_pruners(
    fit: Fit,
    alpha: float = 0.05,
    *,
    truth: Graph | None = None,
    most_seconds: float = 30,
    progress: Progress = no_progress,
) -> Agreement:
    """Run every pruner at one α, but for those forecast to take over `most_seconds`."""
    if not 0 < alpha < 1:
        raise InputError(f"The pruners need an α between 0 and 1, not {alpha:g}. Try 0.05.")
    runs = {}
    for done, (pruner, entry) in enumerate(PRUNERS.items()):
        if (forecast := entry.seconds(fit)) > most_seconds:
            runs[pruner] = Run(None, refusal=f"{entry.label} would take about {forecast:,.0f} s.")
        else:
            part = portion(progress, done / len(PRUNERS), (done + 1) / len(PRUNERS))
            runs[pruner] = TimedPruner(fit, pruner).at(alpha, part)
    return Agreement(fit=fit, runs=runs, truth=truth)
