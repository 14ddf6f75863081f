"""The series on screen, and everything computed from it, each once."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from lingam_core.model.fit import Fit
from lingam_core.stats.arrays import FloatArray
from lingam_core.timeseries.autoregression import fit_ar
from lingam_core.timeseries.diagnosis import Diagnosis, diagnose
from lingam_core.timeseries.timeline import Timeline
from lingam_core.timeseries.windows import fit_windows
from pages._ui import cache, glossary, jobs, state
from pages._ui.series import kept

LONGEST_WINDOW = 15


@dataclass(frozen=True, kw_only=True, eq=False)
class Subject:
    """One or more series, where they came from and, if simulated, their true weights."""

    timeline: Timeline
    about: str
    simulated: bool = False
    effects: FloatArray | None = None  # [lag, effect, cause]
    noise: str = "laplace"
    paper: str | None = None  # its key, if it is one of the paper's series, unchanged

    @property
    def frame(self) -> pd.DataFrame:
        return self.timeline.frame


def column(subject: Subject) -> Timeline:
    """The series to work on, with a menu if there are several."""
    names = list(subject.frame.columns)
    name = names[0]
    if len(names) > 1:
        name = st.selectbox("Column", names, key="ts.column", persist_state="session", width=220)
    return cache.remember(
        ("ts column", subject, name), lambda: Timeline(frame=subject.frame[[name]])
    )


def window_and_stride(*, stride: bool = True) -> tuple[int, int]:
    about = "How many successive values make one row of the table."
    window = kept.number("Window", "ts_window", 2, LONGEST_WINDOW, 3, help=about)
    if not stride:
        return window, 1
    return window, kept.number("Stride", "ts_stride", 1, 50, 1, help=glossary.meaning("stride"))


def diagnosis(series: Timeline) -> Diagnosis:
    return cache.remember(("ts diagnosis", series), lambda: diagnose(series))


def coefficients(subject: Subject, series: Timeline) -> tuple[FloatArray, str]:
    """The series' AR coefficients, and whether they are "true" or "fitted"."""
    if subject.effects is not None and subject.frame.shape[1] == 1:
        return subject.effects[1:, 0, 0], "true"
    return cache.remember(("ts ar", series), lambda: fit_ar(series)).coefficients, "fitted"


def windows_fit(series: Timeline, window: int, stride: int) -> Fit:
    method = state.settings().method
    return jobs.run(
        ("ts windows", series, window, stride, method),
        "Fitting the windows",
        lambda progress: fit_windows(series, window, stride, method=method, progress=progress),
    )
