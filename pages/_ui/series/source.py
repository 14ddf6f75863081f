"""The top of the page: which series, how it is transformed, and what there is to say about it."""

from dataclasses import replace

import streamlit as st

from lingam_core.figures.text import markdown_text
from lingam_core.model.table import counted
from lingam_core.timeseries.examples import REAL_SERIES
from lingam_core.timeseries.paper import REPORTED
from lingam_core.timeseries.transform import Transform
from pages._ui import cache, glossary, messages
from pages._ui.series import kept, real, simulated, uploaded
from pages._ui.series.subject import Subject

CHOICES = (
    {key: f"Simulated: {kind}" for key, kind in simulated.KINDS.items()}
    | {
        key: f"{'2006 paper' if key in REPORTED else 'Real'}: {series.title}"
        for key, series in REAL_SERIES.items()
    }
    | {"upload": "Upload a file"}
)
SEVERAL, INSPECT = "Several series", "Inspect"
HAS_SEVERAL = ("var", "iceland", "us-economy")
WARNINGS = ("newest-first", "unsorted", "repeated", "uneven", "undated", "gaps", "missing-code")


def choose() -> Subject:
    """The chosen series after its transforms. Stops the page if there is none yet."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    row.header("Time series", anchor=False, width="content")
    with row:
        key = kept.menu("Series", "ts_series", CHOICES, on_change=_follow_with_tab, width=310)
    if key in simulated.KINDS:
        with row:
            subject = simulated.choose(key)
    else:
        subject = uploaded.choose(row) if key == "upload" else real.choose(key)
    with row.popover("Transform", icon=":material/tune:"):
        transform = _transform_controls(subject.timeline.period)
    _describe(subject, transform)
    return cache.remember(("ts subject", subject, transform), lambda: _apply(transform, subject))


def _follow_with_tab() -> None:
    if st.session_state["ts_series"] in HAS_SEVERAL:
        st.session_state["ts_tab"] = SEVERAL
    elif st.session_state.get("ts_tab") == SEVERAL:
        st.session_state["ts_tab"] = INSPECT


def _transform_controls(period: int | None) -> Transform:
    messages.note("Each of these changes the series, and so the question that the graph answers.")
    log = kept.switch("Take logs", "ts_log")
    detrend = kept.switch("Remove a straight trend", "ts_detrend")
    season, usual = None, period or 12
    if kept.switch(
        "Seasonal difference", "ts_seasonal", help="Subtract the value a season earlier."
    ):
        season = kept.number("Steps in a season", f"ts_season{usual}", 2, 1000, usual)
    difference = kept.switch("Difference", "ts_difference", help=glossary.meaning("differencing"))
    return Transform(log=log, detrend=detrend, season=season, difference=difference)


def _apply(transform: Transform, subject: Subject) -> Subject:
    if not transform.steps:
        return subject
    # The simulation's weights and the paper's verdict are about the series as it was.
    return replace(subject, timeline=transform.apply(subject.timeline), effects=None, paper=None)


def _describe(subject: Subject, transform: Transform) -> None:
    badges = [":violet-badge[simulated]"] * subject.simulated
    badges += [f":orange-badge[{step}]" for step in transform.steps]
    notes = subject.timeline.notes
    plain = [note.text for note in notes if note.code not in WARNINGS]
    text = " ".join([f"{counted(len(subject.frame), 'step')}.", subject.about, *plain])
    messages.note(" ".join([*badges, markdown_text(text)]))
    for note in notes:
        if note.code in WARNINGS:
            messages.show_caveats([note])
            uploaded.offer_remedy(note)
