"""Break one of LiNGAM's assumptions, and see which check notices."""

from dataclasses import dataclass
from typing import Any

from lingam_core.analysis.checks import Checks, check
from lingam_core.analysis.scores import score
from lingam_core.estimators import fit
from lingam_core.model.graph import Graph
from lingam_core.model.messages import listed
from lingam_core.pruners import prune
from lingam_core.simulate import Simulation, simulate_from

TRUTH = Graph.from_edges(
    [
        ("sleep", "focus", 0.9),
        ("focus", "marks", 0.8),
        ("study", "marks", 0.7),
        ("sleep", "mood", 0.8),
    ]
)
SOUND: dict[str, Any] = {"rows": 2000, "noise": "uniform"}
# What each break changes, and the check that is meant to notice it.
BREAKS: dict[str, tuple[dict[str, Any], str]] = {
    "nothing": ({}, "independence"),
    "gaussian": ({"noise": "gaussian"}, "gaussian"),
    "hidden": ({"hidden_cause": True}, "independence"),
    "curve": ({"nonlinear": True}, "linearity"),
    "few": ({"rows": 30}, "gaussian"),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Broken:
    simulation: Simulation
    checks: Checks
    concerned: str  # the code of the check to look at

    @property
    def errors(self) -> int:
        return score(self.checks.graph, self.simulation.graph).shd

    @property
    def finding(self) -> str:
        wrong = {0: "The graph is right", 1: "One edge is wrong"}.get(
            self.errors, f"{self.errors} edges are wrong"
        )
        failed = [f"“{each.title}”" for each in self.checks.failed]
        verb = "check fails" if len(failed) == 1 else "checks fail"
        noticed = f"the {listed(failed)} {verb}" if failed else "no check fails"
        return " ".join([*self.simulation.broken, f"{wrong}, and {noticed}."])


def break_it(what: str, seed: int = 0) -> Broken:
    changes, concerned = BREAKS[what]
    simulation = simulate_from(TRUTH, **SOUND | changes, seed=seed)
    checks = check(prune(fit(simulation.frame), "pac", 0.01))
    return Broken(simulation=simulation, checks=checks, concerned=concerned)
