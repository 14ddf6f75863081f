"""The fit and the graphs of the data in use, each computed once."""

import streamlit as st

import lingam_core as lc
from lingam_core.model.sample import Sample
from lingam_core.model.screening import require_sample
from lingam_core.pruners import open_path
from pages._ui import cache, jobs, state


def sample() -> Sample:
    data = state.dataset()
    return cache.remember(("sample", data.key), lambda: require_sample(data.frame))


def fit(method: str | None = None, *, ask: bool = True) -> lc.Fit:
    """The fit by the chosen estimator, or by another. Stops to ask if it would take long."""
    settings, table = state.settings(), sample()
    method = method or settings.method
    unit_free = settings.unit_free or method != "ica"
    key, label = ("fit", table, method, unit_free, settings.knowledge), lc.ESTIMATORS[method].label
    if ask and not (cache.known(key) or jobs.agreed(key, fit_seconds(method), label)):
        st.stop()
    return jobs.run(
        key,
        f"Fitting {label}",
        lambda progress: lc.fit(
            table, method, knowledge=settings.knowledge, unit_free=unit_free, progress=progress
        ),
    )


def fit_seconds(method: str) -> float:
    return lc.ESTIMATORS[method].seconds(*state.dataset().frame.shape)


def path(fitted: lc.Fit, pruner: str) -> lc.PruningPath:
    """A pruner's path, with the levels computed so far. Raises InputError if it cannot run."""
    return cache.remember(("path", fitted, pruner), lambda: open_path(fitted, pruner))


def graph(pruner: str | None = None, fitted: lc.Fit | None = None) -> lc.PrunedGraph:
    """The graph at the current α, by default the one that the visitor follows."""
    settings = state.settings()
    fitted, pruner = fitted or fit(), pruner or settings.pruner
    levels, entry = path(fitted, pruner), lc.PRUNERS[pruner]
    if not (
        levels.ready(settings.alpha) or jobs.agreed(levels, entry.seconds(fitted), entry.label)
    ):
        st.stop()
    with jobs.progress(f"Pruning by {entry.label}") as progress:
        return levels.at(settings.alpha, progress)


def own_graph(pruner: str, fitted: lc.Fit) -> lc.PrunedGraph:
    """The graph at the pruner's own default α."""
    entry = lc.PRUNERS[pruner]
    with jobs.progress(f"Pruning by {entry.label}") as progress:
        return path(fitted, pruner).at(entry.default_alpha(fitted), progress)
