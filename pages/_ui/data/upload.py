"""Read a visitor's file or pasted cells, and let them correct each assumption."""

import io
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from lingam_core.data import read_table
from lingam_core.data.limits import AmbiguityError
from lingam_core.data.separators import SEPARATORS
from lingam_core.data.sources import ENCODINGS
from lingam_core.data.workbooks import sheet_names
from lingam_core.export.source import FileSource
from lingam_core.figures.text import markdown_text, shorten
from lingam_core.model.screening import MAX_VARIABLES
from lingam_core.model.table import Table
from pages._ui import saved
from pages._ui.data import origin, views, widgets
from pages._ui.datasets import Dataset

_AUTOMATIC = "automatic"
_MENUS: dict[str, tuple[str, dict[Any, str]]] = {
    "encoding": ("Encoding", ENCODINGS),
    "separator": ("Separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()}),
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "day_first": ("Dates", {True: "Day first", False: "Month first"}),
}
_LINES = {
    "header_row": ("Line of names", 0, "Counted from 1. Choose 0 if the table has no names."),
    "last_row": ("Last line", 1, "With this set, no totals or footers are looked for."),
}


@dataclass(kw_only=True, eq=False)
class Upload:
    """The last file or paste. It outlives its widget, and a reading that fails."""

    name: str
    content: bytes | str  # text if pasted
    options: dict[str, Any] = field(default_factory=dict)  # the visitor's corrections
    table: Table | None = None
    sheets: tuple[str, ...] = ()


def file() -> None:
    st.file_uploader(
        "CSV, TSV, text, xlsx, xls, ods or Parquet",
        key="data.file",
        on_change=_take_file,
        help="One column for each variable and one row for each case.",
    )
    _follow_up(bytes)
    with st.expander("A saved analysis"):
        saved.open_control()


def paste() -> None:
    with st.form("data.paste", border=False):
        st.text_area(
            "Copy cells in a spreadsheet, with their names, and paste them here",
            key="data.text",
            height=130,
        )
        st.form_submit_button("Read", type="primary", on_click=_take_text)
    _follow_up(str)


def _take_file() -> None:
    if (chosen := st.session_state["data.file"]) is not None:
        _start(Upload(name=chosen.name, content=chosen.getvalue()))


def _take_text() -> None:
    _start(Upload(name="Pasted table", content=st.session_state["data.text"]))


def _start(upload: Upload) -> None:
    st.session_state["data.upload"] = upload
    _read(upload)
    views.open_table()


def _correct(upload: Upload, option: str, value: Any) -> None:
    if option == "sheet":
        upload.options.clear()  # the lines and marks of one sheet are not another's
    upload.options[option] = None if value == _AUTOMATIC else value
    _read(upload)


def _read(upload: Upload) -> None:
    upload.table = None
    # Wrapped, pasted text can never be taken for a path on the server.
    source = io.StringIO(upload.content) if isinstance(upload.content, str) else upload.content
    with widgets.attempt("upload"):
        upload.table = read_table(source, **upload.options)
        upload.sheets = upload.table.sheets
        _use(upload, upload.table)
    if not (upload.table or upload.sheets) and isinstance(source, bytes):
        upload.sheets = sheet_names(source)  # another sheet may be readable


def _use(upload: Upload, table: Table, **choices: Any) -> None:
    given = {option: value for option, value in upload.options.items() if value is not None}
    base = Dataset(
        name=upload.name,
        frame=table.frame,
        notes=tuple(note.text for note in table.notes),
        source=FileSource(name=upload.name, read=given)
        if isinstance(upload.content, bytes)
        else None,
    )
    before = origin.current()
    if before.maker is upload and before.base.frame.columns.equals(table.frame.columns):
        base = replace(base, truth=before.base.truth)
        # Another reading may number the rows differently.
        choices = {**before.choices, "drop_rows": (), **choices}
    origin.use(origin.Origin(base=base, maker=upload, choices=choices))


def _follow_up(kind: type) -> None:
    upload = st.session_state.get("data.upload")
    if upload is None or not isinstance(upload.content, kind):
        return
    widgets.show_refusal("upload")
    error = widgets.refusal("upload")
    if isinstance(error, AmbiguityError):
        with st.container(horizontal=True):
            for label, value in error.choices.items():
                st.button(
                    label, type="primary", on_click=_correct, args=(upload, error.option, value)
                )
    elif error and upload.table:
        _offer_columns(upload, upload.table)
    elif not error and origin.current().maker is not upload:
        st.button(
            f"Use {markdown_text(shorten(upload.name, 30))} again", on_click=_read, args=(upload,)
        )
    if len(upload.sheets) > 1:
        sheet = upload.table.options["sheet"] if upload.table else upload.options.get("sheet")
        change = partial(_correct, upload, "sheet")
        widgets.bound(st.selectbox, "Sheet", "sheet", sheet, change, options=upload.sheets)
    _corrections(upload)


def _offer_columns(upload: Upload, table: Table) -> None:
    """The table was read but cannot be fitted: show it, and let a part be chosen."""
    numeric = list(table.frame.select_dtypes("number").columns)
    if len(numeric) == 1:
        st.page_link(
            "pages/time_series.py",
            label="A single series belongs on Time series",
            icon=":material/arrow_forward:",
        )
    if len(numeric) <= 2:
        st.dataframe(table.frame.iloc[:5, :20], hide_index=True)
        return
    with st.form("data.part", border=False):
        st.multiselect(
            "Columns to use",
            numeric,
            numeric[:10],
            key="data.part.columns",
            max_selections=MAX_VARIABLES,
        )
        st.form_submit_button("Use these columns", on_click=_use_part, args=(upload, table))


def _use_part(upload: Upload, table: Table) -> None:
    with widgets.attempt("upload"):
        _use(upload, table, columns=st.session_state["data.part.columns"])


def _corrections(upload: Upload) -> None:
    found = upload.table.options if upload.table else {}
    absent = {"encoding"} if isinstance(upload.content, str) else set()
    absent |= {"encoding", "separator"} if upload.sheets else set()
    offered = [one for one in (*_MENUS, *_LINES) if (one in found if found else one not in absent)]
    with st.expander("How it was read", expanded=True):
        cells = (cell for _ in offered[::2] for cell in st.columns(2))
        for option, cell in zip(offered, cells, strict=False):
            with cell:
                _correction(upload, option, found.get(option))


def _correction(upload: Upload, option: str, found: Any) -> None:
    given, change = upload.options.get(option), partial(_correct, upload, option)
    if option in _LINES:
        label, least, meaning = _LINES[option]
        shown = "Automatic" if found is None else f"Automatic: {found or 'none'}"
        options = {"min_value": least, "step": 1, "placeholder": shown, "help": meaning}
        widgets.bound(partial(st.number_input, value=None), label, option, given, change, **options)
        return
    label, names = _MENUS[option]
    guessed = given is None and found is not None
    names = {
        _AUTOMATIC: f"Automatic: {names.get(found, found)}" if guessed else "Automatic"
    } | names
    value = _AUTOMATIC if given is None else given
    widgets.bound(st.selectbox, label, option, value, change, options=names, format_func=names.get)
