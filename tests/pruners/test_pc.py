from itertools import combinations, permutations

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.stats import norm

import lingam_core as lc


def fisher_p(frame, first, second, given):
    precision = np.linalg.inv(np.cov(frame.to_numpy()[:, [first, second, *given]].T))
    r = precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    return 2 * norm.sf(abs(np.arctanh(r)) * np.sqrt(len(frame) - len(given) - 3))


def plain_skeleton(frame, alpha):
    adjacent = ~np.eye(frame.shape[1], dtype=bool)
    for size in range(4):
        before = adjacent.copy()
        for first, second in permutations(range(len(adjacent)), 2):
            others = set(np.flatnonzero(before[first])) - {second}
            if adjacent[first, second] and any(
                fisher_p(frame, first, second, given) > alpha
                for given in combinations(others, size)
            ):
                adjacent[first, second] = adjacent[second, first] = False
    return adjacent


@pytest.mark.parametrize(("seed", "alpha"), [(0, 0.001), (1, 0.05), (2, 0.05), (3, 0.5)])
def test_edges_and_evidence_match_a_plain_implementation(seed, alpha):
    frame = lc.simulate(9, 1000, density=4, seed=seed).frame
    graph = lc.pruning_path(lc.fit(frame), "pc").at(alpha)
    assert_array_equal(graph.adjacency | graph.adjacency.T, plain_skeleton(frame, alpha))
    for edge in graph.evidence.itertuples():
        first, second, *given = frame.columns.get_indexer([edge.cause, edge.effect, *edge.given])
        assert edge.p_value == pytest.approx(fisher_p(frame, first, second, given), abs=1e-9)


def test_column_order_does_not_matter_when_there_are_too_many_neighbours_to_try():
    rng = np.random.default_rng(0)
    frame = lc.simulate(30, 20_000, density=0, noise="uniform").frame + rng.laplace(
        size=(20_000, 1)
    )
    order = list(frame.columns)
    graph = lc.prune(lc.fit(frame, order=order), "pc")
    mirrored = lc.prune(lc.fit(frame[order[::-1]], order=order), "pc")
    assert graph.n_edges > 400
    assert_array_equal(graph.ruling.trace.z.round(6), mirrored.ruling.trace.z[::-1, ::-1].round(6))
