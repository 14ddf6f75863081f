"""The controls that choose an experiment, or design a sweep."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

import lingam_core as lc
from lingam_core.experiments import EXPERIMENTS, Study, sweep, sweeps
from lingam_core.experiments import experiment as published
from lingam_core.simulate.graphs import GENERATORS
from lingam_core.simulate.noise import NOISES
from pages._ui import glossary, jobs, messages

OWN = "sweep"
LABELS = {name: entry.label for name, entry in EXPERIMENTS.items()} | {OWN: "A sweep of your own"}
FULL = float("inf")
# What can vary: its label, the values on offer, and those chosen at first.
SETTINGS: dict[str, tuple[str, list[Any], list[Any]]] = {
    "rows": (
        "Rows",
        [30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10_000, 30_000, 100_000],
        [100, 300, 1000, 3000],
    ),
    "variables": ("Variables", [2, 3, 5, 8, 10, 15, 20, 30, 50, 75, 100], [5, 10, 15, 20]),
    "density": ("Density", [0, 1, 2, 3, 4, 5, 8, FULL], [1, 2, 3, 5, FULL]),
    "alpha": (
        "α",
        [None, 0.0001, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5],
        [0.001, 0.01, 0.05, 0.2],
    ),
    "noise": ("Noise", [None, *NOISES], ["uniform", "laplace", "student-t", "gaussian"]),
    "generator": ("Generator", list(GENERATORS), list(GENERATORS)),
    "broken": ("Broken assumption", list(sweeps.BROKEN), list(sweeps.BROKEN)),
}


class Request(NamedTuple):
    name: str
    choices: Hashable  # everything that the results depend on, but for the seed
    study: Callable[[], Study]  # may raise InputError
    seed: int


def _kept(name: str) -> dict[str, Any]:
    return {"key": f"experiments.{name}", "persist_state": "session"}


def experiment() -> str:
    options: dict[str, Any] = {"format_func": LABELS.__getitem__, "label_visibility": "collapsed"}
    return st.radio("Experiment", LABELS, **options, **_kept("name"))


def request(name: str) -> Request:
    if name == OWN:
        choices = _sweep()
        study = partial(sweep, limited=True, **choices)
    else:
        choices = {"full": _full_size(name)}
        study = partial(published, name, **choices)
    seed = st.number_input("Seed", 0, 999_999, help=glossary.meaning("seed"), **_kept("seed"))
    return Request(name, repr(choices), study, seed)


def _full_size(name: str) -> bool:
    quick, full = EXPERIMENTS[name].quick, EXPERIMENTS[name].full
    if quick.size == full.size:
        messages.note(f"The paper's full size, {full.size} tables, is quick enough.")
        return True
    sizes = ["Quick", "Full"]
    size = st.segmented_control("Size", sizes, default="Quick", required=True, **_kept("size"))
    seconds = jobs.duration(EXPERIMENTS[name].full_seconds)
    messages.note(
        f"Quick is {quick.size:,} tables, about 10 s on two cores. "
        f"Full is {full.size:,}, about {seconds}."
    )
    return size == "Full"


def _sweep() -> dict[str, Any]:
    vary = st.selectbox("Vary", SETTINGS, format_func=lambda key: SETTINGS[key][0], **_kept("vary"))
    _, offered, first = SETTINGS[vary]
    offered = [value for value in offered if value is not None]
    values = st.multiselect("Values", offered, first, _shown, wrap=True, **_kept(f"values.{vary}"))
    choices = {
        "vary": vary,
        "values": sorted(values, key=offered.index),
        "estimators": _methods("estimator", lc.ESTIMATORS, ["ica"]),
        "pruners": _methods("pruner", lc.PRUNERS, ["pac", "modelfit", "adaptive-lasso"]),
    }
    with st.popover("Other settings", width="stretch"):
        choices["trials"] = st.number_input("Trials", 1, sweeps.MOST_TRIALS, 30, **_kept("trials"))
        for name, (label, offered, _) in SETTINGS.items():
            if name != vary:
                start = offered.index(sweeps.DEFAULTS[name])
                choices[name] = st.selectbox(label, offered, start, _shown, **_kept(name))
        choices["true_order"] = st.toggle("Give the true order", **_kept("true_order"))
    messages.note(sweeps.LIMITS)
    return choices


def _methods(kind: str, table: dict[str, Any], first: list[str]) -> list[str]:
    options: dict[str, Any] = {
        "format_func": lambda key: table[key].label,
        "help": glossary.meaning(kind),
    }
    return st.multiselect(
        f"{kind.title()}s", list(table), first, wrap=True, **options, **_kept(kind)
    )


def _shown(value: Any) -> str:
    return {None: "default", FULL: "full"}.get(value, str(value))
