"""From W to a graph by hand: match its rows, find the order, and change the units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.analysis.scores import score
from lingam_core.estimators import fit
from lingam_core.estimators.ica import IcaSteps
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.pruners import prune
from lingam_core.simulate import Simulation, simulate_from
from lingam_core.stats.arrays import FloatArray, reorder

TRUTH = Graph.from_edges(
    [
        ("sun", "heat", 0.9),
        ("heat", "thirst", 0.8),
        ("thirst", "sales", 0.9),
        ("sun", "sales", 0.6),
    ],
    names=["thirst", "sales", "sun", "heat"],
)
RESCALED = "sun"
SHUFFLE = [2, 3, 1, 0]  # ICA's own order of rows is arbitrary, and could be right by luck


@dataclass(frozen=True, kw_only=True, eq=False)
class Puzzle:
    simulation: Simulation
    steps: IcaSteps

    def unmixing(self, rows: Sequence[int]) -> FloatArray:
        """W, with its shuffled rows taken in this order."""
        return self.steps.matched[SHUFFLE][list(rows)]

    def rows_finding(self, rows: Sequence[int]) -> str:
        smallest = np.abs(self.unmixing(rows).diagonal()).min()
        if [SHUFFLE[row] for row in rows] == sorted(SHUFFLE):
            return (
                f"Solved: the smallest diagonal entry is {smallest:.2f}. Each row has its variable."
            )
        return f"The smallest diagonal entry is {smallest:.2f}. Another order of rows does better."

    def effects(self, order: Sequence[int]) -> FloatArray:
        return reorder(self.steps.effects, np.array(order))

    def order_finding(self, order: Sequence[int]) -> str:
        squares = self.effects(order) ** 2
        above = f"{np.triu(squares).sum() / squares.sum():.1%} of the squared weights"
        if list(order) == self.steps.sequence.tolist():
            return f"Solved: only {above} lie above the line. This is the causal order."
        return f"{above} lie above the line, where an effect would come before its cause."


def puzzle(seed: int = 0) -> Puzzle:
    simulation = simulate_from(TRUTH, 2000, noise="uniform", seed=seed)
    steps = fit(simulation.frame).steps
    assert isinstance(steps, IcaSteps)
    return Puzzle(simulation=simulation, steps=steps)


@dataclass(frozen=True, kw_only=True, eq=False)
class Units:
    """The same table, with one column multiplied by `factor`."""

    frame: pd.DataFrame
    factor: int
    published: PrunedGraph
    unit_free: PrunedGraph

    @property
    def finding(self) -> str:
        published, unit_free = (score(g, TRUTH).shd for g in (self.published, self.unit_free))
        return (
            f"With {RESCALED} multiplied by {self.factor:,}, the published steps get {published} "
            f"of the edges wrong, and the unit-free steps {unit_free}."
        )


def change_units(simulation: Simulation, factor: int) -> Units:
    frame = simulation.frame.assign(**{RESCALED: simulation.frame[RESCALED] * factor})
    published, unit_free = (prune(fit(frame, unit_free=on), "pac", 0.001) for on in (False, True))
    return Units(frame=frame, factor=factor, published=published, unit_free=unit_free)
