"""A success, two failures, and how to tell them apart."""

import streamlit as st

from lingam_core.data.examples import EXAMPLES
from lingam_core.demonstrations.real_data import CASES, STABLE, audit
from lingam_core.figures.dag import graph_figure
from lingam_core.figures.stability import stability_figure
from lingam_core.figures.text import markdown_text
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache, messages
from pages._ui.datasets import from_recipe

_CASES = {
    "galton-direct": "Heights, DirectLiNGAM",
    "galton-ica": "Heights, ICA-LiNGAM",
    "sachs": "Proteins",
}


def play(seed: int) -> Handover:
    with st.container(horizontal=True, gap="medium"):
        case = parts.choice("Data", "study", _CASES)
        shown = parts.choice("Show", "show", {"stability": "Stability", "truth": "The known graph"})
    result = cache.remember(("audit", case, seed), lambda: audit(case, seed))
    if shown == "truth":
        graph = result.checks.graph
        messages.chart(graph_figure(graph, truth=result.truth, weights=False, height=parts.HEIGHT))
    else:
        messages.chart(stability_figure(result.stability, STABLE, height=parts.HEIGHT))
    parts.finding(result.finding if shown == "truth" else result.signs)
    example, method = CASES[case]
    st.caption(markdown_text(EXAMPLES[example].credit))
    return Handover(lambda: from_recipe({"example": example}), {"method": method})


LESSON = Lesson(
    title="Real data",
    predict=Question(
        "Two real tables have a known graph: family heights, and proteins in "
        "immune cells. If an edge comes back in nearly every bootstrap resample, must it be right?",
        ("Yes, a stable edge is right", "No, a stable edge can be wrong"),
        1,
        "Unstable edges are a real warning: they mark ICA-LiNGAM's failure on the heights, where "
        "DirectLiNGAM succeeds. But on the proteins, some stable edges are wrong, because every "
        "resample breaks the same assumptions. Checks fail on both tables, so they cannot pick "
        "the winner either. Trust an edge as far as stability, checks, other estimators and your "
        "own knowledge agree.",
    ),
    task="Judge each of the three by its stability alone. Then show the known graph.",
    formulas=r"""A resample draws $n$ of the $n$ rows, with replacement, and is fitted and
pruned afresh.

$$\text{stability of } j \to i = \frac{\text{resamples with } j \to i}{\text{all resamples}}$$

This measures chance in the sample, and not whether the model is right.""",
    check=Question(
        "Your graph says, stably, that a child's height causes the father's. What is the best "
        "move?",
        ("Report it", "Raise α", "Enter prior knowledge that parents come first"),
        2,
        "What you know about time order is firmer than what the shape of the noise suggests. "
        "Enter it as tiers on Explore, and let the data settle the rest.",
    ),
    play=play,
)
