import numpy as np
import pytest
from scipy import stats

from lingam_core.stats.efficiency import fit_score_function


@pytest.mark.parametrize(
    ("shape", "information"),
    # The variance times the Fisher information for location.
    [
        (stats.norm(), 1),
        (stats.logistic(), np.pi**2 / 9),
        (stats.t(5), 1.25),
        (stats.gamma(6), 1.5),
    ],
    ids=["gaussian", "logistic", "t", "gamma"],
)
def test_it_finds_the_true_score_function(shape, information):
    found, agreement = [], []
    for values in shape.rvs((9, 5000), random_state=np.random.default_rng(0)):
        u = (values - shape.mean()) / shape.std()
        fitted = fit_score_function(u)
        true = shape.logpdf(values - 1e-5) - shape.logpdf(values + 1e-5)
        found.append(fitted.information)
        agreement.append(np.corrcoef(fitted(u), true)[0, 1])
    # Smoothing misses some of the gamma's, which sits in the few values near zero.
    assert 0.85 < np.median(found) / information < 1.05
    assert np.median(agreement) > 0.95
