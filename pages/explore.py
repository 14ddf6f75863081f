"""Page: two pruners side by side, under a live slider."""

import streamlit as st

from pages._ui import compute, controls, live, navigation, state

navigation.enter()

with st.container(horizontal=True, vertical_alignment="center"):
    controls.data_in_use()
    st.space("stretch")
    controls.estimator(label_visibility="collapsed")
    left = controls.pruner("left", prefix="Left: ", label_visibility="collapsed")
    right = controls.pruner("right", prefix="Right: ", label_visibility="collapsed")

fit, truth = compute.fit(), state.dataset().truth
sides = [live.side(fit, left), live.side(fit, right)]
live.panel(sides, key="explore", truth=truth, height="calc(100vh - 170px)")
