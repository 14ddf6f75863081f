"""Page: the data in use, through the estimator and the pruners, one step at a time."""

from importlib import import_module

import streamlit as st

import lingam_core as lc
from pages._ui import compute, controls, messages, navigation, state
from pages._ui.walks import modelfit, pac, stepper

navigation.enter()

settings = state.settings()
with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
    controls.heading("Steps")
    parts = {"order": "Finding the order", "modelfit": "MODELFIT", "pac": "PaC"}
    part = st.segmented_control(
        "Part",
        parts,
        default="order",
        required=True,
        format_func=parts.__getitem__,
        key="steps.part",
        label_visibility="collapsed",
        persist_state="session",
    )
    controls.estimator(label_visibility="collapsed")

fit = compute.fit()
if part == "order":
    walk = import_module(f"pages._ui.walks.{fit.method}")
    stepper.walk(walk.steps(fit), key=f"steps.{fit.method}")
    if fit.method == "ica":
        controls.unit_free()
    messages.show_caveats(fit.caveats)
else:
    body = st.container()
    controls.alpha(width=420)
    with body:
        graph: lc.PrunedGraph = compute.graph(part)
        {"modelfit": modelfit, "pac": pac}[part].show(graph, settings.alpha)
