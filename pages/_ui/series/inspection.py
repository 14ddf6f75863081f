"""Tab: the series, its correlogram, and whether LiNGAM's assumptions can hold."""

import streamlit as st

from lingam_core.figures.series import acf_figure, pacf_figure, series_figure
from lingam_core.figures.text import markdown_text
from lingam_core.timeseries.correlogram import correlogram
from pages._ui import cache, glossary, messages
from pages._ui.series import kept
from pages._ui.series import subject as subjects
from pages._ui.series.subject import Subject

BAND_LABELS = {"white-noise": "White noise", "bartlett": "Bartlett"}


def show(subject: Subject) -> None:
    pictures, words = st.columns([2.5, 1], gap="medium")
    with words.container(horizontal=True):
        series = subjects.column(subject)
        lags = kept.number("Lags", "ts_lags", 1, 400, 24, help=glossary.meaning("lag"))
        about = (
            "The white-noise band asks whether there is any correlation at all. Bartlett's asks "
            "whether there is more at this lag than the earlier lags explain."
        )
        band = kept.menu("ACF band", "ts_band", BAND_LABELS, help=about, width=150)
    with pictures:
        messages.chart(series_figure(series, height=190))
        found = cache.remember(
            ("ts acf", series, lags, band), lambda: correlogram(series, lags, band=band)
        )
        for place, figure in zip(st.columns(2), (acf_figure, pacf_figure), strict=True):
            with place:
                messages.chart(figure(found))
        messages.show_caveats(found.caveats)
    with words:
        _verdict(":gray[:material/history:]", f"Suggested order: AR({found.order})", found.reason)
        diagnosis = subjects.diagnosis(series)
        for finding in (diagnosis.stationarity, diagnosis.non_gaussianity):
            icon = (
                ":green[:material/check_circle:]"
                if finding.passed
                else ":orange[:material/warning:]"
            )
            _verdict(icon, finding.headline, finding.detail)


def _verdict(icon: str, headline: str, detail: str) -> None:
    with st.container(gap=None):
        messages.prose(f"{icon} **{markdown_text(headline)}**")
        messages.note(markdown_text(detail))
