"""A second opinion on the order, before the data is blamed.

A wrong order leaves dependent errors and bent regressions, just as a hidden cause does. The
assumptions say only that some order is free of both, so other estimators get to propose one.
"""

import numpy as np

from lingam_core.analysis.checks.errors import Errors
from lingam_core.analysis.checks.result import LEVEL
from lingam_core.analysis.resampling import refit
from lingam_core.estimators import ESTIMATORS
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Caveat, Progress, listed
from lingam_core.stats.arrays import earlier

MOST_SECONDS = 5.0  # by an estimator's forecast, so that no result depends on the clock
CLEARLY_BETTER = 0.01  # an order is doubted only if its own errors fail at this level


def best_errors(
    graph: PrunedGraph, own: Errors, progress: Progress
) -> tuple[Errors, tuple[Caveat, ...]]:
    """The errors of the order that fits best, and a caveat if that refutes the graph's order."""
    best, sample = own, own.sample
    if (own_p := _least_p(graph, own)) >= LEVEL:
        return own, ()
    # The table runs from the oldest estimator to the most accurate.
    for method, estimator in reversed(ESTIMATORS.items()):
        seconds = estimator.seconds(sample.n_rows, sample.n_variables)
        if method == graph.fit.method or seconds > MOST_SECONDS:
            continue
        other = Errors(sample, refit(graph.fit, sample, method, progress).sequence)
        turned = np.argwhere(graph.adjacency & ~earlier(other.sequence))
        if _least_p(graph, other) >= LEVEL and (turned.size or own_p < CLEARLY_BETTER):
            if not turned.size or own_p >= CLEARLY_BETTER:
                return other, ()
            edges = listed(f"{graph.names[cause]} → {graph.names[to]}" for to, cause in turned)
            text = (
                "This graph's order leaves errors that depend on each other. The order from "
                f"{estimator.label} does not, and it rules out {edges}. Switch to that estimator."
            )
            return other, (Caveat("better-order", text),)
        best = min(best, other, key=_dependence)
    return best, ()


def _least_p(graph: PrunedGraph, errors: Errors) -> float:
    tables = (errors.table(tests, graph.adjacency) for tests in (errors.dependence, errors.curves))
    return min(table.adjusted[0] for table in tables)


def _dependence(errors: Errors) -> float:
    return float(np.tril(errors.dependence.statistic, -1).sum())
