from itertools import permutations

import networkx as nx
import numpy as np
import pytest

from lingam_core.stats.arrays import earlier
from lingam_core.stats.ordering import exact_order, match_rows, peeled_order


def random_sizes(seed, size):
    return np.random.default_rng(seed).random((size, size)) * (1 - np.eye(size))


@pytest.mark.parametrize("seed", range(10))
def test_the_exact_order_is_the_best_of_all_that_obey_the_constraints(seed):
    size, after = random_sizes(seed, 6), np.zeros((6, 6), dtype=bool)
    after[0, 3] = seed % 2
    orders = [
        order for order in map(np.array, permutations(range(6))) if earlier(order)[after].all()
    ]
    best = min(orders, key=lambda order: (size[~earlier(order)] ** 2).sum())
    assert exact_order(size, after).tolist() == best.tolist()


@pytest.mark.parametrize("seed", range(10))
def test_peeling_equals_zeroing_one_entry_at_a_time(seed):
    size = random_sizes(seed, 12)
    for threshold in np.sort(size, axis=None)[12 * 13 // 2 - 1 :]:
        graph = nx.DiGraph(threshold < size.T)
        if nx.is_directed_acyclic_graph(graph):
            break
    order = peeled_order(size, np.zeros((12, 12), dtype=bool), first_free=True)
    assert order.tolist() == list(nx.lexicographical_topological_sort(graph))


@pytest.mark.parametrize("seed", range(20))
def test_row_matching_has_the_least_cost(seed):
    cost = np.random.default_rng(seed).random((4, 4))
    best = min(permutations(range(4)), key=lambda rows: cost[rows, range(4)].sum())
    assert tuple(match_rows(cost)) == best
