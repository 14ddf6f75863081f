"""What was done to the table, what still looks wrong, and the visitor's own changes."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from lingam_core.figures.text import markdown_text
from lingam_core.model.suspects import SERIOUS, suspects
from lingam_core.model.table import Note, Remedy, counted
from pages._ui import compute, messages, state
from pages._ui.data import origin, widgets

NOTES_SHOWN, MOST_NOTES = 3, 200


def doubts() -> None:
    """Each thing that was noticed and left as it is, with its remedy."""
    roots = set(state.settings().knowledge.roots)
    for at, note in enumerate(_open_notes()):
        if note.remedy is None or (note.code == "few-levels" and roots.issuperset(note.columns)):
            continue
        words, action = st.columns([3, 1], vertical_alignment="center")
        with words:
            show = st.warning if note.code in SERIOUS else st.info
            show(markdown_text(note.text))
        with action:
            if note.code == "few-levels":
                st.button("Declare no causes", on_click=_declare_roots, args=(note.columns,))
            st.button(
                note.remedy.label, key=f"data.remedy.{at}", on_click=_apply, args=(note.remedy,)
            )
    widgets.show_refusal("remedy")


def notes() -> None:
    """Everything that was assumed, skipped or set aside."""
    shown_already = {note.text for note in _open_notes()}
    texts = [text for text in state.dataset().notes if text not in shown_already]
    # What a fit goes without matters more than how the file was cut.
    texts.sort(key=lambda text: not text.startswith("Set aside"))
    first = texts if len(texts) <= NOTES_SHOWN + 1 else texts[:NOTES_SHOWN]
    if first:
        st.markdown(_bullets(first))
    if rest := texts[len(first) :]:
        with st.expander(f"{counted(len(rest), 'more note')} on what was assumed or set aside"):
            st.markdown(_bullets(rest[:MOST_NOTES]) + "\n- …" * (len(rest) > MOST_NOTES))


def columns() -> None:
    """Choose columns and take logarithms."""
    current = origin.current()
    numeric = list(current.base.frame.select_dtypes("number").columns)
    dropped = current.choices.get("drop_columns", ())
    chosen = [name for name in current.choices.get("columns", numeric) if name not in dropped]
    logs = list(current.choices.get("logs", ()))
    with st.form(f"data.changes.{hash((*chosen, '', *logs))}", border=False):
        kept = st.multiselect("Columns to use", numeric, chosen)
        logged = st.multiselect("Take the logarithm of", numeric, logs, placeholder="No column")
        messages.note(
            "A transform changes the model: it is then the logarithms that are taken to be "
            "linear. Leaving out a cause of two other columns makes it a hidden common cause."
        )
        with st.container(horizontal=True):
            applied = st.form_submit_button("Apply", type="primary")
            undone = st.form_submit_button("Undo all changes", disabled=not current.choices)
    if applied or undone:
        with widgets.attempt("columns"):
            if undone:
                origin.use(origin.Origin(base=current.base, maker=current.maker))
            else:
                origin.choose_columns(kept, logged)
        st.rerun()
    widgets.show_refusal("columns")


def _open_notes() -> list[Note]:
    found = origin.current().notes
    return [
        note for note in (suspects(compute.sample()) if found is None else found) if note.remedy
    ]


def _apply(remedy: Remedy) -> None:
    with widgets.attempt("remedy"):
        origin.apply(remedy)


def _declare_roots(names: tuple[str, ...]) -> None:
    knowledge = state.settings().knowledge
    with widgets.attempt("remedy"):
        state.update(knowledge=replace(knowledge, roots=(*knowledge.roots, *names)))
        st.toast("Added to your prior knowledge, which you can edit on Explore.")


def _bullets(texts: Sequence[str]) -> str:
    return "\n".join(f"- {markdown_text(text)}" for text in texts)
