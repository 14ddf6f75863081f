"""Sheets of xlsx, xls and ods workbooks, as CSV text."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

from lingam_core.data.limits import MAX_BYTES, MAX_COLUMNS, require_cells, require_unpacked
from lingam_core.model.messages import InputError, listed
from lingam_core.model.screening import MAX_CELLS
from lingam_core.model.table import quoted

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
READER = Path(__file__).with_name("sheet_reader.py")
MAX_SECONDS = 120
_DAMAGED = (
    "This file is not a workbook that can be read: it is damaged, or of another kind. Open it "
    "in a spreadsheet and save it again as xlsx or CSV."
)
_TOO_LARGE = (
    f"A table may have up to {MAX_CELLS // 10**6} million cells and {MAX_BYTES >> 20} MB once "
    "unpacked, but this workbook spans far more, or is damaged. Clear any stray cells far from "
    "the table, or copy the table to a new workbook."
)


class Sheet(NamedTuple):
    name: str
    text: bytes  # comma-separated UTF-8, a line for each row of the sheet
    sheets: tuple[str, ...]


def read_sheet(data: bytes, name: str | None) -> Sheet:
    """One sheet by name, or the first that holds a table."""
    report, text = _convert(data, name)
    if "sheet" not in report:
        raise InputError(
            f"There is no sheet {quoted(str(name))}. Choose from "
            f"{listed(map(quoted, report['sheets']))}."
        )
    if not text:
        require_cells(report["cells"])
    require_unpacked(len(text))
    return Sheet(report["sheet"], text, tuple(report["sheets"]))


def sheet_names(data: bytes) -> tuple[str, ...]:
    """The sheets of a workbook, or none if this is not a workbook that can be opened."""
    try:
        # No sheet has an empty name, so none is laid out.
        return tuple(_convert(data, "")[0]["sheets"]) if data.startswith((ZIP, OLE)) else ()
    except InputError:
        return ()


def _convert(data: bytes, name: str | None) -> tuple[dict[str, Any], bytes]:
    if data.startswith(ZIP):
        _require_workbook(data)
    request = {"name": name, "max_cells": MAX_CELLS + MAX_COLUMNS, "max_bytes": MAX_BYTES}
    try:
        done = subprocess.run(
            [sys.executable, "-P", str(READER)],
            input=json.dumps(request).encode() + b"\n" + data,
            capture_output=True,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError(_TOO_LARGE) from None
    if done.returncode:
        too_large = re.search(rb"(?i)memory ?(?:allocation|error)|limit exceeded", done.stderr)
        raise InputError(_TOO_LARGE if too_large else _DAMAGED)
    line, _, text = done.stdout.partition(b"\n")
    report = json.loads(line)
    if "locked" in report:
        raise InputError("This workbook is locked by a password. Save a copy without one.")
    return report, text


def _require_workbook(data: bytes) -> None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(_DAMAGED) from None
    require_unpacked(sum(part.file_size for part in parts))
    if not any("workbook." in part.filename or part.filename == "content.xml" for part in parts):
        raise InputError(
            "This is a zip archive or a document, not a workbook. Unpack it, or save the table "
            "by itself as CSV or xlsx."
        )
