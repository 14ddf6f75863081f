"""Real tables with a known graph: what could have been told without knowing it?"""

from dataclasses import dataclass

import numpy as np

from lingam_core.analysis.checks import Checks, check
from lingam_core.analysis.scores import aligned, score
from lingam_core.analysis.stability import Stability, bootstrap
from lingam_core.data.examples import EXAMPLES
from lingam_core.estimators import fit
from lingam_core.model.graph import Graph
from lingam_core.pruners import prune

CASES = {
    "galton-direct": ("galton", "direct"),
    "galton-ica": ("galton", "ica"),
    "sachs": ("sachs", "direct"),
}
RESAMPLES, STABLE = 100, 0.7


@dataclass(frozen=True, kw_only=True, eq=False)
class Audit:
    truth: Graph
    checks: Checks
    stability: Stability

    @property
    def stable(self) -> int:
        """How many of the graph's edges are in at least `STABLE` of the resamples."""
        return int(np.sum(self.stability.share[self.checks.graph.adjacency] >= STABLE))

    @property
    def stable_but_wrong(self) -> int:
        graph = self.checks.graph
        wrong = graph.adjacency & ~aligned(self.truth, graph.names)
        return int(np.sum(self.stability.share[wrong] >= STABLE))

    @property
    def signs(self) -> str:
        """What an analyst sees, who does not know the truth."""
        return (
            f"{self.stable} of the {self.checks.graph.n_edges} edges come back in {STABLE:.0%} or "
            f"more of the resamples. {self.checks.summary}"
        )

    @property
    def finding(self) -> str:
        result = score(self.checks.graph, self.truth)
        if not result.shd:
            return f"All {result.right} known edges are found, and no others."
        return (
            f"Of {self.truth.n_edges} known edges, it finds {result.right}, reverses "
            f"{result.reversed} and misses {result.missed}, and it adds {result.false}. "
            f"Of its wrong edges, {self.stable_but_wrong or 'none'} looked stable."
        )


def audit(case: str, seed: int = 0) -> Audit:
    example, method = CASES[case]
    data = EXAMPLES[example].load()
    graph = prune(fit(data.frame, method), "pac")
    stability = bootstrap(graph, resamples=RESAMPLES, seed=seed)
    return Audit(truth=data.graph, checks=check(graph), stability=stability)
