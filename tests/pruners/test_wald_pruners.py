import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from statsmodels.stats.multitest import multipletests

import lingam_core as lc


@pytest.mark.parametrize("pruner", ["wald", "wald-bonferroni", "wald-hochberg"])
def test_the_published_variance_gives_the_authors_graph(reference, pruner):
    stored = getattr(reference, "pruned_" + pruner.removeprefix("wald-"))
    graph = lc.prune(reference.fit, pruner, 0.05, published=True)
    assert_array_equal(graph.adjacency, np.array(stored) != 0)


@pytest.mark.parametrize(
    ("pruner", "correction"),
    [("wald-bonferroni", "bonferroni"), ("wald-hochberg", "simes-hochberg")],
)
def test_corrections_match_statsmodels(pruner, correction):
    fit = lc.fit(lc.simulate(10, 400, density=4, seed=0).frame)
    kept, adjusted, *_ = multipletests(lc.prune(fit, "wald").evidence.p_value, 0.05, correction)
    evidence = lc.prune(fit, pruner, 0.05).evidence
    assert_array_equal(evidence.kept, kept)
    assert_allclose(evidence.p_value, adjusted)


def test_the_corrected_variance_finds_more_true_edges_than_the_published_one():
    gains = []
    for seed in range(20):
        simulation = lc.simulate(10, 1000, density=3, seed=seed)
        fit = lc.fit(simulation.frame)
        corrected, published = (
            lc.score(lc.prune(fit, "wald", published=choice), simulation.graph).recall
            for choice in (False, True)
        )
        gains.append(corrected - published)
    assert np.mean(gains) > 0.15
