"""Orders that make a matrix of effects as nearly lower triangular as possible.

Throughout, `size[i, j]` is the magnitude of the effect of j on i, with a zero diagonal,
and `after[i, j]` forces i to come after j.
"""

from functools import cache

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

LARGEST_EXACT = 8


def match_rows(cost: FloatArray) -> IntArray:
    """The row for each diagonal place that gives the least total cost."""
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment(cost.T)[1]


def exact_order(size: FloatArray, after: BoolArray) -> IntArray:
    """The order with the least sum of squares against it, by dynamic programming on subsets.

    >>> exact_order(np.array([[0, 0.9], [0.1, 0]]), np.zeros((2, 2), bool)).tolist()
    [1, 0]
    """
    members, layers = _subsets(len(size))
    # cost[s, i]: what putting i first among the subset s contradicts.
    cost = np.where(members & ~(members @ after.T), members @ (size**2).T, np.inf)
    best = np.zeros(len(members))
    for subsets, rests in layers:
        cost[subsets] += best[rests]
        best[subsets] = cost[subsets].min(axis=1)
    order, subset = [], len(members) - 1
    while subset:
        order.append(int(cost[subset].argmin()))
        subset ^= 1 << order[-1]
    return np.array(order)


@cache
def _subsets(n_variables: int) -> tuple[BoolArray, list[tuple[IntArray, IntArray]]]:
    bits = 1 << np.arange(n_variables)
    members = np.arange(1 << n_variables)[:, None] & bits > 0
    layers = [np.flatnonzero(members.sum(axis=1) == count + 1) for count in range(n_variables)]
    return members, [(subsets, subsets[:, None] ^ bits) for subsets in layers]


def peeled_order(size: FloatArray, after: BoolArray, *, first_free: bool = False) -> IntArray:
    """Zero the smallest entries until rows of zeros can be peeled off one by one.

    Where several rows are free, the one with the least sum of squares over the remaining
    columns goes first. `first_free` takes the topmost instead, as the published steps do.
    """
    n_variables = len(size)
    barrier = np.where(after, np.inf, size)
    smallest = np.sort(size, axis=None)[n_variables * (n_variables + 1) // 2 - 1]
    blocked = barrier > max(smallest, _least_acyclic_threshold(barrier))
    blockers, squares = blocked.sum(axis=1), size**2
    remaining = np.ones(n_variables)
    order = np.empty(n_variables, dtype=int)
    for place in range(n_variables):
        penalty = 0.0 if first_free else squares @ remaining
        order[place] = row = np.where(blockers == 0, penalty, np.inf).argmin()
        blockers -= blocked[:, row]
        blockers[row], remaining[row] = -1, 0
    return order


def _least_acyclic_threshold(size: FloatArray) -> float:
    """Peeling the row with the smallest largest entry each time finds this exactly."""
    size, threshold = size.copy(), 0.0
    peeled = np.zeros(len(size))
    for _ in range(len(size)):
        largest = size.max(axis=1) + peeled
        row = largest.argmin()
        threshold = max(threshold, largest[row])
        size[:, row], peeled[row] = 0, np.inf
    return threshold
