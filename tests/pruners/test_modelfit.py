import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import chi2

import lingam_core as lc
from lingam_core.stats.arrays import earlier, reorder
from lingam_core.stats.misfit import Misfit
from lingam_core.stats.wald import unmixing_variance


def published_t2(x, weights, error_sd):
    """T2 exactly as the paper writes it, with its p(p+1)/2-dimensional matrices."""
    n, p = x.shape
    a, b = np.tril_indices(p)
    mixing = np.linalg.inv(np.eye(p) - weights)
    model = mixing * error_sd**2 @ mixing.T
    residual = (np.cov(x.T) - model)[a, b]
    columns = [mixing[a, i] * mixing[b, i] for i in range(p)] + [
        mixing[a, i] * model[b, j] + model[a, j] * mixing[b, i] for i, j in np.argwhere(weights)
    ]
    jacobian, inverse = np.array(columns).T, np.linalg.inv(np.cov((x[:, a] * x[:, b]).T))
    pull = jacobian.T @ inverse @ residual
    f = residual @ inverse @ residual - pull @ np.linalg.solve(
        jacobian.T @ inverse @ jacobian, pull
    )
    return n * f / (1 + f)


def plain_modelfit(fit, alpha):
    x, weights, last = fit.sample.standardised, fit.coefficients.copy(), 0.0
    variance = unmixing_variance(x, fit.unmixing, corrected=False)
    wald_p = chi2.sf(fit.unmixing**2 / variance, 1)
    for i, j in sorted(np.argwhere(fit.allowed), key=lambda edge: -wald_p[tuple(edge)]):
        if wald_p[i, j] > alpha:
            trial = weights.copy()
            trial[i, j] = 0
            t2, df = published_t2(x, trial, fit.error_sd), (fit.allowed & (trial == 0)).sum()
            if chi2.sf(abs(t2 - last), 1) > alpha and chi2.sf(t2, df) > alpha:
                weights, last = trial, t2
    return weights != 0


def test_wald_variances_match_the_authors_package(reference):
    centred = (reference.frame - reference.frame.mean()).to_numpy()
    variance = unmixing_variance(centred, np.array(reference.W), corrected=False)
    assert_allclose(variance, reference.avar_W, rtol=1e-8)


def test_t2_matches_the_authors_package(reference):
    fit, order = reference.fit, reference.fit.sequence
    misfit = Misfit(
        fit.sample.standardised[:, order], reorder(fit.coefficients, order), fit.error_sd[order]
    )
    for model in reference.fits:
        absent = reorder(earlier(order) & (np.array(model["B"]) == 0), order)
        assert absent.sum() == model["df"]
        assert misfit.t2(absent) == pytest.approx(model["T2"], rel=1e-8, abs=1e-8)


def test_the_trace_matches_the_authors_package(reference):
    trace = pd.DataFrame(lc.prune(reference.fit, "modelfit", 0.05).ruling.trace)
    stored = pd.DataFrame(reference.modelfit_trace)
    assert_allclose(trace.to_numpy(float), stored.to_numpy(float), rtol=0, atol=1e-8)


def test_our_own_ica_leads_to_the_authors_graph(reference):
    graph = lc.prune(reference.own_fit, "modelfit", 0.05)
    assert_array_equal(graph.adjacency, np.array(reference.pruned_modelfit) != 0)


@pytest.mark.parametrize("seed", range(6))
def test_the_fast_path_makes_the_decisions_of_the_plain_algorithm(seed):
    fit = lc.fit(lc.simulate(8, 400, generator=["2006", "2011"][seed % 2], seed=seed).frame)
    path = lc.pruning_path(fit, "modelfit")
    for alpha in (0.0001, 0.01, 0.1, 0.5):
        assert_array_equal(path.at(alpha).adjacency, plain_modelfit(fit, alpha))


def test_too_few_rows_are_refused_with_the_number_needed():
    frame = lc.simulate(12, 67, seed=0).frame
    with pytest.raises(lc.InputError, match="at least 67, and this table has 66"):
        lc.pruning_path(lc.fit(frame[:66]), "modelfit")
    assert lc.prune(lc.fit(frame), "modelfit").n_edges <= 66


def test_on_real_data_it_keeps_most_edges_and_says_why(shared_data):
    fit = lc.fit(pd.read_csv(shared_data / "tables" / "light_tunnel_small.csv"))
    modelfit, pac = lc.prune(fit, "modelfit"), lc.prune(fit, "pac")
    assert modelfit.n_edges >= 2 * pac.n_edges
    assert "modelfit-refuses" in {caveat.code for caveat in modelfit.caveats}
