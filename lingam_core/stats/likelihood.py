"""The two costs by which orders are compared. Both are minus a log-likelihood, in nats.

In each, `columns` holds one standardised variable a row, and `known` is the [effect, cause]
matrices (forbidden, required, after).
"""

from collections.abc import Callable

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, earlier
from lingam_core.stats.efficiency import working_responses
from lingam_core.stats.entropy import negentropy, spread_ties
from lingam_core.stats.order_search import OrderSearch, State
from lingam_core.stats.sparsity import bic_level, break_even_level
from lingam_core.stats.stepwise import Family, Stepwise, from_bits

Known = tuple[BoolArray, BoolArray, BoolArray]


def entropy_search(
    columns: FloatArray,
    correlation: FloatArray,
    known: Known,
    order: list[int],
    tick: Callable[[], None],
) -> tuple[OrderSearch, State]:
    """A search from this order. A variable costs n times its error's entropy, plus its parents."""
    (forbidden, required, after), n_rows = known, columns.shape[1]
    targets = spread_ties(columns)

    def bonus(effect: int, family: Family) -> float:
        residual = targets[effect] - family.weights @ columns.take(family.parents, axis=0)
        stepwise.effort += 20 + n_rows * (4 + len(family.parents) / 2) / 1000
        return n_rows * negentropy(residual)

    alpha = bic_level(correlation, n_rows, earlier(np.array(order)) & ~forbidden, required)
    stepwise = Stepwise(correlation, correlation, n_rows, alpha, required, forbidden)
    search = OrderSearch(stepwise, after, bonus=bonus, tick=tick)
    return search, search.start(order)


def weak_edge_search(
    columns: FloatArray,
    correlation: FloatArray,
    known: Known,
    order: list[int],
    tick: Callable[[], None],
) -> tuple[OrderSearch, State]:
    """A search near this order, with the efficient tests in place of least squares.

    They see weaker edges, and each one more clearly in its right direction. They describe the
    likelihood only near the present weights, so the clear edges keep their directions.
    """
    (forbidden, required, after), n_rows = known, columns.shape[1]
    allowed = earlier(np.array(order)) & ~forbidden
    responses = working_responses(columns, correlation, allowed, required, order, lambda _: tick())
    alpha = break_even_level(correlation, n_rows, allowed, required)
    stepwise = Stepwise(correlation, responses.cross, n_rows, alpha, required, forbidden)
    fixed = after.copy()
    for effect, bits in enumerate(responses.clear):
        fixed[effect, from_bits(bits)] = True
    search = OrderSearch(stepwise, fixed, tick=tick)
    return search, search.start(order, responses.clear)
