"""Page: what the graph implies. One effect with its paths, an intervention, and all effects."""

import streamlit as st

from pages._ui import compute, controls, effect_views, messages, navigation, state, verdict

navigation.enter()
controls.heading("Effects")
controls.graph_choice()

graph, truth = compute.graph(), state.dataset().truth
verdict.show(graph)
one, what_if, every = st.tabs(
    ["One effect", "What if", "All effects"], key="effects.view", on_change="rerun"
)
if one.open:
    with one, messages.input_errors(stop=False):
        effect_views.show_effect(graph, truth)
if what_if.open:
    with what_if:
        effect_views.show_what_if(graph, truth)
if every.open:
    with every:
        effect_views.show_all(graph)
