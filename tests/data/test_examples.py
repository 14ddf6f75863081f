"""The gallery loads, and what its stories claim is so."""

import numpy as np
import pandas as pd
import pytest

import lingam_core as lc
from lingam_core.data import EXAMPLES, prepare, read_graph


def found(key, method="ica"):
    example = EXAMPLES[key].load()
    graph = lc.prune(lc.fit(example.frame, method), "pac")
    return graph, lc.score(graph, example.graph)


@pytest.mark.parametrize("key", EXAMPLES)
def test_every_example_is_ready_to_fit(key):
    example = EXAMPLES[key].load()
    assert prepare(example.frame).frame.equals(example.frame)
    assert example.graph.names == tuple(example.frame.columns)


@pytest.mark.parametrize("key", ["chain", "fork", "collider"])
def test_the_three_shapes_are_recovered(key):
    assert found(key)[1].shd == 0


def test_the_failures_are_as_told():
    assert ("child", "father") in found("galton")[0].to_networkx().edges
    assert found("galton", "direct")[1].shd == 0
    assert found("sachs")[1].recall < 0.5


def test_sachs_agrees_with_an_independent_copy(shared_data):
    sachs = EXAMPLES["sachs"].load()
    other = pd.read_csv(shared_data / "tables" / "sachs_observational.csv")
    assert np.array_equal(sachs.frame, other)
    truth = read_graph(shared_data / "tables" / "sachs_truth_17.csv", list(other.columns))
    assert np.array_equal(sachs.graph.adjacency, truth.adjacency)
