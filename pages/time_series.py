"""Page: does LiNGAM find the arrow of time, and how do several series drive each other?"""

import streamlit as st

from pages._ui import link, messages, navigation
from pages._ui.series import direction, embedding, hidden, inspection, paper, several, source

navigation.enter()
subject = source.choose()

views = {
    source.INSPECT: lambda: inspection.show(subject),
    "Windows": lambda: embedding.show(subject),
    "Arrow of time": lambda: direction.show(subject),
    "Hidden causes": lambda: hidden.show(subject),
    source.SEVERAL: lambda: several.show(subject),
    "The 2006 paper": paper.show,
}
link.bound("ts_tab", list(views))
tabs = st.tabs(list(views), key="ts_tab", on_change="rerun")
for tab, show in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab, messages.input_errors(stop=False):
            show()
