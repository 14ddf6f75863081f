"""Page: two pruners side by side, under a live slider."""

import streamlit as st

from pages._ui import all_pruners, compute, controls, live, messages, navigation, state, verdict
from pages._ui.datasets import OPENING
from pages._ui.explore import estimators, knowledge, views

navigation.enter()

with st.container(horizontal=True, vertical_alignment="center"):
    controls.data_in_use()
    st.space("stretch")
    knowledge.popover()
    controls.estimator(label_visibility="collapsed", width=170)
    left = controls.pruner("left", prefix="Left: ", label_visibility="collapsed")
    right = controls.pruner("right", prefix="Right: ", label_visibility="collapsed")

fit, truth, settings = compute.fit(), state.dataset().truth, state.settings()
sides = [live.side(fit, left), live.side(fit, right)]
with st.container(gap="xxsmall"):
    live.panel(sides, key="explore", truth=truth, height="calc(100vh - 166px)")
    status = st.container(horizontal=True, vertical_alignment="center", key="status")
graphs = [graph for side in sides if (graph := side.ready(settings.alpha))]

with st.container():
    messages.show_caveats([*(caveat for graph in graphs for caveat in graph.caveats), *fit.caveats])

# These wait for the graphs, so that they never delay one.
if graphs and not live.drawing():
    with status:
        verdict.show(sides[settings.follow == "right"].ready(settings.alpha) or graphs[0])
        st.space("stretch")
        if state.dataset().recipe == OPENING:
            st.page_link(
                "pages/learn.py", label="New to this? Start here", icon=":material/school:"
            )
        estimators.second_opinion(fit, graphs)

TABS = {
    "Along α": lambda: views.curves(sides, truth),
    "Edge lifetimes": lambda: views.lifetimes(sides),
    "Edge table": lambda: views.table(sides, truth),
    "Read the graph": lambda: views.figure(sides, truth),
    "All pruners": lambda: all_pruners.show(fit, truth),
    "All estimators": lambda: estimators.side_by_side(fit, truth),
}
tabs = st.tabs(list(TABS), key="explore.tab", on_change="rerun")
for tab, show in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab, messages.input_errors(stop=False):
            show()
