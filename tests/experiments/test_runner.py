from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import joblib
import pytest
from pandas.testing import assert_frame_equal

import lingam_core as lc
from lingam_core.experiments import experiment, run, stream

STUDY = experiment("hao-figure-1", trials=2)


@pytest.fixture(scope="module")
def alone():
    return run(STUDY, seed=5, workers=1)


def test_two_workers_give_the_same_results_while_another_run_is_stopped(alone):
    other = stream(replace(STUDY, trials=10_000), workers=2)
    next(other)
    with ThreadPoolExecutor() as threads:
        shared = threads.submit(run, STUDY, seed=5, workers=2)
        next(other)
        other.close()
        assert_frame_equal(shared.result().trials, alone.trials, check_exact=True)


def test_a_dask_cluster_gives_the_same_results(alone):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None}
    # Without a dashboard the scheduler still serves its health checks, so keep them on loopback.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **local
        ) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        results = run(STUDY, seed=5)
        assert client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks) >= STUDY.size
    assert_frame_equal(results.trials, alone.trials, check_exact=True)


def test_a_stopped_run_can_be_taken_up(alone):
    *_, partial = islice(stream(STUDY, seed=5, workers=1), 7)
    assert not partial.complete
    *_, whole = stream(STUDY, seed=5, workers=1, after=partial)
    assert whole.complete
    assert_frame_equal(whole.trials, alone.trials, check_exact=True)


def test_progress_stops_the_supply_of_trials():
    seeds = []

    def stop(done):
        raise TimeoutError

    study = replace(STUDY, points=(lambda seed: seeds.append(seed) or [{}],), trials=100)
    with pytest.raises(TimeoutError):
        run(study, workers=1, progress=stop)
    assert len(seeds) == 1


def test_a_trials_seed_gives_its_table(alone):
    row = alone.trials.query("`in-degree` == '3' and method == 'PaC'").iloc[-1]
    simulation = lc.simulate(10, 1000, density=3, seed=row.seed)
    graph = lc.prune(lc.fit(simulation.frame, order=simulation.order), "pac")
    assert lc.score(graph, simulation.graph).f1 == row.f1


def test_another_seed_gives_other_tables(alone):
    assert next(stream(STUDY, seed=6, workers=1)).trials.seed[0] not in set(alone.trials.seed)
    with pytest.raises(lc.InputError, match="seed cannot be -1"):
        run(STUDY, seed=-1)
