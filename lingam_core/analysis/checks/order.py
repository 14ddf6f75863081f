"""A second opinion on the order, before the data is blamed.

A wrong order leaves dependent errors and bent regressions, just as a hidden cause does. The
assumptions say only that some order is free of both, so other estimators get to propose one.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from lingam_core.analysis.checks.errors import Errors
from lingam_core.analysis.checks.pairs import STRONG_CURVE
from lingam_core.analysis.checks.result import CLEARLY, LEVEL
from lingam_core.analysis.resampling import refit, usable_sample
from lingam_core.estimators import ESTIMATORS
from lingam_core.model.fit import Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Caveat, Progress, listed
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, IntArray, earlier, reorder

MOST_SECONDS = 3.0  # by an estimator's forecast, so that no result depends on the clock
PAIRS_TURNED = 3
MOST_ROWS = 20_000  # for the tests on pairs
UNTRIED = Caveat(
    "untried-orders",
    "A wrong order also leaves dependent errors, and this table is too large for the checks to try "
    "other estimators. Fit it with another one before blaming a hidden cause or a curve.",
)


class Orders:
    """One fit's errors under any order. All graphs pruned from the fit share this work."""

    def __init__(self, fit: Fit) -> None:
        self.sample = _bounded(fit.sample)
        self.proposed: dict[str, IntArray] = {}  # by estimator
        self._errors: dict[bytes, Errors] = {}

    def errors(self, sequence: IntArray) -> Errors:
        return self._errors.setdefault(sequence.tobytes(), Errors(self.sample, sequence))


_orders: WeakKeyDictionary[Fit, Orders] = WeakKeyDictionary()


def orders_of(fit: Fit) -> Orders:
    return _orders.get(fit) or _orders.setdefault(fit, Orders(fit))


def best_errors(graph: PrunedGraph, progress: Progress) -> tuple[Errors, tuple[Caveat, ...]]:
    """The errors of the order that fits best, and a caveat if that refutes the graph's order."""
    own = orders_of(graph.fit).errors(graph.fit.sequence)
    tried, own_p = [own], _least_p(graph, own)
    if own_p >= LEVEL:
        return own, ()
    for label, other in _second_opinions(graph.fit, progress):
        turned = graph.adjacency & ~earlier(other.sequence)
        if _least_p(graph, other) < LEVEL:
            tried.append(other)
        elif turned.any() and own_p < CLEARLY:
            return other, (_better_order(graph, label, turned),)
        elif turned.any() or own_p < CLEARLY:
            return other, ()
    if own_p >= CLEARLY:
        return own, ()
    best = min(tried, key=lambda errors: np.tril(errors.dependence.statistic, -1).sum())
    most_curved = max(chain(tried, _turned_round(graph.fit, best, progress)), key=_hidden_curve)
    best = most_curved if _hidden_curve(most_curved) > STRONG_CURVE else best
    return best, (UNTRIED,) if len(tried) == 1 else ()


def _second_opinions(fit: Fit, progress: Progress) -> Iterator[tuple[str, Errors]]:
    orders = orders_of(fit)
    # The table runs from the oldest estimator to the most accurate.
    for method, estimator in reversed(ESTIMATORS.items()):
        seconds = estimator.seconds(*orders.sample.standardised.shape)
        if method != fit.method and seconds <= MOST_SECONDS:
            if method not in orders.proposed:
                orders.proposed[method] = refit(fit, orders.sample, method, progress).sequence
            yield estimator.label, orders.errors(orders.proposed[method])


def _better_order(graph: PrunedGraph, label: str, turned: BoolArray) -> Caveat:
    edges = (f"{graph.names[cause]} → {graph.names[to]}" for to, cause in np.argwhere(turned))
    text = (
        f"This graph's order leaves errors that depend on each other. The order from {label} "
        f"does not, and it rules out {listed(edges)}. Switch to that estimator."
    )
    return Caveat("better-order", text)


def _bounded(sample: Sample) -> Sample:
    """A fixed random choice of a long table's rows; all of them if a column needs them to vary."""
    if sample.n_rows > MOST_ROWS:
        rows = np.sort(np.random.default_rng(0).choice(sample.n_rows, MOST_ROWS, replace=False))
        with suppress(np.linalg.LinAlgError):
            return usable_sample(sample.standardised[rows] * sample.sd + sample.mean, sample.names)
    return sample


def _least_p(graph: PrunedGraph, errors: Errors) -> float:
    tables = (errors.table(tests, graph.adjacency) for tests in (errors.dependence, errors.curves))
    return min(table.adjusted.min() for table in tables)


def _turned_round(fit: Fit, errors: Errors, progress: Progress) -> Iterator[Errors]:
    """Orders with one of the most dependent pairs reversed.

    No estimator can order the ends of a U-shaped link, and the U shows only from cause to effect.
    """
    statistic = np.tril(errors.dependence.statistic, -1)
    for cell in np.argsort(-statistic, axis=None)[: min(PAIRS_TURNED, len(statistic) - 1)]:
        second, first = divmod(int(cell), len(statistic))
        sequence = np.insert(np.delete(errors.sequence, first), second, errors.sequence[first])
        if not (fit.constraints.after & ~earlier(sequence)).any():
            yield orders_of(fit).errors(sequence)
        progress(1)


def _hidden_curve(errors: Errors) -> float:
    """The strongest curve that explains more than its pair's straight line does.

    A straight link read backwards is curved too, but less so than it is straight.
    """
    share = np.tril(errors.curves.share, -1)
    straight = reorder(errors.sample.correlation, errors.sequence) ** 2
    return float(share[share > straight].max(initial=0))
