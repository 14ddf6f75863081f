"""Page: the two papers' experiments, and a sweep of one's own, computed on request."""

import streamlit as st

from pages._ui import controls, experiment_choice, experiment_run, navigation

navigation.enter()

left, right = st.columns([1, 3], gap="medium")
with left:
    controls.heading("Experiments", data=False)
    name = experiment_choice.experiment()
    request = experiment_choice.request(name)
with right:
    experiment_run.show(request)
