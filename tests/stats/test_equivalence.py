from itertools import combinations, permutations

import numpy as np
import pytest

from lingam_core.stats.arrays import earlier
from lingam_core.stats.equivalence import undecided_edges


def colliders(adjacency):
    return {
        (child, a, b)
        for child, parents in enumerate(adjacency)
        for a, b in combinations(np.flatnonzero(parents), 2)
        if not (adjacency[a, b] or adjacency[b, a])
    }


def reversible_by_enumeration(adjacency, gaussian):
    """Edges that some Markov-equivalent DAG turns, leaving non-Gaussian variables' parents be."""
    turned = np.zeros_like(adjacency)
    for order in permutations(range(len(adjacency))):
        other = (adjacency | adjacency.T) & earlier(np.array(order))
        if (other == adjacency)[~gaussian].all() and colliders(other) == colliders(adjacency):
            turned |= adjacency & ~other
    return turned


@pytest.mark.parametrize("seed", range(80))
def test_every_reversible_edge_is_undecided_and_without_triangles_no_other(seed):
    rng = np.random.default_rng(seed)
    adjacency = np.tril(rng.random((5, 5)) < rng.uniform(0.3, 0.7), -1)
    gaussian = rng.random(5) < 0.8
    found = undecided_edges(adjacency, gaussian, np.zeros_like(adjacency))
    reversible = reversible_by_enumeration(adjacency, gaussian)

    assert not (reversible & ~found).any()
    assert not (found & ~(gaussian & gaussian[:, None])).any()
    skeleton = adjacency | adjacency.T
    if not (skeleton @ skeleton & skeleton).any():
        assert (found == reversible).all()


def test_a_known_direction_is_passed_down_a_chain():
    chain, settled = np.eye(3, k=-1, dtype=bool), np.zeros((3, 3), dtype=bool)
    settled[1, 0] = True
    assert not undecided_edges(chain, np.ones(3, dtype=bool), settled).any()
