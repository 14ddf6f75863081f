"""Run a study's trials through joblib.

A trial depends on the study's seed and its own number alone, so the results are the same on any
number of workers and on any joblib backend. Every design gets the same seeds, and one trial of
each design comes before the next of any, so a stopped run is a smaller, balanced one.
"""

from collections import deque
from collections.abc import Generator
from contextlib import closing
from functools import cache
from importlib import import_module
from itertools import islice, takewhile
from threading import Event

import numpy as np
from threadpoolctl import ThreadpoolController

from lingam_core.experiments.study import Point, Results, Row, Study
from lingam_core.model.messages import InputError, Progress, no_progress


def run(
    study: Study, *, seed: int = 0, workers: int | None = -1, progress: Progress = no_progress
) -> Results:
    """Run every trial. `workers` is joblib's `n_jobs`, so −1 takes every core or cluster worker."""
    with closing(stream(study, seed=seed, workers=workers)) as growing:
        for results in growing:
            progress(results.done / study.size)
    return results


def stream(
    study: Study, *, seed: int = 0, workers: int | None = -1, after: Results | None = None
) -> Generator[Results, None, None]:
    """The results so far, after each trial. Closing the generator stops the run.

    `after` takes up a stopped run of the same study and seed.
    """
    from joblib import Parallel, delayed

    if seed < 0:
        raise InputError(f"The seed cannot be {seed}. Choose 0 or more.")
    rows, start = (list(after.rows), after.done) if after else ([], 0)
    stopped = Event()
    tasks = (
        delayed(_trial)(point, trial, seed)
        for trial in range(study.trials)
        for point in study.points
    )
    parallel = Parallel(workers, return_as="generator", batch_size=1)
    outputs = parallel(takewhile(lambda task: not stopped.is_set(), islice(tasks, start, None)))
    try:
        for done, output in enumerate(outputs, start=start + 1):
            rows += output
            yield Results(study=study, seed=seed, rows=tuple(rows), done=done)
    except GeneratorExit:
        # Abandoning `outputs` would make joblib kill its workers, which other runs may share.
        stopped.set()
        deque(outputs, maxlen=0)


def _trial(point: Point, trial: int, study_seed: int) -> list[Row]:
    seed = int(np.random.SeedSequence([study_seed, trial]).generate_state(1)[0])
    # More threads would round differently, and so could tip a close decision.
    with _thread_pools().limit(limits=1):
        return [{"trial": trial, "seed": seed} | row for row in point(seed)]


@cache
def _thread_pools() -> ThreadpoolController:
    # Loaded first, so that SciPy's own BLAS is found and no method is timed for the import.
    import_module("scipy.optimize")
    return ThreadpoolController()
