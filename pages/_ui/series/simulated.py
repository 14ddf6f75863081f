"""The controls of each simulated series."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from lingam_core.model.messages import InputError
from lingam_core.simulate.noise import NOISES
from lingam_core.simulate.series import (
    SimulatedSeries,
    simulate_ar,
    simulate_seasonal,
    simulate_var,
)
from lingam_core.timeseries.timeline import Timeline
from pages._ui import cache, glossary
from pages._ui.series import kept
from pages._ui.series.subject import Subject

KINDS = {
    "ar": "autoregression",
    "walk": "random walk",
    "white": "white noise",
    "season": "trend with season",
    "var": "several series (VAR)",
}
ABOUT = {
    "ar": "Each value is a weighted sum of the last few, plus fresh noise.",
    "walk": "Each value is the last one plus fresh noise, so no shock ever fades.",
    "white": "Each value is fresh noise: nothing causes anything.",
    "season": "A straight trend, a wave of 12 steps and a little noise.",
    "var": "Each series depends on the past of a few, and on the present of one other at most.",
}
MOST_POINTS = 100_000


def choose(kind: str) -> Subject:
    """Show this kind's controls, and simulate what they say."""
    simulate: Callable[..., SimulatedSeries] = simulate_ar
    model: dict[str, Any] = {"coefficients": (1.0,) if kind == "walk" else ()}
    typed = ""
    if kind == "ar":
        about = "The weights on the last value, the one before it, and so on, parted by commas."
        typed = st.text_input(
            "Coefficients",
            "0.7",
            max_chars=200,
            key="ts_ar",
            help=about,
            width=150,
            bind="query-params",
            persist_state="session",
        )
    elif kind == "season":
        simulate, model = simulate_seasonal, {}
    elif kind == "var":
        simulate = simulate_var
        model = {
            "variables": kept.number("How many", "ts_count", 2, 8, 3, width=80),
            "lags": kept.number("True lags", "ts_true_lags", 1, 4, 1, width=75),
        }
    model |= _noise_controls(kind)
    if kind == "ar":
        model["coefficients"] = _numbers(typed)
    key = "ts simulated", kind, *model.values()
    return cache.remember(
        key, partial(subject_of, partial(simulate, **model), ABOUT[kind], model["noise"])
    )


def subject_of(simulate: Callable[[], SimulatedSeries], about: str, noise: str) -> Subject:
    made = simulate()
    timeline = Timeline(frame=made.frame)
    return Subject(
        timeline=timeline, about=about, simulated=True, effects=made.effects, noise=noise
    )


def _noise_controls(kind: str) -> dict[str, Any]:
    noises = {name: name for name in NOISES if not name.isdigit()}
    about = f"The distribution of each innovation. {glossary.meaning('innovation')}"
    key, usual = ("ts_season_points", 384) if kind == "season" else ("ts_points", 3000)
    return {
        "noise": kept.menu("Noise", "ts_noise", noises, help=about, width=140),
        "points": kept.number("Points", key, 30, MOST_POINTS, usual, width=95),
        "seed": kept.number("Seed", "ts_seed", 0, 9999, 0, help=glossary.meaning("seed")),
    }


def _numbers(typed: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, typed.replace(",", " ").replace("−", "-").split()))
    except ValueError:
        raise InputError(
            f"The coefficients are numbers parted by commas, such as 0.5, 0.3, not {typed!r}."
        ) from None
