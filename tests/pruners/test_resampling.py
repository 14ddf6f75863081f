import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lingam_core as lc


def test_blocks_and_graph_match_the_authors_package(reference):
    graph, stored = lc.prune(reference.fit, "resampling"), np.array(reference.pruned_resampling)
    assert graph.alpha == pytest.approx(0.0115, abs=5e-5)
    assert_array_equal(graph.adjacency, stored != 0)
    mean = graph.fit.sample.in_units(graph.ruling.trace.mean(axis=0))
    assert_allclose(mean * graph.adjacency, stored, atol=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_the_default_level_is_the_published_rule(seed):
    graph = lc.prune(lc.fit(lc.simulate(12, 507, density=4, seed=seed).frame), "resampling")
    weights = graph.ruling.trace
    assert_array_equal(graph.adjacency, np.abs(weights.mean(axis=0)) > weights.std(axis=0, ddof=1))


def test_a_sorted_table_is_shuffled_and_says_so():
    frame = lc.simulate(3, 200, seed=0).frame.assign(batch=np.arange(200) // 30)
    frame["x1"] += 3 * frame.batch
    graph = lc.prune(lc.fit(frame, order=["batch", "x1", "x2", "x3"]), "resampling")
    assert "shuffled-blocks" in {caveat.code for caveat in graph.caveats}
    assert graph.weights.loc["x1", "batch"] == pytest.approx(3, abs=0.3)


def test_a_column_that_varies_in_too_few_rows_is_named():
    frame = lc.simulate(3, 200, seed=0).frame.assign(rare=(np.arange(200) < 8) * 1.0)
    with pytest.raises(lc.InputError, match="'rare' is constant"):
        lc.prune(lc.fit(frame, order=["rare", "x1", "x2", "x3"]), "resampling")
