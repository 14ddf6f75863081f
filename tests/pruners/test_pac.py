import networkx as nx
import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import norm

import lingam_core as lc


def plain_pac(frame, order, alpha):
    """PaC by the book, from regressions on the rows. Returns the graph and each p-value."""
    graph, p_values = nx.DiGraph(), {}

    def ols(target, given):
        return sm.OLS(frame[target], frame[list(given)].assign(constant=1.0)).fit()

    for effect in order:
        candidates = []
        for cause in graph:
            blanket = list(nx.moral_graph(graph)[cause])
            r = np.corrcoef(ols(effect, blanket).resid, ols(cause, blanket).resid)[0, 1]
            z = np.arctanh(r) * np.sqrt(len(frame) - len(blanket) - 3)
            p_values[cause, effect] = 2 * norm.sf(abs(z)), set(blanket)
            if p_values[cause, effect][0] < alpha:
                candidates.append(cause)
        graph.add_node(effect)
        second = ols(effect, candidates).pvalues
        for cause in candidates:
            p_values[cause, effect] = second[cause], set(candidates) - {cause}
            if second[cause] < alpha:
                graph.add_edge(cause, effect)
    return graph, p_values


@pytest.mark.parametrize(("seed", "alpha"), [(0, 0.001), (1, 0.05), (2, 0.05), (3, 0.4)])
def test_edges_and_evidence_match_a_plain_implementation(seed, alpha):
    frame = lc.simulate(8, 300, density=3, seed=seed).frame
    fit = lc.fit(frame)
    expected, tests = plain_pac(frame, fit.order, alpha)
    graph = lc.prune(fit, "pac", alpha)
    assert set(graph.to_networkx().edges) == set(expected.edges)
    for edge in graph.evidence.itertuples():
        p_value, given = tests[edge.cause, edge.effect]
        assert edge.p_value == pytest.approx(p_value, rel=1e-6, abs=1e-12)
        assert set(edge.given) == given


@pytest.mark.parametrize(("density", "published"), [(1, 0.951), (3, 0.920), (np.inf, 0.874)])
def test_mean_f1_matches_an_independent_run(density, published):
    scores = []
    for seed in range(100):
        simulation = lc.simulate(10, 1000, density=density, seed=seed)
        graph = lc.prune(lc.fit(simulation.frame, order=simulation.order), "pac", 0.05)
        scores.append(lc.score(graph, simulation.graph).f1)
    # Both means have a standard error of up to 0.008; this is 2.5 of their difference's.
    assert np.mean(scores) == pytest.approx(published, abs=0.028)


def test_weights_are_least_squares_refits_in_the_tables_units():
    frame = lc.simulate(6, 500, seed=4).frame * [1, 10, 100, 0.1, 1e4, 3]
    for effect, edges in lc.prune(lc.fit(frame), "pac").edges.groupby("effect"):
        refit = sm.OLS(frame[effect], sm.add_constant(frame[list(edges.cause)])).fit()
        assert list(edges.weight) == pytest.approx(list(refit.params[1:]), rel=1e-8)
