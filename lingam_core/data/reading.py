"""Read a table as someone saved it, and say what had to be assumed.

Text and sheets take one road: cut into cells (`grid`), find the names (`header`), keep the
rows that are cases (`body`), and give each column a type (`columns`).
"""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lingam_core.data.body import find_cases, skipped
from lingam_core.data.cells import BLANK, TEXT
from lingam_core.data.columns import MARKS, Typist
from lingam_core.data.grid import ONE_COLUMN, SPACES, Block, Grid, require_size, split
from lingam_core.data.header import Header, find_header
from lingam_core.data.parquet import PARQUET, read_parquet
from lingam_core.data.separators import SEPARATORS, commas_are_decimal, find_separator
from lingam_core.data.sources import ENCODINGS, Source, decode, load, table_text
from lingam_core.data.workbooks import OLE, ZIP, read_sheet
from lingam_core.model.messages import InputError, listed
from lingam_core.model.table import Note, Table, counted, distinct_names, quoted
from lingam_core.stats.arrays import BoolArray, IntArray


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    header_row: int | None = None,
    last_row: int | None = None,
) -> Table:
    """Read CSV, TSV, space-separated text, xlsx, xls, ods or Parquet, whatever its name.

    Every column of `.frame` is floats, datetimes or text, and `.notes` lists what was
    skipped or assumed. A file with two readings raises InputError. Each option, when
    given, replaces one assumption.

    Parameters
    ----------
    source : a path, bytes, an open file, or pasted text (a string with a line break).
    separator : one character; " " stands for any run of spaces and tabs.
    decimal : "." or ",", which settles values such as 1,234.
    day_first : settles dates such as 01/02/2020.
    header_row : the line that holds the names, from 1; 0 if there are none.
    last_row : the table's last line. Totals and footers are then not looked for.

    >>> read_table("Survey\\n\\nheight;weight\\n1,82;80\\n1,7;n/a\\nTotal;80").frame
       height  weight
    0    1.82    80.0
    1    1.70     NaN
    """
    _require_options(separator, decimal, header_row, last_row)
    content = load(source)
    if isinstance(content, bytes) and content.startswith(PARQUET) and b"\0" in content:
        return read_parquet(content, decimal, day_first)
    chosen: dict[str, Any] = {"header_row": header_row, "last_row": last_row}
    chosen |= {"decimal": decimal, "day_first": day_first}
    if isinstance(content, bytes) and content.startswith((ZIP, OLE)):
        return _read_workbook(content, sheet, chosen)
    notes, options = [], {}
    if isinstance(content, bytes):
        content, options["encoding"] = decode(content, encoding)
        if options["encoding"] != "utf_8":
            name = ENCODINGS.get(options["encoding"], options["encoding"])
            text = f"Read the text as {name}. If letters look wrong, choose another encoding."
            notes.append(Note("encoding", text))
    utf8 = table_text(content)
    del content
    if separator is None:
        separator = find_separator(utf8)
        if separator == "," and commas_are_decimal(utf8):
            separator = ONE_COLUMN
    options["separator"] = separator
    if separator not in (",", ONE_COLUMN):
        text = f"Read the cells as separated by {SEPARATORS.get(separator, quoted(separator))}."
        notes.append(Note("separator", text))
    table = _read_text(utf8, separator, **chosen)
    return replace(table, notes=(*notes, *table.notes), options={**options, **table.options})


def _read_workbook(data: bytes, name: str | None, options: dict[str, Any]) -> Table:
    sheet = read_sheet(data, name)
    others = [quoted(other) for other in sheet.sheets if other != sheet.name]
    if not sheet.text.strip():
        advice = f"Choose from {listed(others)}." if name and others else "Choose another file."
        raise InputError(f"The sheet {quoted(sheet.name)} is empty. {advice}")
    table = _read_text(sheet.text, ",", stored_numbers=True, **options)
    text = f"Read the sheet {quoted(sheet.name)}. The workbook also has {listed(others)}."
    return replace(
        table,
        notes=(Note("sheet", text),) * bool(others) + table.notes,
        options={"sheet": sheet.name, **table.options},
        sheets=sheet.sheets,
    )


