"""The two pruners' tests, and a case where each one wins."""

import streamlit as st

from lingam_core.demonstrations.duel import duel
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache, compute, live, state
from pages._ui.walks import pac


def play(seed: int) -> Handover:
    with st.container(horizontal=True, gap="medium"):
        cases = {"sparse": "Sparse, few rows", "drowned": "Weak causes beside a strong one"}
        case = parts.choice("Case", "case", cases, label_visibility="collapsed")
        views = {"graphs": "Both graphs", "blankets": "PaC's blankets"}
        view = parts.choice("View", "view", views, label_visibility="collapsed")
    result = cache.remember(("duel", case, seed), lambda: duel(case, seed))
    alpha = state.settings().alpha
    if view == "graphs":
        sides = [live.side(result.fit, pruner) for pruner in ("modelfit", "pac")]
        live.panel(sides, key="duel", truth=result.simulation.graph, height="460px")
        parts.finding(result.finding)
    else:
        pac.show(compute.graph("pac", result.fit), alpha, height=320, midway=True)
    return parts.handover(f"Lesson: {cases[case].lower()}", result.simulation, alpha=alpha)


LESSON = Lesson(
    title="MODELFIT against PaC",
    predict=Question(
        "MODELFIT cuts an edge if the whole model still fits without it. PaC keeps an edge if its "
        "ends are still correlated given the cause's Markov blanket. Which makes fewer errors?",
        ("Always MODELFIT", "Always PaC", "It depends on the data"),
        2,
        "MODELFIT judges the whole model, so one poor weight can block many cuts: with few rows "
        "it keeps false edges. PaC's tests are local, and suffer less. But its first test holds "
        "only the *cause's* blanket fixed. A strong second cause of the effect then counts as "
        "noise, and drowns the weak ones.",
    ),
    task="Mark the edges against the truth, in both cases. Click an edge to see each pruner's "
    "test.",
    formulas=r"""**MODELFIT** cuts when both $\Delta T_2 \sim \chi^2(1)$ and
$T_2 \sim \chi^2(\text{edges cut})$ have p-values above α.

**PaC** makes $j$ a candidate parent of $i$ when, with $Z$ the blanket of $j$,

$$z = \operatorname{atanh}(r_{ij \mid Z})\sqrt{n - |Z| - 3}$$

is significant. It then t-tests each candidate given the others.""",
    check=Question(
        "In the graph A → C ← B, C → D, what is the Markov blanket of A?",
        ("C", "B and C", "B, C and D"),
        1,
        "C is its child, and B is that child's other parent. Holding the collider C fixed links A "
        "to B, so B must be held fixed too. D is then cut off.",
    ),
    play=play,
)
