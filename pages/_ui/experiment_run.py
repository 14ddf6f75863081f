"""Run an experiment, and show its results as they arrive.

Trials run in low-priority processes that all visitors share, so they never hold up a page. Any
click, or leaving, ends this script run, and with it the supply of trials.
"""

import os
from collections.abc import Hashable
from concurrent.futures import BrokenExecutor
from contextlib import closing
from time import monotonic, thread_time

import streamlit as st
from joblib import cpu_count, parallel_config
from streamlit.delta_generator import DeltaGenerator

from lingam_core.experiments import Results, Study, stream
from pages._ui import experiment_results, jobs, messages
from pages._ui.experiment_choice import Request

MOST_WORKERS = 8
NICENESS = 4  # pages come first, but other programs cannot starve a run
TICK_SECONDS, REDRAW_SECONDS = 0.2, 1.5


def show(request: Request) -> None:
    study = request.study()
    st.subheader(study.title, anchor=False)
    messages.note(study.design)
    # Only the latest run of each experiment is kept, and only for this visit.
    latest = st.session_state.setdefault("experiments.latest", {})
    choices, results = latest.get(request.name, (None, None))
    if choices != request.choices or results.seed != request.seed:
        results = None
    with st.container(horizontal=True, vertical_alignment="center"):
        button, status = st.empty(), st.empty()
    body = st.empty()
    label = "Run" if results is None or results.complete else "Continue"
    if button.button(label, type="primary", icon=":material/play_arrow:", key="experiments.run"):
        button.button("Stop", icon=":material/stop:", key="experiments.stop")
        try:
            _run(request, study, results if label == "Continue" else None, latest, status, body)
        except BrokenExecutor:
            st.toast("A worker process died, perhaps for lack of memory. You can continue the run.")
        st.rerun()
    status.caption(_state(study, results))
    with body.container():
        experiment_results.show(study, results, request.name)
        if study.claims:
            experiment_results.all_claims({name: run for name, (_, run) in latest.items()})


def _run(
    request: Request,
    study: Study,
    after: Results | None,
    latest: dict[str, tuple[Hashable, Results]],
    status: DeltaGenerator,
    body: DeltaGenerator,
) -> None:
    first, started = after.done if after else 0, monotonic()
    status.progress(first / study.size, "Starting")
    tick = redraw = started
    # With one worker, joblib would run the trials inside the server.
    workers = min(max(cpu_count(), 2), MOST_WORKERS)
    politely = {"initializer": os.nice, "initargs": (NICENESS,)} if hasattr(os, "nice") else {}
    growing = stream(study, seed=request.seed, workers=workers, after=after)
    with parallel_config("loky", **politely), closing(growing):
        for results in growing:
            latest[request.name] = request.choices, results
            if (now := monotonic()) > tick:
                status.progress(results.done / study.size, _pace(results, first, now - started))
                tick = now + TICK_SECONDS
            if now > redraw:
                used = thread_time()
                with body.container():
                    experiment_results.so_far(results)
                # Drawing does share the server, so it gets a fifth of the time at most.
                redraw = monotonic() + max(REDRAW_SECONDS, 4 * (thread_time() - used))


def _pace(results: Results, first: int, seconds: float) -> str:
    size, done = results.study.size, results.done
    if seconds < 5 or done - first < len(results.study.points):
        return f"{done:,} of {size:,} tables"
    left = jobs.duration(seconds * (size - done) / (done - first))
    return f"{done:,} of {size:,} tables, about {left} left"


def _state(study: Study, results: Results | None) -> str:
    if results is None:
        return "Nothing is stored: every number is computed when you ask."
    if results.complete:
        return f"Finished {study.size:,} tables with seed {results.seed}. Bars are 95% intervals."
    return f"Stopped after {results.done:,} of {study.size:,} tables. Bars are 95% intervals."
