"""The checks and the resampled results of a graph, each computed once."""

from time import thread_time

import streamlit as st

import lingam_core as lc
from lingam_core.analysis.checks import Checks, check
from lingam_core.analysis.intervals import EffectIntervals, effect_intervals, no_intervals
from lingam_core.analysis.resampling import refit
from lingam_core.analysis.stability import Stability, bootstrap
from lingam_core.model.messages import Progress
from pages._ui import cache, jobs, messages

RESAMPLES = 200
UNASKED_SECONDS = 10


def checks(graph: lc.PrunedGraph) -> Checks:
    return jobs.run(
        ("checks", graph),
        "Checking the assumptions",
        lambda progress: check(graph, progress=progress),
    )


def stability(graph: lc.PrunedGraph, resamples: int, seed: int) -> Stability:
    """Stops the page to ask if it would take long."""
    key = "stability", graph, resamples, seed
    seconds = resamples * (_refit_seconds(graph.fit) + lc.PRUNERS[graph.pruner].seconds(graph.fit))
    if not _wanted(key, seconds, f"{resamples:,} resamples"):
        st.stop()
    return jobs.run(
        key,
        f"Fitting {resamples:,} resamples",
        lambda progress: bootstrap(graph, resamples=resamples, seed=seed, progress=progress),
    )


def intervals(fit: lc.Fit) -> EffectIntervals | None:
    """None, and a button to ask for them, if they would take long; None if rows are too few."""
    key = "intervals", fit
    if not _wanted(key, RESAMPLES * _refit_seconds(fit), "resamples for intervals"):
        return None
    try:
        return jobs.run(
            key,
            "Resampling for the intervals",
            lambda progress: effect_intervals(fit, resamples=RESAMPLES, progress=progress),
        )
    except lc.InputError as error:
        messages.show_caveats([no_intervals(error)])
        return None


def _wanted(key: tuple[object, ...], seconds: float, what: str) -> bool:
    return cache.known(key) or jobs.agreed(key, seconds, what, above=UNASKED_SECONDS)


def _refit_seconds(fit: lc.Fit) -> float:
    """Timed where that is quick: ICA can take 30 times its forecast when rows are few."""
    forecast = lc.ESTIMATORS[fit.method].seconds(fit.sample.n_rows, fit.sample.n_variables)
    if forecast * RESAMPLES > jobs.ASK_ABOVE_SECONDS:
        return forecast

    def timed(progress: Progress) -> float:
        start = thread_time()
        refit(fit, fit.sample, fit.method, progress)
        return thread_time() - start

    return max(forecast, jobs.run(("refit seconds", fit), "Timing one fit", timed))
