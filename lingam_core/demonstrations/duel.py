"""MODELFIT against PaC, on a kind of table that favours each."""

from dataclasses import dataclass

import numpy as np

from lingam_core.analysis.scores import score
from lingam_core.estimators import fit
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph
from lingam_core.pruners import prune
from lingam_core.simulate import Simulation, simulate, simulate_from

# PaC's first test does not hold rain fixed, so rain's variation drowns the three weak causes.
_DROWNED = Graph.from_edges(
    [
        ("rain", "harvest", 8),
        ("seed", "harvest", 0.2),
        ("soil", "harvest", 0.2),
        ("pests", "harvest", -0.2),
    ]
)
CASES = {
    "sparse": lambda seed: simulate(10, 300, density=1, seed=seed),
    "drowned": lambda seed: simulate_from(_DROWNED, 1000, noise="uniform", seed=seed),
}
TABLES = 20


@dataclass(frozen=True, kw_only=True, eq=False)
class Duel:
    """One table to look at, and the tally at α = 0.05 over it and the next ones."""

    simulation: Simulation
    fit: Fit
    modelfit_wins: int
    pac_wins: int

    @property
    def finding(self) -> str:
        return (
            f"Of {TABLES} tables like this one, MODELFIT wins {self.modelfit_wins} and PaC wins "
            f"{self.pac_wins}, by making fewer errors at α = 0.05."
        )


def duel(case: str, seed: int = 0) -> Duel:
    simulations = [CASES[case](seed + table) for table in range(TABLES)]
    fits = [fit(simulation.frame) for simulation in simulations]
    modelfit, pac = np.array(
        [
            [score(prune(fitted, pruner), simulation.graph).shd for pruner in ("modelfit", "pac")]
            for fitted, simulation in zip(fits, simulations, strict=True)
        ]
    ).T
    return Duel(
        simulation=simulations[0],
        fit=fits[0],
        modelfit_wins=int((modelfit < pac).sum()),
        pac_wins=int((pac < modelfit).sum()),
    )
