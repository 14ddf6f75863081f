"""The live panel: graphs side by side that follow the α slider during the drag.

The browser gets every level in advance. Quick levels are computed before the panel is drawn, and
slow ones after the rest of the page, a batch at a time, so that the page never waits for them.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from time import thread_time
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.figures.layout import Layout, layout_of
from lingam_core.figures.live import film
from lingam_core.model.messages import Progress
from lingam_core.model.path import nearest_level
from lingam_core.stats.arrays import BoolArray
from pages._ui import assets, compute, glossary, jobs, state
from pages._ui.turns import TURNS

# In CPU time: by the clock, a busy server would draw each page more often, and get busier.
FIRST_SECONDS, BATCH_SECONDS = 0.2, 1.0
PATH_COST = 25  # a whole path takes about this many times one level

_component = st.components.v2.component(
    "live_panel",
    html=assets.text("live_panel.html"),
    css=assets.text("live_panel.css"),
    js=assets.text("live_panel.js"),
)
Remark = Callable[[lc.PrunedGraph], str]  # a word or two for the heading, at each level
Task = tuple[lc.PruningPath, float]
_waiting: ContextVar[list[Task]] = ContextVar("waiting")


@dataclass(frozen=True, eq=False)
class Side:
    """One graph of the panel: a pruner on a fit, or the reason why it cannot run."""

    fit: lc.Fit
    pruner: str
    title: str
    path: lc.PruningPath | None
    refusal: str = ""
    remark: Remark | None = None

    def ready(self, alpha: float) -> lc.PrunedGraph | None:
        return self.path.ready(alpha) if self.path else None


def side(fit: lc.Fit, pruner: str, title: str = "", remark: Remark | None = None) -> Side:
    title = title or lc.PRUNERS[pruner].label
    try:
        return Side(fit, pruner, title, compute.path(fit, pruner), remark=remark)
    except lc.InputError as error:
        return Side(fit, pruner, title, None, str(error))


def panel(
    sides: Sequence[Side],
    *,
    key: str,
    truth: lc.Graph | None = None,
    layout: Layout | None = None,
    hidden: BoolArray | None = None,
    height: str = "540px",
) -> None:
    """Show the sides under one slider, which sets the visitor's α.

    `layout` fixes the nodes' places, edges in `hidden` are not drawn, and `height` is CSS.
    """
    settings = state.settings()
    paths = list(dict.fromkeys(side.path for side in sides if side.path))
    with suppress(TimeoutError):
        give_up = _deadline(FIRST_SECONDS)
        for path, alpha in _tasks(paths, settings.alpha):
            path.at(alpha, give_up)
            give_up(0)

    graphs = [[side.ready(alpha) for alpha in lc.ALPHAS] for side in sides]
    scene, frames = film(layout or layout_of(sides[0].fit), graphs, truth, hidden)
    view = st.session_state.get(f"{key}.view", {})
    edge = view.get("edge")
    edge = edge if edge and set(edge) <= set(sides[0].fit.names) else None
    _component(
        key=key,
        on_view_change=lambda: _adopt(key),
        data={
            "scene": scene,
            "sides": [_side_data(*each, edge) for each in zip(sides, graphs, frames, strict=True)],
            "view": {
                "level": nearest_level(settings.alpha),
                "truth": settings.show_truth,
                "edge": edge,
                "tick": view.get("tick", 0),
            },
            "height": height,
            "help": {term: glossary.meaning(term) for term in ("α", "F1", "SHD", "undecided")},
        },
    )
    for path in paths:
        _offer(path, settings.alpha)
    _waiting.get().extend(_tasks(paths, settings.alpha))


def drawing() -> bool:
    """Is a panel on this page still waiting for its graph at the current α?"""
    return any(alpha == state.settings().alpha for _, alpha in _waiting.get())


@contextmanager
def filling() -> Iterator[None]:
    """Round a page: once it is drawn, compute a batch of missing levels and draw it again."""
    tasks: list[Task] = []
    _waiting.set(tasks)
    yield
    if not tasks:
        return
    end = thread_time() + BATCH_SECONDS
    with st.container(key="filling"):
        for path, alpha in tasks:
            with jobs.progress(f"{lc.PRUNERS[path.pruner].label} at α = {alpha:g}") as progress:
                path.at(alpha, progress)
            if alpha == state.settings().alpha or thread_time() > end:
                break
    st.rerun()


def _seconds(path: lc.PruningPath) -> float:
    return lc.PRUNERS[path.pruner].seconds(path.fit)


def _path_seconds(path: lc.PruningPath) -> float:
    at_once = lc.PRUNERS[path.pruner].shares_levels or not path.has_alpha
    return _seconds(path) * (1 if at_once else PATH_COST)


def _tasks(paths: Sequence[lc.PruningPath], alpha: float) -> list[Task]:
    """The missing levels that may run: the current α first, quick pruners first, then outwards."""
    paths, here = sorted(paths, key=_seconds), nearest_level(alpha)
    outwards = sorted(range(len(lc.ALPHAS)), key=lambda level: abs(level - here))
    tasks = [(path, alpha) for path in paths if jobs.allowed(path, _seconds(path))]
    for path in paths:
        if jobs.allowed((path, "whole"), _path_seconds(path)):
            tasks += [(path, lc.ALPHAS[level]) for level in outwards]
    return [(path, level) for path, level in tasks if path.ready(level) is None]


def _offer(path: lc.PruningPath, alpha: float) -> None:
    label = lc.PRUNERS[path.pruner].label
    if jobs.agreed(path, _seconds(path), f"{label} at this α") and path.has_alpha:
        jobs.agreed((path, "whole"), _path_seconds(path), f"{label} at every α")


def _deadline(seconds: float) -> Progress:
    end = thread_time() + seconds

    def check(done: float) -> None:
        TURNS.give_way()
        if thread_time() > end:
            raise TimeoutError

    return check


def _side_data(
    side: Side,
    graphs: Sequence[lc.PrunedGraph | None],
    frames: Sequence[dict[str, Any] | None],
    edge: Sequence[str] | None,
) -> dict[str, Any]:
    pruner, path = lc.PRUNERS[side.pruner], side.path
    own_alpha = pruner.default_alpha(side.fit) if path and pruner.has_alpha else 0.05
    message = side.refusal or f"Computing {pruner.label} at this α…"
    if path and not jobs.allowed(path, _seconds(path)):
        message = (
            f"{pruner.label} would take about {jobs.duration(_seconds(path))}. Start it below."
        )
    return {
        "title": side.title,
        "pruner": side.pruner,
        "summary": pruner.summary,
        "hasAlpha": pruner.has_alpha,
        "ownLevel": None if own_alpha == 0.05 else nearest_level(own_alpha),
        "message": message,
        "filling": bool(path and jobs.allowed((path, "whole"), _path_seconds(path))),
        "frames": frames,
        "remarks": side.remark and [graph and side.remark(graph) for graph in graphs],
        "reasons": edge and [graph and graph.why(*edge).reason for graph in graphs],
    }


def _adopt(key: str) -> None:
    view = st.session_state[f"{key}.view"] = st.session_state[key]["view"]
    state.update(alpha=lc.ALPHAS[view["level"]], show_truth=bool(view["truth"]))
