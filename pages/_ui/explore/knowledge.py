"""Enter prior knowledge by name. A change that contradicts the rest is refused, and undone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.data.tiers import tiers_from
from lingam_core.figures.knowledge import knowledge_figure
from lingam_core.figures.text import left_to_right, markdown_text
from pages._ui import glossary, messages, state

_REFUSAL = "knowledge.refusal"


def popover() -> None:
    panel = st.popover("Prior knowledge", key="knowledge.open", on_change="rerun")
    if panel.open:
        with panel, st.container(width=1000, key="knowledge"):
            _editor()


def _editor() -> None:
    names, knowledge = list(state.dataset().frame.columns), state.settings().knowledge
    with st.container():
        if refusal := st.session_state.get(_REFUSAL):
            st.error(markdown_text(f"Not applied. {refusal}"), icon=":material/error:")
    groups, edges, picture = st.columns([3, 3, 4], gap="medium")
    with groups:
        _tiers(knowledge, names)
    with edges:
        _picker("Roots: nothing causes them", "roots", names)
        _picker("Sinks: they cause nothing", "sinks", names)
        _edges(knowledge, names)
    with picture:
        messages.chart(knowledge_figure(knowledge, names, height=340))
        implied = knowledge.constraints(names)
        st.caption(
            f"Of {len(names) * (len(names) - 1):,} possible edges, this forbids "
            f"{implied.forbidden.sum():,} and requires {implied.required.sum():,}. "
            "Every estimator and pruner obeys it."
        )
        st.button(
            "Clear all", on_click=_change, args=(lambda _: lc.Knowledge(),), disabled=not knowledge
        )


def _change(edit: Callable[[lc.Knowledge], lc.Knowledge]) -> None:
    try:
        changed = edit(state.settings().knowledge)
        changed.constraints(list(state.dataset().frame.columns))
    except lc.InputError as error:
        st.session_state[_REFUSAL] = str(error)
    else:
        st.session_state[_REFUSAL] = ""
        state.update(knowledge=changed)


def _picker(label: str, field: str, options: Sequence[Any], **more: Any) -> None:
    key = f"knowledge.{field}"
    st.session_state[key] = list(getattr(state.settings().knowledge, field))

    def edit(known: lc.Knowledge) -> lc.Knowledge:
        return replace(known, **{field: st.session_state[key]})

    st.multiselect(
        label,
        options,
        key=key,
        on_change=_change,
        args=(edit,),
        placeholder="None",
        wrap=True,
        **more,
    )


def _tiers(knowledge: lc.Knowledge, names: list[str]) -> None:
    tiers = [*knowledge.tiers, *[()] * (1 if knowledge.tiers else 2)]
    keys = [f"knowledge.tier{level}" for level in range(len(tiers))]

    def edit(known: lc.Knowledge) -> lc.Knowledge:
        return replace(known, tiers=[st.session_state[key] for key in keys])

    def load(known: lc.Knowledge) -> lc.Knowledge:
        file = st.session_state["knowledge.file"]
        return (
            known if file is None else replace(known, tiers=tiers_from(lc.read_table(file).frame))
        )

    for level, (key, tier) in enumerate(zip(keys, tiers, strict=True)):
        st.session_state[key] = list(tier)
        st.multiselect(
            f"Tier {level + 1}" + ": fixed first" * (level == 0),
            names,
            key=key,
            on_change=_change,
            args=(edit,),
            disabled=level > len(knowledge.tiers),
            placeholder="Choose variables",
            wrap=True,
            help=glossary.meaning("tier"),
        )
    st.file_uploader(
        "Or load tiers from a file",
        key="knowledge.file",
        on_change=_change,
        args=(load,),
        max_upload_size=1,
        help="Two columns: a variable's name, and the number of its tier.",
    )


def _edges(knowledge: lc.Knowledge, names: list[str]) -> None:
    first, second = st.columns(2)
    edge = first.selectbox("Cause", names), second.selectbox("Effect", names, index=1)

    def add(field: str) -> None:
        _change(lambda known: replace(known, **{field: [*getattr(known, field), edge]}))

    for column, verb, field in ((first, "Require", "required"), (second, "Forbid", "forbidden")):
        column.button(
            verb, on_click=add, args=(field,), disabled=edge[0] == edge[1], width="stretch"
        )
        if chosen := getattr(knowledge, field):
            _picker(f"{field.title()} edges", field, chosen, format_func=_arrow)


def _arrow(edge: Sequence[str]) -> str:
    return left_to_right(" → ".join(edge))
