"""MODELFIT, one attempted cut at a time."""

from typing import cast

import streamlit as st

import lingam_core as lc
from lingam_core.figures.pruner_steps import modelfit_graph, modelfit_tests
from lingam_core.model.messages import p_text
from lingam_core.pruners.modelfit import Trial
from pages._ui.walks import stepper


def show(graph: lc.PrunedGraph, alpha: float) -> None:
    fit, trials = graph.fit, cast(tuple[Trial, ...], graph.ruling.trace)
    if not trials:
        st.info("At this α the Wald test nominates no edge, so MODELFIT has nothing to try.")
        return
    at = stepper.position(len(trials), "Trial", key="steps.modelfit")
    cause, effect = fit.names[trials[at].cause], fit.names[trials[at].effect]
    height = stepper.PICTURE_HEIGHT
    step = stepper.Step(
        "Trial",
        r"T_2 = \frac{nF}{1+F}, \quad F = m^\top \operatorname{Cov}(z)^{-1} m",
        f"The Wald test (published variance) nominates {cause} → {effect}, with "
        f"{p_text(trials[at].wald_p)}. {graph.why(cause, effect).reason}",
        lambda: {
            "The graph so far": modelfit_graph(fit, trials, at, height),
            "A cut needs both p-values above α": modelfit_tests(trials, at, alpha, height),
        },
    )
    stepper.show(step)
    st.caption(
        "For each edge cut so far, z is the effect's error times the part of the cause that the "
        "effect's parents do not explain, and m is its mean. If the cuts are right, m is near zero."
    )
