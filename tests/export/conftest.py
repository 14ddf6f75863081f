from itertools import pairwise

import pytest

import lingam_core as lc
from tests.export.names import ODD


@pytest.fixture(scope="session")
def odd_graph():
    """A graph that is found in data, and whose names are all awkward."""
    chain = lc.Graph.from_edges((cause, effect, 0.7) for cause, effect in pairwise(ODD))
    return lc.prune(lc.fit(lc.simulate_from(chain, 1500, noise="uniform").frame), "pac", 0.01)


@pytest.fixture(scope="session")
def gaussian_graph():
    """A chain with Gaussian errors, so that no direction can be decided."""
    chain = lc.Graph.from_edges([("a", "b", 0.9), ("b", "c", -0.8)])
    graph = lc.prune(lc.fit(lc.simulate_from(chain, 1000, noise="gaussian").frame), "pac", 0.01)
    assert graph.undecided.sum() == graph.n_edges > 0
    return graph
