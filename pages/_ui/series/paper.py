"""Tab: the 2006 paper's four series, with what it reports beside what comes out now."""

import streamlit as st

import lingam_core as lc
from lingam_core.timeseries.examples import REAL_SERIES
from lingam_core.timeseries.paper import PAPER_WINDOWS, REPORTED, against_the_paper
from pages._ui import cache, controls, messages, state
from pages._ui.series import real
from pages._ui.series.direction import COLOURS


def show() -> None:
    messages.prose(
        "Shimizu and colleagues ran LiNGAM on windows of 22 real series, with no transform. Five "
        "came out forward, nine reversed, one with no edges and seven inconsistent. These are the "
        "four that they describe."
    )
    with st.container(horizontal=True, gap="medium"):
        method, pruner = controls.estimator(), controls.pruner("left", label="Pruner")
        controls.alpha(width=320, disabled=not lc.PRUNERS[pruner].has_alpha)
    alpha = state.settings().alpha
    series = {key: found.timeline for key in REPORTED if (found := real.available(key))}
    table = cache.remember(
        ("ts paper", *series.values(), method, pruner, alpha),
        lambda: against_the_paper(series, method=method, pruner=pruner, alpha=alpha),
    )
    windows = [f"window {window}" for window in PAPER_WINDOWS]
    lines = [
        [
            "Series",
            "The paper",
            *(f"Now, {name.replace(' ', '&nbsp;')}" for name in windows),
            "Why",
        ],
        ["---"] * 6,
    ]
    for key, (reported, comment) in REPORTED.items():
        now = map(_coloured, table.loc[key, windows]) if key in series else ["*no file yet*"] * 3
        lines.append([REAL_SERIES[key].title, _coloured(reported), *now, comment])
    messages.prose("\n".join(f"| {' | '.join(line)} |" for line in lines))
    if absent := [key for key in REPORTED if key not in series]:
        real.offer(absent)


def _coloured(verdict: str) -> str:
    return f"**:{COLOURS[verdict]}[{verdict}]**"
