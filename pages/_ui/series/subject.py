"""The series on screen, and everything computed from it, each once."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from lingam_core.model.fit import Fit
from lingam_core.stats.arrays import FloatArray
from lingam_core.timeseries.autoregression import fit_ar
from lingam_core.timeseries.diagnosis import Diagnosis, diagnose
from lingam_core.timeseries.timeline import Timeline
from lingam_core.timeseries.windows import fit_windows
from pages._ui import cache, glossary, jobs, state

# A control that keeps its value across tabs and pages, and shows it in the address.
KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}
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
    options: dict[str, Any] = {"width": 130, **KEPT}
    window = st.number_input("Window", 2, LONGEST_WINDOW, 3, key="ts_window", help=about, **options)
    if not stride:
        return window, 1
    about = glossary.meaning("stride")
    return window, st.number_input("Stride", 1, 50, 1, key="ts_stride", help=about, **options)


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