def _read_text(
    text: bytes,
    separator: str,
    *,
    header_row: int | None,
    last_row: int | None,
    decimal: str | None,
    day_first: bool | None,
    stored_numbers: bool = False,
) -> Table:
    grid, notes = _cut(text, separator), []
    if (stored_numbers or text.startswith(b'"')) and (packed := _packed_lines(grid)):
        inner = find_separator(packed)
        if inner not in (SPACES, ONE_COLUMN):
            grid, separator, stored_numbers = _cut(packed, inner), inner, False
            notes.append(Note("packed", "Each row was held in a single cell, and is now split."))
    n_rows = int(np.searchsorted(grid.lines, last_row, side="right")) if last_row else len(grid)
    if not n_rows:
        raise InputError("The file is empty. Choose one that holds a table.")
    header = find_header(grid, n_rows, separator, header_row)
    rows, block, body_notes = find_cases(grid, header, n_rows, trim=last_row is None)
    if not rows.size:
        raise InputError(
            f"The file has no rows of values under {quoted(' '.join(grid.row(header.row or 0)))}. "
            "Check that it was saved whole, or choose the line of names."
        )
    used = (block.kind != BLANK).any(axis=0) | np.array([bool(name) for name in header.names])
    given = [name for name, keep in zip(header.names, used, strict=True) if keep]
    unnamed = [f"x{number}" for number in range(1, len(given) + 1)]
    typist = Typist(
        text=grid.text,
        block=block if used.all() else Block(*(part[:, used] for part in block)),
        names=unnamed if header.row is None else distinct_names(given),
        place=lambda row: grid.place(rows[row : row + 1]),
        decimal=decimal,
        day_first=day_first,
        separator=separator,
        stored_numbers=stored_numbers,
    )
    frame = typist.frame()
    notes += _header_notes(grid, header, given, typist.names) + body_notes
    if len(given) == 1 and frame.dtypes.iloc[0].kind == "f":
        frame = _with_empty_lines(frame, grid, header, rows)
    notes += _empty_notes(grid, header, rows, used, n_gaps=len(frame) - len(rows))
    options = {
        "header_row": 0 if header.row is None else int(grid.lines[header.row]),
        "last_row": last_row,
        "decimal": decimal,
        "day_first": day_first,
    }
    return Table(frame=frame, notes=(*notes, *typist.notes), options=options)


def _cut(text: bytes, separator: str) -> Grid:
    require_size(text, separator)
    return split(text, separator)


def _packed_lines(grid: Grid) -> bytes:
    """The text of a CSV file that a spreadsheet took for one column, on its own lines."""
    if not len(grid) or grid.extents.max() > 1 or (grid.cells.kind[grid.starts] != TEXT).any():
        return b""
    breaks = pc.binary_repeat("\n", np.diff(grid.lines, prepend=1))
    lines = pc.binary_join_element_wise(breaks, grid.text.take(grid.starts), "")
    return "".join(lines.to_pylist()).encode()


def _with_empty_lines(
    frame: pd.DataFrame, grid: Grid, header: Header, rows: IntArray
) -> pd.DataFrame:
    """In one column an empty line is an empty cell, and skipping it would shift a series."""
    steps = np.diff(grid.lines, prepend=0)[rows]
    if header.row is None or "\n" in "".join(grid.row(rows[0] - 1)):
        steps[0] = 0
    # Some files are double-spaced, or have two line ends to a line.
    spacing = 2 if len(rows) > 2 and (steps[1:] % 2 == 0).all() else 1
    places = np.cumsum(np.maximum(1, steps // spacing)) - 1
    return frame.set_axis(places).reindex(range(places[-1] + 1))


def _header_notes(grid: Grid, header: Header, given: list[str], names: list[str]) -> list[Note]:
    notes = []
    if top := (header.first_data if header.row is None else header.row):
        notes.append(skipped(grid, np.arange(top), "title", "text above the table"))
    if header.row is None:
        text = "Found no line of names, so the columns are called x1, x2 and so on."
        if len(given) == 2 and re.fullmatch(rb"[-\d,\r\n]+", grid.source[:1000]):
            text += " If each line is one number with a decimal comma, choose another separator."
        return [*notes, Note("no-header", text)]
    if (units := np.arange(header.row + 1, header.first_data)).size:
        notes.append(skipped(grid, units, "units", "units or descriptions under the names"))
    if sum(name.isdigit() for name in given) > 1:
        text = f"Took the numbers on line {grid.lines[header.row]} for the columns' names."
        notes.append(Note("numeric-header", text))
    if new := [name for name, old in zip(names, given, strict=True) if name != old]:
        text = f"Made empty or repeated names distinct: {listed(map(quoted, new))}."
        notes.append(Note("renamed", text, tuple(new)))
    return notes


def _empty_notes(
    grid: Grid, header: Header, rows: IntArray, used: BoolArray, *, n_gaps: int
) -> list[Note]:
    notes = []
    lines = grid.lines[header.first_data : rows[-1] + 1]
    jumps = np.diff(lines) - 1
    # A cell with line breaks also makes the lines jump.
    cells = grid.text[grid.starts[header.first_data] : grid.starts[rows[-1]]]
    empty = jumps.sum() and jumps.sum() - pc.sum(pc.count_substring(cells, "\n")).as_py()
    if n_gaps:
        text = f"Took {counted(n_gaps, 'empty line')} for gaps, since the table has one column."
        notes.append(Note("empty-lines", text))
    elif empty > 0:
        notes.append(Note("empty-rows", f"Skipped {counted(empty, 'empty row')} inside the table."))
    if count := int((~used).sum()):
        notes.append(Note("empty-columns", f"Skipped {counted(count, 'empty column')}."))
    return notes


def _require_options(
    separator: str | None, decimal: str | None, header_row: int | None, last_row: int | None
) -> None:
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise InputError(f"The separator must be one character, such as ';', not {separator!r}.")
    if decimal is not None and decimal not in MARKS:
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    if (header_row or 0) < 0 or (last_row is not None and last_row <= (header_row or 0)):
        raise InputError(
            "Lines count from 1, and the last line must come after the line of names, but they "
            f"are {last_row} and {header_row}. Change one of the two."
        )
