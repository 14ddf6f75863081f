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
from lingam_core.stats.sparsity import break_even_level
from lingam_core.stats.stepwise import Family, Stepwise, from_bits
from lingam_core.stats.tails import chi2_p

Known = tuple[BoolArray, BoolArray, BoolArray]
PEN, STRONG, W, POLISH = 2, 0.1, 1.0, 1


def entropy_search(
    columns: FloatArray, correlation: FloatArray, known: Known, tick: Callable[[], None]
) -> OrderSearch:
    """A variable costs n times its residual's entropy, and ½ log np + 1 for each parent."""
    (forbidden, required, after), n_rows = known, columns.shape[1]
    targets = spread_ties(columns)

    def bonus(effect: int, family: Family) -> float:
        residual = targets[effect] - family.weights @ columns.take(family.parents, axis=0)
        residual *= family.unexplained**-0.5
        stepwise.effort += 10 + n_rows * (6 + len(family.parents) / 2) / 1000
        return W * n_rows * negentropy(residual)

    alpha = float(chi2_p(np.log(columns.size) + PEN, 1))
    stepwise = Stepwise(correlation, correlation, n_rows, alpha, required, forbidden)
    return OrderSearch(stepwise, after, bonus=bonus, tick=tick)


def weak_edge_search(
    columns: FloatArray,
    correlation: FloatArray,
    known: Known,
    order: list[int],
    tick: Callable[[], None],
) -> tuple[OrderSearch, State]:
    """A search near this order, with the efficient tests in place of least squares.

    They see weaker edges, and each one more clearly in its right direction. They describe the
    likelihood only near the present weights, so the strong edges keep their directions.
    """
    (forbidden, required, after), n_rows = known, columns.shape[1]
    allowed = earlier(np.array(order)) & ~forbidden
    responses = working_responses(columns, correlation, allowed, required, lambda done: tick())
    alpha = POLISH * break_even_level(correlation, n_rows, allowed, required)
    stepwise = Stepwise(correlation, responses.cross, n_rows, alpha, required, forbidden)
    fixed = after.copy()
    for effect, parents in enumerate(map(from_bits, responses.clear)):
        t = stepwise.t_statistics(effect, parents)[parents]
        fixed[effect, parents] |= t**2 > STRONG * n_rows
    search = OrderSearch(stepwise, fixed, tick=tick)
    return search, search.start(order, responses.clear)
