"""What α buys: false edges against missed ones."""

from dataclasses import dataclass

import numpy as np

from lingam_core.analysis.scores import score
from lingam_core.estimators import fit
from lingam_core.pruners import prune
from lingam_core.simulate import simulate
from lingam_core.stats.arrays import FloatArray

LEVELS = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5)
TABLES = 8


@dataclass(frozen=True, kw_only=True, eq=False)
class TradeOff:
    """Mean counts at each of `LEVELS`."""

    false: FloatArray
    missed: FloatArray
    unpruned_false: int

    @property
    def best_alpha(self) -> float:
        return LEVELS[(self.false + self.missed).argmin()]

    @property
    def finding(self) -> str:
        usual = LEVELS.index(0.05)
        return (
            f"Unpruned, {self.unpruned_false} edges are false. At α = 0.05, PaC leaves "
            f"{self.false[usual]:.1f} false and misses {self.missed[usual]:.1f} true ones. "
            f"The fewest errors are at α = {self.best_alpha:g}."
        )


def trade_off(variables: int, rows: int, seed: int = 0) -> TradeOff:
    """Prune simulated tables by PaC, given the true order, so that every error is its own."""
    counts = np.zeros((2, len(LEVELS)))
    for table in range(TABLES):
        simulation = simulate(variables, rows, seed=seed * TABLES + table)
        fitted = fit(simulation.frame, "direct", order=simulation.order)
        scores = [score(prune(fitted, "pac", alpha), simulation.graph) for alpha in LEVELS]
        counts += np.array([(each.false, each.missed) for each in scores]).T
    false, missed = counts / TABLES
    unpruned = int(fitted.allowed.sum()) - simulation.graph.n_edges
    return TradeOff(false=false, missed=missed, unpruned_false=unpruned)
