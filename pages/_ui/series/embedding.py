"""Tab: how a series becomes a table, and what the overlap of its rows does to the pruners."""

import streamlit as st

import lingam_core as lc
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures.series_sliding import sliding_figure
from lingam_core.model.table import counted
from lingam_core.timeseries.false_edges import DESIGNS, false_edge_rates
from lingam_core.timeseries.timeline import Timeline
from lingam_core.timeseries.windows import embed
from pages._ui import jobs, messages, state
from pages._ui.series import subject as subjects
from pages._ui.series.subject import Subject

TRIALS, ROWS = 40, 1000
SEASONAL = (0.0,) * 11 + (0.7,)


def show(subject: Subject) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        series = subjects.column(subject)
        window, stride = subjects.window_and_stride()
        table = embed(series, window, stride)
        st.download_button(
            f"The table, {counted(len(table), 'row')}",
            lambda: to_csv(table),
            "windows.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
    messages.prose(
        "LiNGAM needs a table: each stop of the window is one row. It is not told which column "
        "came first."
    )
    messages.chart(sliding_figure(series, window, stride, height=340))
    _overlap(subject, series, window)


def _overlap(subject: Subject, series: Timeline, window: int) -> None:
    st.subheader("Windows are not independent rows", anchor=False)
    messages.prose(
        "Every pruner assumes independent rows. On windows it keeps too many false edges when the "
        "series remembers more than a window holds, as with a season; MODELFIT also counts shifted "
        "copies of one test as separate evidence. Both are **corrected by default**, with a "
        "long-run variance."
    )
    own, origin = subjects.coefficients(subject, series)
    models = {
        "A seasonal series: 0.7 × the value 12 steps back": (SEASONAL, min(window, 11)),
        f"This series' {origin} AR({len(own)})": (tuple(own), max(window, len(own) + 2)),
    }
    settings = state.settings()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        model, length = models[st.selectbox("Simulate", models, width=400)]
        key = "ts false edges", model, length, settings.method, settings.alpha
        if not jobs.agreed(key, 0.6 * length + 0.1 * length**2, "the comparison", above=0):
            return
    rates = jobs.run(
        key,
        "Simulating windows and independent rows",
        lambda progress: false_edge_rates(
            model,
            length,
            rows=ROWS,
            trials=TRIALS,
            alpha=settings.alpha,
            method=settings.method,
            progress=progress,
        ),
    )
    bar = st.column_config.ProgressColumn(format="%.1f%%", min_value=0, max_value=60)
    st.dataframe(
        100 * rates.rename(index=lambda name: lc.PRUNERS[name].label),
        column_config=dict.fromkeys(DESIGNS, bar),
        height="content",
    )
    messages.note(
        f"The share of absent edges that are kept, at α = {settings.alpha:g}, in {TRIALS} tables "
        f"of {ROWS:,} windows of {length} steps. A few points either way is chance."
    )
