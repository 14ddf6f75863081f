import numpy as np
import pytest
from scipy import stats

from lingam_core.stats.entropy import negentropy, spread_ties

SHAPES = [
    stats.norm(),
    stats.laplace(),
    stats.t(5),
    stats.gumbel_r(),
    stats.gamma(3),
    stats.beta(2, 2),
]


@pytest.mark.parametrize("n_rows", [1000, 20_000])
@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.dist.name)
def test_it_agrees_with_the_exact_entropy(shape, n_rows):
    values = shape.ppf((np.arange(n_rows) + 0.5) / n_rows)
    exact = stats.norm(scale=values.std()).entropy() - shape.entropy()
    # Learning a shape costs some nats in all, and a sharp edge is finer than the grid.
    assert exact - 0.01 - 15 / n_rows < negentropy(values - values.mean()) < exact + 0.005


def test_it_follows_a_shape_with_three_peaks():
    rng = np.random.default_rng(0)
    values = rng.integers(-1, 2, 5000) + 0.1 * rng.normal(size=5000)
    exact = np.log(values.std() / 0.1) - np.log(3)
    assert negentropy(values - values.mean()) == pytest.approx(exact, abs=0.05)


def test_scale_and_sign_change_nothing():
    values = np.random.default_rng(0).exponential(size=300) - 1
    assert negentropy(-1000 * values) == pytest.approx(negentropy(values), abs=1e-9)


def test_spreading_ties_undoes_rounding_and_leaves_other_columns_alone():
    smooth = np.random.default_rng(0).normal(size=4000)
    rounded = (2 * smooth).round() / 2
    untouched, spread = spread_ties(np.array([smooth, rounded]))
    assert np.array_equal(untouched, smooth)
    assert negentropy(rounded) > 0.5
    assert negentropy(spread) == pytest.approx(0, abs=0.01)
