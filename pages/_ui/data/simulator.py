"""Simulate from a random model, or from the visitor's own table of edges."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from lingam_core.figures import dag, theme
from lingam_core.figures.layout import on_grid
from lingam_core.model.knowledge import find_cycle
from lingam_core.model.screening import MAX_VARIABLES
from lingam_core.simulate import simulate_from
from lingam_core.simulate.graphs import GENERATORS
from lingam_core.simulate.noise import NOISES
from pages._ui import glossary, messages
from pages._ui.data import origin, views, widgets
from pages._ui.datasets import OPENING, Dataset, from_recipe

MOST_ROWS = 1_000_000
_ROWS = {"rows": 1000, "noise": None, "seed": 0}
_SWITCHES = {
    "hidden_cause": ("Hidden common cause", "An unrecorded variable drives two of the others."),
    "nonlinear": ("Non-linear link", "The strongest edge becomes a parabola."),
    "outliers": ("Outliers", "One value is misrecorded in 1% of the rows."),
}
_SHARED = _ROWS | dict.fromkeys(_SWITCHES, False)
_DEFAULTS = {"variables": 10, "generator": "2006", "density": 2} | _SHARED
_NOISES = {"2006": "2006 paper's mix", "2011": "2011 paper's mix", "student-t": "Student's t"}
_FIRST_EDGES = pd.DataFrame(
    [("study", "skill", 0.8), ("sleep", "skill", 0.5), ("skill", "marks", 0.9)],
    columns=["cause", "effect", "weight"],
)

Change = Callable[[str, Any], None]


def random_model() -> None:
    recipe = origin.current().base.recipe
    in_use = recipe is not None and "example" not in recipe
    if recipe is not None and in_use and not widgets.refusal("simulate"):
        st.session_state["data.recipe"] = _DEFAULTS | dict(recipe)
    values = st.session_state.setdefault("data.recipe", dict(_DEFAULTS))
    field = partial(_field, "simulate", values, _simulate)
    generator = GENERATORS[values["generator"]]
    left, middle, right = st.columns([3, 4, 3])
    with left:
        field(st.number_input, "Variables", "variables", min_value=2, max_value=MAX_VARIABLES)
    with middle:
        labels = {key: entry.label for key, entry in GENERATORS.items()}
        help_text = "The 2006 weights can be tiny, while the others are at least 0.5 in size."
        field(
            st.selectbox,
            "Generator",
            "generator",
            options=labels,
            format_func=labels.get,
            help=help_text,
        )
    with right:
        field(
            st.selectbox,
            "Density",
            "density",
            options=sorted({0, 1, 2, 3, 4, 5, 10, inf, values["density"]}),
            format_func=lambda density: "Full" if density == inf else f"{density:g}",
            help=f"The number of {generator.density_means}.",
        )
    _shared_fields("simulate", values, _simulate, generator.noise)
    if not in_use:
        st.button("Simulate", type="primary", on_click=_simulate, args=("seed", values["seed"]))
    widgets.show_refusal("simulate")


def own_model() -> None:
    values = st.session_state.setdefault("data.model", dict(_SHARED))
    # The editor holds only changes to the table that it was given, and forgets them when hidden.
    if "data.editor" not in st.session_state:
        st.session_state["data.edges.start"] = st.session_state.get("data.edges", _FIRST_EDGES)
    edges = st.data_editor(
        st.session_state["data.edges.start"],
        key="data.editor",
        num_rows="dynamic",
        hide_index=True,
        height=212,
        on_change=_change_model,
        column_config={"weight": st.column_config.NumberColumn(default=0.8, format="plain")},
    )
    st.session_state["data.edges"] = edges.reset_index(drop=True)
    result = st.container()
    _shared_fields("model", values, _change_model, "2006")
    if st.session_state.pop("data.model.changed", False):
        with widgets.attempt("model"):
            _use_model(edges, values)
    if origin.current().maker != "model":
        st.button("Simulate this model", type="primary", on_click=_change_model)
    with result:
        widgets.show_refusal("model")
        _show_cycle(edges)


def _simulate(name: str, value: Any) -> None:
    values = st.session_state["data.recipe"]
    values[name] = value
    # Leaving the defaults out keeps the address short.
    recipe = {key: one for key, one in values.items() if key in OPENING or one != _DEFAULTS[key]}
    with widgets.attempt("simulate"):
        origin.use_simulated(from_recipe(recipe))


def _change_model(name: str = "", value: Any = None) -> None:
    if name:
        st.session_state["data.model"][name] = value
    st.session_state["data.model.changed"] = True


def _use_model(edges: pd.DataFrame, values: dict[str, Any]) -> None:
    made = simulate_from(edges, **values)
    dataset = Dataset(
        name="Your model", frame=made.frame, truth=made.graph, notes=tuple(made.broken)
    )
    if origin.current().maker != "model":
        views.open_graph()
    origin.use_simulated(dataset, "model")


def _field(
    place: str,
    values: dict[str, Any],
    change: Change,
    widget: Callable[..., Any],
    label: str,
    name: str,
    **options: Any,
) -> None:
    widgets.bound(widget, label, f"{place}.{name}", values[name], partial(change, name), **options)


def _shared_fields(place: str, values: dict[str, Any], change: Change, usual_noise: str) -> None:
    field = partial(_field, place, values | {"noise": values["noise"] or usual_noise}, change)
    left, middle, right = st.columns([3, 4, 3])
    with left:
        most = max(MOST_ROWS, values["rows"])
        field(st.number_input, "Rows", "rows", min_value=1, max_value=most, step=100)
    with middle:
        field(
            st.selectbox,
            "Noise",
            "noise",
            options=NOISES,
            format_func=lambda noise: _NOISES.get(noise, noise.title()),
            help="The shape of the error terms. A mix draws another shape for each variable.",
        )
    with right:
        field(st.number_input, "Seed", "seed", min_value=0, help=glossary.meaning("seed"))
    st.caption("Break an assumption")
    cells = [*st.columns(2), *st.columns(2)]
    with cells[0]:
        widgets.bound(
            st.toggle,
            "Gaussian noise",
            f"{place}.gaussian",
            values["noise"] == "gaussian",
            lambda on: change("noise", "gaussian" if on else None),
            help="With Gaussian errors, most directions cannot be identified.",
        )
    for cell, (name, (label, meaning)) in zip(cells[1:], _SWITCHES.items(), strict=True):
        with cell:
            field(st.toggle, label, name, help=meaning)


def _show_cycle(edges: pd.DataFrame) -> None:
    ends = edges[["cause", "effect"]].dropna().map(lambda name: str(name).strip())
    names = find_cycle([(cause, effect) for cause, effect in ends.to_numpy() if cause and effect])[
        1:
    ]
    if (size := len(names)) < 2:
        return
    angles = 2 * np.pi * np.arange(size) / size
    places = [(-size / 4 * np.cos(angle), size / 4 * np.sin(angle)) for angle in angles]
    arrows = [dag.Arrow((at + 1) % size, at, theme.ORANGE, legend="a cycle") for at in range(size)]
    messages.chart(dag.draw(on_grid(names, places), arrows, height=280))
