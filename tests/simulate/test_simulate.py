import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from lingam_core import Graph, InputError
from lingam_core.simulate import simulate, simulate_from
from lingam_core.simulate.graphs import GENERATORS
from lingam_core.simulate.noise import BACH_JORDAN, NOISES

EDGES = pd.DataFrame(
    [("c", "b", -0.5), ("a", "c", 2.0), (None, None, None), ("d", None, 1)],
    columns=["cause", "effect", "weight"],
)


def errors(simulation):
    return simulation.frame - simulation.frame @ simulation.graph.weights.T


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("seed", range(3))
def test_the_truth_leaves_uncorrelated_errors_and_follows_the_order(generator, seed):
    made = simulate(8, 20_000, generator=generator, seed=seed)
    assert_allclose(errors(made).corr(), np.eye(8), atol=4.5 / np.sqrt(20_000))
    assert not np.triu(made.graph.weights.loc[made.order, made.order]).any()


@pytest.mark.parametrize("draw", [*NOISES.values(), *BACH_JORDAN[1:]])
def test_noise_is_standardised(draw):
    values = draw(np.random.default_rng(0), 100_000)
    # Four standard errors of the sd at a kurtosis of 12, the heaviest here.
    assert_allclose([values.mean(), values.std()], [0, 1], atol=0.021)


def test_densities_mean_what_they_say():
    assert sorted(simulate(6, 10, density=2).graph.adjacency.sum(axis=1)) == [0, 1, 2, 2, 2, 2]
    assert simulate(6, 10, density=np.inf).graph.n_edges == 15
    edges = simulate(200, 10, generator="2011", density=5).graph.n_edges
    assert edges == pytest.approx(500, abs=4 * np.sqrt(500))


def test_a_seed_fixes_the_model_whatever_the_rows_noise_and_switches():
    other = simulate(rows=50, noise="gaussian", hidden_cause=True, nonlinear=True, outliers=True)
    assert other.graph.weights.equals(simulate().graph.weights)
    assert len(other.broken) == 3
    assert simulate().frame.equals(simulate().frame)
    assert not simulate(seed=1).frame.equals(simulate().frame)


def test_a_table_of_edges_gives_its_weights_back():
    made = simulate_from(EDGES, 20_000)
    assert set(made.frame.columns) == set("abcd")
    for cause, effect, weight in EDGES.dropna().to_numpy():
        line = stats.linregress(made.frame[cause], made.frame[effect])
        assert line.slope == pytest.approx(weight, abs=4 * line.stderr)
    assert simulate_from(made.graph, 20_000).frame.equals(made.frame)


@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_cause_correlates_two_errors_and_no_others(seed):
    made = simulate(6, 20_000, hidden_cause=True, seed=seed)
    related = errors(made).corr().abs() - np.eye(6) > 0.05
    assert set(related.columns[related.any()]) == set(made.confounded)
    assert not made.graph.to_networkx().to_undirected().has_edge(*made.confounded)


@pytest.mark.parametrize("seed", range(4))
def test_the_nonlinear_switch_bends_one_equation_into_a_parabola(seed):
    bent = simulate(6, 500, nonlinear=True, seed=seed)
    change = errors(bent) - errors(simulate(6, 500, seed=seed))
    cause, effect = bent.curved
    assert list(change.columns[change.abs().max() > 1e-9]) == [effect]
    parabola = np.polynomial.Polynomial.fit(bent.frame[cause], change[effect], 2)
    assert_allclose(parabola(bent.frame[cause].to_numpy()), change[effect], atol=1e-9)


def test_outliers_change_one_cell_in_one_row_of_a_hundred():
    clean, made = simulate().frame, simulate(outliers=True)
    jumps = ((made.frame - clean).abs() / clean.std(ddof=0)).to_numpy()
    assert tuple(np.nonzero(jumps)[0]) == made.outlier_rows
    assert len(made.outlier_rows) == 10
    assert jumps[jumps > 0].min() >= 15


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: simulate(201), "2 to 200 variables"),
        (lambda: simulate(100, 10**6), "200,000 rows"),
        (lambda: simulate(seed=-1), "seed"),
        (lambda: simulate(noise="pink"), "no noise 'pink'"),
        (lambda: simulate(density=0, nonlinear=True), "needs an edge"),
        (lambda: simulate_from(EDGES.replace("b", "a")), "cycle: . → . → ."),
        (lambda: simulate_from(pd.concat([EDGES, EDGES.assign(weight=3)])), "second weight"),
        (lambda: simulate_from(Graph.from_edges([("a", "b", np.nan)])), "a → b has none"),
    ],
)
def test_impossible_requests_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
