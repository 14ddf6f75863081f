"""What every estimator promises."""

import numpy as np
import pandas as pd
import pytest

import lingam_core as lc
from lingam_core.stats.arrays import earlier

pytestmark = pytest.mark.parametrize("method", list(lc.ESTIMATORS))


class Stop(Exception):
    pass


@pytest.mark.parametrize("seed", range(4))
def test_units_and_column_order_change_nothing(method, seed):
    rng = np.random.default_rng(seed)
    frame = lc.simulate(9, 1000, generator=["2006", "2011"][seed % 2], seed=seed).frame
    units = 10 ** rng.uniform(-4, 4, 9) * rng.choice([-1, 1], 9)
    changed = ((frame + 7) * units).iloc[:, rng.permutation(9)]
    assert lc.fit(changed, method).order == lc.fit(frame, method).order


@pytest.mark.parametrize("seed", range(6))
def test_knowledge_is_obeyed_even_when_it_is_wrong(method, seed):
    frame = lc.simulate(10, 300, density=3, seed=seed).frame
    a, b, c, d, e, f, g, h, *_ = np.random.default_rng(seed).permutation(frame.columns)
    knowledge = lc.Knowledge(
        tiers=[[a, b], [c], [d]],
        roots=[e],
        sinks=[f],
        required=[(d, g), (g, h)],
        forbidden=[(a, c)],
    )
    fit = lc.fit(frame, method, knowledge=knowledge)
    assert sorted(fit.order) == sorted(frame.columns)
    assert not (fit.constraints.after & ~earlier(fit.sequence)).any()


def test_no_edge_runs_against_the_airfoil_tiers(method, shared_data):
    frame = pd.read_csv(shared_data / "tables" / "airfoil.csv")
    tier = pd.read_csv(shared_data / "tables" / "airfoil_tiers.csv", index_col=0).tier
    knowledge = lc.Knowledge(tiers=[list(names) for names in tier.groupby(tier).groups.values()])
    edges = lc.prune(lc.fit(frame, method, knowledge=knowledge), "efficient").edges
    assert len(edges) >= 5
    assert (edges.cause.map(tier) <= edges.effect.map(tier)).all()


@pytest.mark.parametrize(("variables", "rows"), [(2, 10), (12, 15)])
def test_the_smallest_tables_work(method, variables, rows):
    graph = lc.prune(lc.fit(lc.simulate(variables, rows).frame, method), "efficient", 0.5)
    assert np.isfinite(graph.matrix).all()
    assert graph.evidence.p_value.between(0, 1).all()


def test_progress_rises_and_can_stop_the_fit(method):
    frame, seen = lc.simulate(6, 500).frame, []
    lc.fit(frame, method, progress=seen.append)
    assert seen == sorted(seen)
    assert 0 <= seen[0] < seen[-1] <= 1

    def stop(done):
        raise Stop

    with pytest.raises(Stop):
        lc.fit(frame, method, progress=stop)


def test_the_forecast_tells_a_small_table_from_a_large_one(method):
    seconds = lc.ESTIMATORS[method].seconds
    assert 0 < seconds(1000, 10) < 0.5 < seconds(100_000, 200)
