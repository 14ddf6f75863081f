"""Page: choose, simulate or load the data, and look at it."""

import streamlit as st

from pages._ui import controls, navigation
from pages._ui.data import gallery, origin, simulator, tidy, upload, views

navigation.enter()
heading = st.container(horizontal=True, vertical_alignment="center")
left, right = st.columns([5, 7], gap="medium")

with left:
    sources = {
        "Simulate": simulator.random_model,
        "Upload": upload.file,
        "Paste": upload.paste,
        "Gallery": gallery.show,
        "Build a model": simulator.own_model,
    }
    origin.open_source_tab()
    tabs = st.tabs(list(sources), key="data.source", on_change="rerun")
    for tab, source in zip(tabs, sources.values(), strict=True):
        if tab.open:
            with tab:
                source()

# Drawn after the sources, which may have changed the data.
with heading:
    controls.heading("Data")
    st.page_link("pages/explore.py", label="See its graphs", icon=":material/arrow_forward:")

with right:
    with st.container():
        tidy.doubts()
        tidy.notes()
    views.show()
