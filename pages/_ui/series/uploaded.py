"""A visitor's own series. The file is kept for the visit, and never enters the address."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.data.limits import AmbiguityError
from lingam_core.data.sources import ENCODINGS
from lingam_core.figures.text import markdown_text
from lingam_core.model.table import Note, Table
from lingam_core.timeseries.paper import recognise
from lingam_core.timeseries.reading import series_in
from pages._ui import cache, messages
from pages._ui.series import real
from pages._ui.series.subject import Subject

TIME_CHOICES = {True: "Find it", None: "None: take the rows as they stand"}


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes
    options: dict[str, Any] = field(default_factory=dict)  # for `read_table`
    missing: tuple[float, ...] = ()


def choose(row: Any) -> Subject:
    """Ask for a file, with the controls on how to read it in `row`. Stops until there is one."""
    holder = row.popover("Change file", icon=":material/upload:") if _upload() else st
    holder.file_uploader(
        "A table with one column for each series and, if you have one, a time column",
        key="ts.file",
        on_change=_receive,
    )
    if refusal := st.session_state.pop("ts.refusal", None):
        st.error(markdown_text(refusal), icon=":material/error:")
    if (upload := _upload()) is None:
        st.stop()
    if known := recognise(upload.content):
        real.keep(known, upload.content)
        return real.choose(known)
    table = _table(upload)
    with row.popover("Time column and reading", icon=":material/schedule:"):
        chosen = _reading_controls(upload, table)
    key = "ts upload", upload, *chosen.values()
    return cache.remember(key, lambda: _subject(upload, table, chosen))


def _subject(upload: Upload, table: Table, chosen: dict[str, Any]) -> Subject:
    timeline, about = series_in(table, missing=upload.missing, **chosen), f"From {upload.name}."
    if timeline.step:
        about += f" Time is {timeline.frame.index.name!r} (one step: {timeline.step})."
    return Subject(timeline=timeline, about=about)


def offer_remedy(note: lc.Caveat) -> None:
    """The button that turns a likely code for a missing value into gaps."""
    if isinstance(note, Note) and note.remedy and (upload := _upload()):
        missing = (*upload.missing, note.remedy.values[0][1])
        st.button(note.remedy.label, on_click=_keep, args=(replace(upload, missing=missing),))


def _upload() -> Upload | None:
    return st.session_state.get("ts.upload")


def _keep(upload: Upload) -> None:
    st.session_state["ts.upload"] = upload


def _reread(upload: Upload, option: str, value: Any) -> None:
    """Read the file another way, unless it cannot be read so."""
    _try(replace(upload, options=upload.options | {option: value}))


def _receive() -> None:
    if file := st.session_state["ts.file"]:
        _try(Upload(file.name, file.getvalue()))


def _try(upload: Upload) -> None:
    """A file that cannot be read leaves the last one in place."""
    try:
        _read(upload)
    except AmbiguityError:
        pass  # the page asks which reading is meant
    except lc.InputError as error:
        st.session_state["ts.refusal"] = f"{upload.name}: {error}"
        return
    _keep(upload)


def _read(upload: Upload) -> Table:
    key = "ts table", upload.content, *upload.options.items()
    return cache.remember(key, lambda: lc.read_table(upload.content, **upload.options))


def _table(upload: Upload) -> Table:
    try:
        return _read(upload)
    except AmbiguityError as error:
        messages.show_caveats([lc.Caveat("ambiguous", str(error))])
        for label, value in error.choices.items():
            st.button(markdown_text(label), on_click=_reread, args=(upload, error.option, value))
        st.stop()


def _reading_controls(upload: Upload, table: Table) -> dict[str, Any]:
    file = hash(upload.content)  # a new file starts from the defaults
    time = st.selectbox(
        "Time column",
        range(-len(TIME_CHOICES), len(table.names)),
        format_func=[*table.names, *TIME_CHOICES.values()].__getitem__,
        key=f"ts.time.{file}.{hash(table.names)}",
        persist_state="session",
    )
    by_rows = st.checkbox(
        "One series, written row by row",
        help="For a table such as one year to a line, with a column for each month.",
        key=f"ts.by_rows.{file}",
        persist_state="session",
    )
    menus = {"sheet": {name: name for name in table.sheets}, "encoding": ENCODINGS}
    for option, labels in menus.items():
        if len(labels) > 1 and (current := table.options.get(option)) in labels:
            key = f"ts.{option}"
            st.session_state[key] = current
            st.selectbox(
                option.title(),
                labels,
                format_func=labels.__getitem__,
                key=key,
                on_change=lambda o, k: _reread(upload, o, st.session_state[k]),
                args=(option, key),
            )
    return {"time": [*table.names, *TIME_CHOICES][time], "by_rows": by_rows}
