"""The data and the settings that follow a visitor from page to page."""

from dataclasses import replace
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.model.settings import Settings
from pages._ui import cache
from pages._ui.datasets import OPENING, Dataset, from_recipe


def dataset() -> Dataset:
    if "dataset" not in st.session_state:
        st.session_state["dataset"] = from_recipe(OPENING)
    return st.session_state["dataset"]


def set_dataset(new: Dataset) -> None:
    """Use other data. Prior knowledge stays as far as the new table has its variables."""
    old = st.session_state.get("dataset")
    if old is None or old.key != new.key:
        cache.clear()
    st.session_state["dataset"] = new
    knowledge = settings().knowledge
    # One simulation's x1 is not another's.
    simulated = new.recipe is not None and old is not None and old.recipe != new.recipe
    kept = lc.Knowledge() if simulated else knowledge.about(list(new.frame.columns))
    if kept != knowledge:
        update(knowledge=kept)
        st.toast("Prior knowledge about variables that are not in this data was dropped.")


def settings() -> Settings:
    return st.session_state.setdefault("settings", Settings())


def set_settings(new: Settings) -> None:
    st.session_state["settings"] = new


def update(**changes: Any) -> None:
    set_settings(replace(settings(), **changes))
