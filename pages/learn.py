"""Page: a course in causal discovery, one idea on each screen."""

import streamlit as st

from pages._lessons import LESSONS, frame
from pages._ui import glossary, link, navigation

navigation.enter()

SEEDS = range(1000)
number, seed = link.bound("lesson", list(LESSONS)), link.bound("draw", SEEDS)
lesson = LESSONS[number]

with st.container(horizontal=True, vertical_alignment="center"):
    st.header(lesson.title, anchor=False)
    st.selectbox(
        "Lesson",
        LESSONS,
        format_func=lambda at: f"{at} · {LESSONS[at].title}",
        key="lesson",
        label_visibility="collapsed",
        width=290,
        persist_state="session",
    )
    st.button(
        "New sample",
        icon=":material/casino:",
        help=f"Draw the lesson's data again. This is seed {seed}. {glossary.meaning('seed')}",
        on_click=st.session_state.update,
        args=({"draw": (seed + 1) % len(SEEDS)},),
    )
    explore = st.button("Open in Explore", help="Make this lesson's data the data in use.")

words, playground = st.columns([5, 11], gap="medium")
with words.container(key="guide"):
    frame.guide(lesson, number, last=number == len(LESSONS))
with playground:
    shown = lesson.play(seed)
if explore:
    frame.open_in_explore(shown)
