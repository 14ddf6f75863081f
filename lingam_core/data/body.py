"""Which rows under the header are cases, and which are headings, totals and footers."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lingam_core.data.cells import BLANK, TEXT
from lingam_core.data.grid import Block, Grid
from lingam_core.data.header import Header, column_kinds, misplaced
from lingam_core.data.limits import AmbiguityError
from lingam_core.data.totals import find_totals
from lingam_core.model.messages import InputError
from lingam_core.model.table import Note, counted, quoted
from lingam_core.stats.arrays import BoolArray, IntArray

MOST_OVERLONG = 0.05  # of the rows; with more, the separator is in doubt
FOOTER_ROWS = 200
_CASE_LABEL = re.compile(r"#?\w*\d\w*")  # such as 38a, in a column of numbers


def find_cases(
    grid: Grid, header: Header, n_rows: int, *, trim: bool
) -> tuple[IntArray, Block, list[Note]]:
    """The rows that hold cases, their cells, and a note for each sort of row left out."""
    rows = np.arange(header.first_data, n_rows)
    width = len(header.names)
    block = grid.block(rows, width)
    columns = column_kinds(block.kind)
    typed = (columns != TEXT) & (columns != BLANK)
    valued = ((block.kind == columns) & typed).any(axis=1) | ~typed.any()
    repeats = _repeats(grid, header, block)
    footer = np.zeros(len(rows), dtype=bool)
    if trim and typed.any():
        footer = _footer(grid, block, columns, valued)
    wrong = misplaced(block.kind, columns).sum(axis=1)
    headings = ~valued & ~repeats & ~footer & ((wrong > 0) | np.roll(repeats, -1))
    apart = np.diff(grid.lines[rows], prepend=grid.lines[rows[:1]]) > 1
    if typed.sum() == 1:
        # Where only one column has values, a word in a full row is just a bad cell.
        headings &= (apart & (width > 1)) | (block.kind == BLANK).any(axis=1)
    if trim:
        above_values = np.append(valued[1:], False) & (wrong > 0)
        like_names = apart | np.roll(headings, 1) | (wrong == typed.sum())
        _refuse_second_table(grid, rows[headings & above_values & like_names])
    candidates = np.flatnonzero(~(repeats | footer | headings) & trim)
    totals = find_totals(grid, block, candidates, columns, apart)
    others = repeats | footer | headings | totals
    overlong = (grid.extents[rows] > width) & ~others
    _refuse_uneven(grid, rows[overlong], len(rows), width)
    reasons = {
        "repeated-header": ("a repeat of the header", repeats & ~footer),
        "heading": ("text between the rows", headings),
        "totals": ("totals or other summaries", totals),
        "footer": ("text below the table", footer),
        "overlong": (f"more cells than the table's {width} columns", overlong),
    }
    notes = [
        skipped(grid, rows[mask], code, why) for code, (why, mask) in reasons.items() if mask.any()
    ]
    kept = ~(others | overlong)
    if (short := rows[kept & (grid.lengths[rows] < _named(header))]).size:
        text = f"Too few cells on {grid.place(short)}: the last columns are gaps there."
        notes.append(Note("short-rows", text))
    return rows[kept], block if kept.all() else Block(*(part[kept] for part in block)), notes


def skipped(grid: Grid, rows: IntArray, code: str, why: str) -> Note:
    example = " ".join(cell for cell in grid.row(rows[0])[:8] if cell)
    return Note(code, f"Skipped {grid.place(rows)}, {why}: {quoted(example)}.")


def _named(header: Header) -> int:
    named = [position for position, name in enumerate(header.names, 1) if name]
    return max(named, default=len(header.names))


def _repeats(grid: Grid, header: Header, block: Block) -> BoolArray:
    """Rows that repeat the names, or the units under them."""
    repeats = np.zeros(len(block.at), dtype=bool)
    if header.row is None:
        return repeats
    for original in grid.block(np.arange(header.row, header.first_data), block.at.shape[1]).at:
        rows = np.arange(len(block.at))
        for column, at in enumerate(original):
            if not rows.size:
                break
            cells = _bare(grid.text.take(block.at[rows, column]))
            rows = rows[np.asarray(pc.equal(cells, _bare(grid.text.slice(at, 1))[0]))]
        repeats[rows] = True
    return repeats


def _bare(cells: pa.Array) -> pa.Array:
    # Files that were joined end to end carry a byte-order mark before each header.
    return pc.ascii_lower(pc.utf8_ltrim(cells, "\ufeff"))


def _footer(grid: Grid, block: Block, columns: IntArray, valued: BoolArray) -> BoolArray:
    """The last rows, for as long as each is a remark and not a case."""
    footer = np.zeros(len(valued), dtype=bool)
    for row in range(len(valued) - 1, max(0, len(valued) - FOOTER_ROWS), -1):
        filled = np.flatnonzero(block.kind[row] != BLANK)
        if not filled.size or block.kind[row, filled[0]] != TEXT:
            break
        label = grid.text[block.at[row, filled[0]]].as_py()
        if _CASE_LABEL.fullmatch(label) and valued[row]:
            break
        out_of_place = columns[filled[0]] != TEXT or label.endswith(":") or label[0] == "#"
        sparse = len(filled) <= max(1, (columns != BLANK).sum() / 2)
        partial = len(filled) < (columns != BLANK).sum()
        if not ((partial and out_of_place) or (not valued[row] and (sparse or out_of_place))):
            break
        footer[row] = True
    return footer


def _refuse_second_table(grid: Grid, rows: IntArray) -> None:
    """Distinct words with a value under each are the names of another table."""
    for row in rows[:FOOTER_ROWS]:
        cells = [cell for cell in grid.row(row) if cell]
        if len(set(cells)) == len(cells) > 1 and grid.extents[row] == grid.extents[row + 1]:
            line = int(grid.lines[row])
            raise AmbiguityError(
                f"A second table seems to start on line {line}, with other names: "
                f"{quoted(', '.join(cells))}. Read one table at a time, by choosing its last "
                f"line (last_row={line - 1}) or its line of names (header_row={line}).",
                "last_row",
                {
                    "Read the first table": int(grid.lines[row - 1]),
                    "It is all one table": int(grid.lines[-1]),
                },
            )


def _refuse_uneven(grid: Grid, overlong: IntArray, n_rows: int, width: int) -> None:
    if len(overlong) > max(1, MOST_OVERLONG * n_rows):
        row = overlong[0]
        raise InputError(
            f"The table has {counted(width, 'column')}, but line {grid.lines[row]} has "
            f"{grid.extents[row]} cells ({len(overlong):,} of {n_rows:,} rows have too many). "
            "If cells hold the separator, put them in quotes or save the file with tabs; "
            "otherwise choose the separator or the line of names."
        )
