"""How the data in use came about, kept so that the visitor can change any step of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from lingam_core.data import prepare
from lingam_core.data.known import among
from lingam_core.data.preparing import log_name
from lingam_core.model.graph import Graph
from lingam_core.model.screening import require_sample
from lingam_core.model.table import Note, Remedy
from pages._ui import state
from pages._ui.datasets import Dataset


@dataclass(frozen=True, kw_only=True, eq=False)
class Origin:
    base: Dataset  # the table as read or simulated, before `prepare`
    maker: object = None  # what made it: an upload or an edited model
    choices: Mapping[str, Any] = field(default_factory=dict)  # the options of `prepare`
    notes: tuple[Note, ...] | None = None  # from `prepare`; None if it has not been run


def current() -> Origin:
    dataset = state.dataset()
    return dataset.origin if isinstance(dataset.origin, Origin) else Origin(base=dataset)


def open_source_tab() -> None:
    """On arriving at the page, start on the tab that the data in use came from."""
    origin = current()
    if origin.base.recipe is not None:
        tab = "Gallery" if "example" in origin.base.recipe else "Simulate"
    elif origin.maker == "model":
        tab = "Build a model"
    else:
        tab = "Paste" if origin.maker and origin.base.source is None else "Upload"
    st.session_state.setdefault("data.source", tab)


def use_simulated(dataset: Dataset, maker: object = None) -> None:
    """Use a table as it is. On an InputError, the data in use stays."""
    require_sample(dataset.frame)
    state.set_dataset(replace(dataset, origin=Origin(base=dataset, maker=maker)))


def use(origin: Origin) -> None:
    """Prepare a table and use it. On an InputError, the data in use stays."""
    base = origin.base
    choices = {option: value for option, value in origin.choices.items() if value}
    table = prepare(base.frame, **choices)
    state.set_dataset(
        replace(
            base,
            name=f"{base.name}, changed" if choices and base.recipe else base.name,
            frame=table.frame,
            truth=base.truth and _truth_for(base.truth, table.names, choices),
            notes=base.notes + tuple(note.text for note in table.notes),
            recipe=None if choices else base.recipe,
            source=base.source and replace(base.source, prepare=choices),
            origin=replace(origin, choices=choices, notes=table.notes),
        )
    )


def choose(**changes: Any) -> None:
    origin = current()
    use(replace(origin, choices={**origin.choices, **changes}))


def choose_columns(kept: list[str], logs: list[str]) -> None:
    """Use these of the numeric columns. The others are still set aside with their reasons."""
    numeric, wanted = current().base.frame.select_dtypes("number").columns, set(kept)
    dropped = [name for name in numeric if name not in wanted]
    if 2 <= len(kept) < len(dropped):
        choose(columns=kept, drop_columns=(), logs=logs)
    else:
        choose(columns=None, drop_columns=dropped, logs=logs)


def apply(remedy: Remedy) -> None:
    """Follow a note's remedy. A note knows a logged column by its new name."""
    choices = current().choices
    plain = {log_name(name): name for name in choices.get("logs", ())}
    values = [plain.get(value, value) for value in remedy.values]
    choose(**{remedy.option: [*choices.get(remedy.option, ()), *values]})


def set_truth(truth: Graph | None) -> None:
    origin = current()
    # A link would bring back the recipe's own truth.
    use(replace(origin, base=replace(origin.base, truth=truth, recipe=None)))


def _truth_for(truth: Graph, names: tuple[str, ...], choices: Mapping[str, Any]) -> Graph:
    if logs := choices.get("logs"):
        renamed = tuple(log_name(name) if name in logs else name for name in truth.names)
        unknown = truth.matrix * float("nan")  # the weights were for the old scale
        truth = Graph(names=renamed, adjacency=truth.adjacency, matrix=unknown)
    return among(truth, names)
