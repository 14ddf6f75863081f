"""The three stages of every lesson: predict, explain, check."""

from dataclasses import replace

import streamlit as st

from lingam_core.model.settings import Settings
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import messages, state

STAGES = ("Predict", "Explain", "Check")


def guide(lesson: Lesson, number: int, *, last: bool) -> None:
    key = f"learn.{number}"
    st.session_state.setdefault(f"{key}.stage", STAGES[0])
    stage = st.segmented_control(
        "Stage",
        STAGES,
        required=True,
        key=f"{key}.stage",
        label_visibility="collapsed",
        width="stretch",
        persist_state="session",
    )
    if stage == "Predict":
        if _ask(lesson.predict, f"{key}.predict") is not None:
            messages.prose(f"**Now find out.** {lesson.task}")
            _go("Explain it", f"{key}.stage", "Explain")
    elif stage == "Explain":
        _mark(lesson.predict, st.session_state.get(f"{key}.predict"))
        with st.popover("The formulas", icon=":material/function:"):
            # Markdown sets a formula apart only if its $$ stand on lines of their own.
            st.markdown(lesson.formulas.replace("$$", "\n$$\n"))
        _go("Check my understanding", f"{key}.stage", "Check")
    elif (given := _ask(lesson.check, f"{key}.check")) is not None:
        _mark(lesson.check, given)
        if not last:
            _go("Next lesson", "lesson", number + 1)


def open_in_explore(shown: Handover) -> None:
    state.set_dataset(shown.dataset())
    state.set_settings(replace(Settings(show_truth=True), **shown.settings))
    st.switch_page("pages/explore.py")


def _ask(question: Question, key: str) -> int | None:
    messages.prose(question.text)
    return st.radio(
        "Your answer",
        range(len(question.options)),
        index=None,
        format_func=question.options.__getitem__,
        key=key,
        label_visibility="collapsed",
        persist_state="session",
    )


def _mark(question: Question, given: int | None) -> None:
    answer = question.options[question.answer]
    if given is None:
        verdict = f"**{answer}.**"
    elif given == question.answer:
        verdict = f":green[**Right.**] **{answer}.**"
    else:
        verdict = f":orange[**Not quite.**] The answer: **{answer}.**"
    messages.prose(f"{verdict} {question.because}")


def _go(label: str, key: str, value: object) -> None:
    st.button(label, type="primary", on_click=st.session_state.update, args=({key: value},))
