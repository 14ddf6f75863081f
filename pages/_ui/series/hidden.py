"""Tab: the values before the window as hidden causes, and the bias that never goes away."""

import streamlit as st

from lingam_core.figures.series_graphs import confounding_figure, growth_figure
from lingam_core.simulate.series import persistence
from lingam_core.timeseries.confounding import confounding, weights_by_length
from pages._ui import cache, messages
from pages._ui.series import subject as subjects
from pages._ui.series.subject import Subject

EXAMPLE = (0.4, 0.5)


def show(subject: Subject) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        series = subjects.column(subject)
        window, _ = subjects.window_and_stride(stride=False)
        own, origin = subjects.coefficients(subject, series)
        models = {
            f"This series: {origin} AR({len(own)})": tuple(own),
            "An AR(2): 0.4, 0.5": EXAMPLE,
        }
        # Below order 2 there is no bias to see, and a wandering series has no limit to show.
        opening = list(models)[len(own) < 2 or bool(persistence(own) >= 1)]
        chosen = st.segmented_control("Model", models, default=opening, required=True)
    coefficients = models[chosen]
    model = confounding(coefficients, window)
    messages.say(model.summary)
    if model.table.empty and not model.hidden:
        return
    left, right = st.columns(2, gap="medium")
    with left:
        messages.chart(confounding_figure(model, height=320))
        messages.note("Dotted nodes lie before the window, so the table has no column for them.")
    if model.table.empty:
        return
    with right:
        key = "ts growth", coefficients, window, subject.noise
        weights = cache.remember(key, lambda: weights_by_length(model, noise=subject.noise))
        messages.chart(growth_figure(weights, height=320))
        messages.note(
            "A simulation of this model, with least squares weights and the right order. More "
            "data removes noise, but no bias."
        )
