"""Break one assumption at a time, and see which check notices."""

import streamlit as st

from lingam_core.demonstrations.breaking import TRUTH, break_it
from lingam_core.figures.checks import check_figure
from lingam_core.figures.dag import arrows_of, draw
from lingam_core.figures.layout import on_grid
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache, messages, verdict

_BREAKS = {
    "nothing": "Nothing",
    "gaussian": "Gaussian noise",
    "hidden": "A hidden cause",
    "curve": "A curve",
    "few": "Only 30 rows",
}


def play(seed: int) -> Handover:
    what = parts.choice("What is broken", "broken", _BREAKS)
    result = cache.remember(("broken", what, seed), lambda: break_it(what, seed))
    check, height = result.checks[result.concerned], parts.HEIGHT - 50
    st.markdown(" &ensp; ".join(f"{verdict.ICONS[c.status]} {c.title}" for c in result.checks))
    graph, picture = st.columns(2)
    with graph:
        layout = on_grid(
            TRUTH.names, [(0.5, 0), (1, 1), (1.5, 2), (2, 0.6), (0, 2)], canvas=(360, 300)
        )
        messages.chart(draw(layout, arrows_of(result.checks.graph, TRUTH), height=height))
    with picture, st.container(gap=None):
        messages.note(f"**{check.picture.title}.** {check.picture.caption}")
        messages.chart(check_figure(check, height=height - 50))
    parts.finding(result.finding)
    return parts.handover(f"Break it: {_BREAKS[what]}", result.simulation, alpha=0.01)


LESSON = Lesson(
    title="Break it",
    predict=Question(
        "LiNGAM assumes straight lines, non-Gaussian errors and no hidden common cause. What does "
        "it return when a hidden cause drives two of the variables?",
        ("An error message", "A graph with a false edge", "The right graph"),
        1,
        "LiNGAM always returns a graph, so the checks must do the doubting. A hidden cause leaves "
        "errors that depend on each other. A curve leaves a bend in the residuals. Gaussian noise "
        "leaves directions undecided. Too few rows are the quiet failure: the checks on hidden "
        "causes and curves go blind too.",
    ),
    task="Break each assumption in turn. Compare the graph with the truth, and see which check "
    "fails.",
    formulas=r"""The model is $x = Bx + e$. Each check tests one part of it on the estimated errors
$\hat e = x - \hat Bx$:

- at most one $\hat e_i$ is Gaussian;
- $\hat e_i$ and $\hat e_j$ are independent, and not just uncorrelated;
- no curve in an earlier variable predicts $\hat e_i$;
- one row says nothing about the next.""",
    check=Question(
        "On 40 rows, the independence check passes. What have you learnt about hidden causes?",
        ("There are none", "There is at most one", "Very little"),
        2,
        "A check that passes has only failed to find a problem, and with 40 rows it would miss "
        "most of them.",
    ),
    play=play,
)
