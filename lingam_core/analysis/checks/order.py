"""A second opinion on the order, before the data is blamed.

A wrong order leaves dependent errors and bent regressions, just as a hidden cause does. The
assumptions say only that some order is free of both, so other estimators get to propose one.
"""

import numpy as np

from lingam_core.analysis.checks.errors import Errors
from lingam_core.analysis.checks.pairs import STRONG_CURVE
from lingam_core.analysis.checks.result import LEVEL
from lingam_core.analysis.resampling import refit
from lingam_core.estimators import ESTIMATORS
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Caveat, Progress, listed
from lingam_core.stats.arrays import earlier, reorder

MOST_SECONDS = 3.0  # by an estimator's forecast, so that no result depends on the clock
CLEARLY = 0.01  # an order is doubted only if its own errors fail at this level
PAIRS_TURNED = 3


def best_errors(
    graph: PrunedGraph, own: Errors, progress: Progress
) -> tuple[Errors, tuple[Caveat, ...]]:
    """The errors of the order that fits best, and a caveat if that refutes the graph's order."""
    tried, sample, own_p = [own], own.sample, _least_p(graph, own)
    if own_p >= LEVEL:
        return own, ()
    # The table runs from the oldest estimator to the most accurate.
    for method, estimator in reversed(ESTIMATORS.items()):
        seconds = estimator.seconds(sample.n_rows, sample.n_variables)
        if method == graph.fit.method or seconds > MOST_SECONDS:
            continue
        other = Errors(sample, refit(graph.fit, sample, method, progress).sequence)
        turned = np.argwhere(graph.adjacency & ~earlier(other.sequence))
        if _least_p(graph, other) < LEVEL:
            tried.append(other)
        elif turned.size and own_p < CLEARLY:
            edges = listed(f"{graph.names[cause]} → {graph.names[to]}" for to, cause in turned)
            text = (
                "This graph's order leaves errors that depend on each other. The order from "
                f"{estimator.label} does not, and it rules out {edges}. Switch to that estimator."
            )
            return other, (Caveat("better-order", text),)
        elif turned.size or own_p < CLEARLY:
            return other, ()
    if own_p >= CLEARLY:
        return own, ()
    best = min(tried, key=lambda errors: np.tril(errors.dependence.statistic, -1).sum())
    most_curved = max([*tried, *_turned_round(graph, best, progress)], key=_hidden_curve)
    return most_curved if _hidden_curve(most_curved) > STRONG_CURVE else best, ()


def _least_p(graph: PrunedGraph, errors: Errors) -> float:
    tables = (errors.table(tests, graph.adjacency) for tests in (errors.dependence, errors.curves))
    return min(table.adjusted.min() for table in tables)


def _turned_round(graph: PrunedGraph, errors: Errors, progress: Progress) -> list[Errors]:
    """Orders with one of the most dependent pairs reversed.

    No estimator can order the ends of a U-shaped link, and the U shows only from cause to effect.
    """
    statistic, orders = np.tril(errors.dependence.statistic, -1), []
    for cell in np.argsort(-statistic, axis=None)[: min(PAIRS_TURNED, len(statistic) - 1)]:
        second, first = divmod(int(cell), len(statistic))
        sequence = np.insert(np.delete(errors.sequence, first), second, errors.sequence[first])
        if not (graph.fit.constraints.after & ~earlier(sequence)).any():
            orders.append(Errors(errors.sample, sequence))
        progress(1)
    return orders


def _hidden_curve(errors: Errors) -> float:
    """The strongest curve that explains more than its pair's straight line does.

    A straight link read backwards is curved too, but less so than it is straight.
    """
    share = np.tril(errors.curves.share, -1)
    straight = reorder(errors.sample.correlation, errors.sequence) ** 2
    return float(share[share > straight].max(initial=0))
