"""PaC's tests in the order in which it ran them."""

from typing import NamedTuple

import numpy as np

from lingam_core.model.graph import PrunedGraph
from lingam_core.pruners.pac import PacTrace
from lingam_core.stats.arrays import IntArray
from lingam_core.stats.tails import normal_p, t_p


class PacTest(NamedTuple):
    effect: int
    cause: int
    second: bool  # the t-test, and not Fisher's z
    statistic: float
    p_value: float
    passed: bool

    def given(self, trace: PacTrace) -> IntArray:
        """The variables that the test held fixed."""
        if self.second:
            return np.setdiff1d(np.flatnonzero(trace.candidates[self.effect]), self.cause)
        return trace.blanket(self.effect, self.cause)


def pac_tests(graph: PrunedGraph) -> list[PacTest]:
    """For each effect in causal order: its z-tests, and then its t-tests."""
    fit, trace = graph.fit, graph.ruling.trace
    assert isinstance(trace, PacTrace)
    freedom = fit.sample.n_rows - 1 - trace.candidates.sum(axis=1, keepdims=True)
    tested = fit.allowed & ~fit.constraints.required
    rounds = (
        (False, tested, trace.fisher_z, normal_p(trace.fisher_z), trace.candidates),
        (True, tested & trace.candidates, trace.t, t_p(trace.t, freedom), trace.kept),
    )
    order = fit.sequence.tolist()
    return [
        PacTest(i, j, second, float(statistic[i, j]), float(p_value[i, j]), bool(passed[i, j]))
        for i in order
        for second, ran, statistic, p_value, passed in rounds
        for j in order
        if ran[i, j]
    ]
