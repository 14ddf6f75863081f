"""Turn one sheet of a workbook into CSV. `workbooks` runs this file as a process of its own.

The workbook library lays a sheet out in full, so a tiny file with one far cell can ask for
gigabytes, and a failed allocation ends the whole process. Here that process is expendable.
It imports nothing of the package, and so starts in a moment.

In: a line of JSON, then the workbook. Out: a line of JSON, then the CSV.
"""

import contextlib
import csv
import io
import json
import sys
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MAX_MEMORY = 3 << 29  # 1.5 GB: the largest sheet within the limits needs less


def cell_text(cell: object) -> str:
    """A cell as text that has only one reading.

    >>> cell_text(2020.0), cell_text(1.234), cell_text(1e20)
    ('2020', '1.2340', '1e+20')
    """
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 1e15:
        return str(int(cell))
    text = repr(cell)
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text


def likeliest_sheet(book: CalamineWorkbook, max_cells: int) -> CalamineSheet:
    """The first visible sheet with rows of numbers, so that a cover sheet is passed over."""
    listed = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet for sheet in listed if sheet.visible == SheetVisibleEnum.Visible] or listed
    best = (-1, "")
    for name in (sheet.name for sheet in visible):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height * sheet.width > max_cells:
            return sheet
        rows = islice(filter(any, sheet.iter_rows()), 200) if sheet.height else ()
        types = [[type(cell) for cell in row if cell != ""] for row in rows]
        # One number beside words is more likely a line in a list of contents.
        if sum(row.count(float) > (str in row) for row in types) >= 5:
            return sheet
        score = sheet.height and 1 + sum(float in row for row in types)
        best = max(best, (score, name), key=lambda pair: pair[0])
    return book.get_sheet_by_name(best[1], load_merged_cells=False)


def convert(data: bytes, name: str | None, max_cells: int, max_bytes: int) -> tuple[Any, bytes]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        return {"locked": True}, b""
    if name is not None and name not in book.sheet_names:
        return {"sheets": book.sheet_names}, b""
    if name is None:
        sheet = likeliest_sheet(book, max_cells)
    else:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    cells = sheet.height * sheet.width
    out = io.BytesIO()
    text = io.TextIOWrapper(out, encoding="utf-8", errors="replace", write_through=True)
    writer = csv.writer(text, lineterminator="\n")
    for row in sheet.iter_rows() if 0 < cells <= max_cells else ():
        blank = row.count("") == len(row)
        writer.writerow(() if blank else [" ".join(cell_text(cell).splitlines()) for cell in row])
        if out.tell() > max_bytes:
            break
    return {"sheets": book.sheet_names, "sheet": sheet.name, "cells": cells}, out.getvalue()


def main() -> None:
    # Not every system has these limits.
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    request = json.loads(sys.stdin.buffer.readline())
    report, text = convert(sys.stdin.buffer.read(), **request)
    sys.stdout.buffer.write(json.dumps(report).encode() + b"\n" + text)


if __name__ == "__main__":
    main()
