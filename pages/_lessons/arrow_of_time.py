"""The PACF, windows, the confounded first columns, and the random walk."""

import streamlit as st

import lingam_core as lc
from lingam_core.demonstrations.time_arrow import ALPHA, PROCESSES, WINDOW, time_arrow
from lingam_core.figures.series import pacf_figure, series_figure
from lingam_core.figures.series_graphs import confounding_figure, window_figure
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache, messages
from pages._ui.datasets import Dataset

_PROCESSES = {"ar1": "AR(1)", "ar2": "AR(2)", "gaussian": "Gaussian AR(1)", "walk": "Random walk"}


def play(seed: int) -> Handover:
    with st.container(horizontal=True, gap="large"):
        process = parts.choice("Series", "process", _PROCESSES)
        points = parts.amount("Length", "length", (300, 1000, 3000, 10_000, 30_000), 3000)
    key = "time arrow", process, points, seed
    result = cache.remember(key, lambda: time_arrow(process, points, seed))
    series, graphs = st.columns([2, 3])
    with series.container(gap=None):
        messages.chart(series_figure(result.series[:200], height=140))
        messages.chart(pacf_figure(lc.correlogram(result.series, lags=8), height=250))
    with graphs.container(gap=None):
        messages.chart(window_figure(result.graph, height=170 if process == "ar2" else 300))
        if process == "ar2":
            model = lc.confounding(PROCESSES[process].coefficients, WINDOW)
            messages.chart(confounding_figure(model, height=220))
    parts.finding(result.finding)
    name = f"Lesson: {_PROCESSES[process]} windows"
    return Handover(
        lambda: Dataset(name=name, frame=lc.embed(result.series, WINDOW), truth=result.truth),
        {"alpha": ALPHA},
    )


LESSON = Lesson(
    title="The arrow of time",
    predict=Question(
        "Slide a window of three steps along a series, so that each stop is a row. LiNGAM is not "
        "told which column came first. With non-Gaussian noise, will it work that out?",
        ("For any series", "For some series", "For none"),
        1,
        "The PACF shows how far back a series looks. An AR(1) series fits the model exactly. In "
        "AR(2), values before the window are hidden causes of its first two columns, so their "
        "weight stays wrong at any length. A Gaussian series looks the same backwards. In a "
        "random walk, the drift dwarfs the noise that carries the direction.",
    ),
    task="Try all four series. For AR(2), see whether a longer series mends the first weight.",
    formulas=r"""AR(2) is $x_t = \phi_1 x_{t-1} + \phi_2 x_{t-2} + e_t$, and a random walk is
AR(1) with
$\phi_1 = 1$.

The window's second column has lost the cause two steps before it, so its weight on the first
column tends to

$$\frac{\phi_1}{1 - \phi_2} \quad\text{and not}\quad \phi_1.$$

The last column has both its causes in view.""",
    check=Question(
        "A share price, which is close to a random walk, comes out reversed. What should you "
        "conclude?",
        ("The future moves the price", "The file is upside down", "Nothing: it can be chance"),
        2,
        "Random walks often come out the wrong way. Study the day-to-day changes instead, which "
        "are stationary.",
    ),
    play=play,
)
