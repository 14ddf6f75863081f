"""Text cut into rows of cells, before anything is known about headers or types."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lingam_core.data.cells import BLANK, Cells, read_cells
from lingam_core.data.limits import MAX_COLUMNS, MAX_LINE, require_cells
from lingam_core.model.messages import InputError
from lingam_core.model.screening import MAX_CELLS
from lingam_core.model.table import numbered
from lingam_core.stats.arrays import IntArray

SPACES = " "  # as a separator, any run of spaces and tabs
ONE_COLUMN = "\x1f"  # a separator that no text holds
BATCH_CHARACTERS = 1 << 20
END = "\x1e"  # a last line, which an unclosed quote swallows


class Block(NamedTuple):
    """A rectangle of a grid. Each field is (n_rows, width)."""

    kind: IntArray
    number: np.ndarray
    style: IntArray
    at: IntArray  # each cell's position in `Grid.text`


@dataclass(frozen=True, kw_only=True, eq=False)
class Grid:
    """The rows that hold anything. They may differ in length."""

    source: bytes
    text: pa.Array  # every cell, row after row, and then one blank for padding
    cells: Cells
    starts: IntArray
    lengths: IntArray
    extents: IntArray  # a row's length without its trailing blanks
    lines: IntArray  # where each row starts in the file, from 1

    def __len__(self) -> int:
        return len(self.lines)

    def block(self, rows: IntArray, width: int) -> Block:
        require_cells(len(rows) * width, width)
        across = np.arange(width, dtype=np.int32)
        at = self.starts[rows, None] + across
        if (self.lengths[rows] < width).any():
            at[across >= self.lengths[rows, None]] = len(self.text) - 1
        kind, number, style = self.cells
        # Counts along either axis are far quicker when the long one is contiguous.
        return Block(np.asfortranarray(kind[at]), number[at], np.asfortranarray(style[at]), at)

    def row(self, row: int) -> list[str]:
        return self.text.slice(self.starts[row], self.extents[row]).to_pylist()

    def place(self, rows: IntArray) -> str:
        """Where some rows are, for a sentence: 'line 3' or 'lines 3, 4 and 9'."""
        return numbered("line", self.lines[rows], most=4)


def split(text: bytes, separator: str, *, whole: bool = True) -> Grid:
    """Cut UTF-8 text at line ends and separators, except inside quotes.

    `whole` is False for the head of a file, which may stop inside a quoted cell.

    >>> split(b'a;"b;c"\\n\\n1;2', ";").lines.tolist()
    [1, 3]
    """
    texts, judged, places = [], [], [np.zeros((4, 0), np.int32)]
    count = 0  # a header's worth of cells is no part of the limit
    for rows, lines in _batches(text, separator, whole):
        lengths = np.asarray(rows.value_lengths())
        require_cells(count + int(lengths.sum()) - MAX_COLUMNS, int(lengths.max(initial=0)))
        texts.append(pc.utf8_trim_whitespace(rows.flatten()))
        judged.append(read_cells(texts[-1]))
        starts = np.cumsum(lengths) - lengths
        filled = np.append(np.arange(1, len(texts[-1]) + 1) * (judged[-1].kind != BLANK), 0)
        extents = np.minimum(np.maximum.reduceat(filled, starts) - starts, lengths)
        places.append(np.array([count + starts, lengths, extents, lines], np.int32)[:, extents > 0])
        count += len(texts[-1])
    texts.append(pa.array([""]))
    judged.append(read_cells(texts[-1]))
    starts, lengths, extents, lines = np.concatenate(places, axis=1)
    return Grid(
        source=text,
        text=pa.concat_arrays(texts),
        cells=Cells(*map(np.concatenate, zip(*judged, strict=True))),
        starts=starts,
        lengths=lengths,
        extents=extents,
        lines=lines,
    )


def require_size(text: bytes, separator: str) -> None:
    """Refuse a text with too many cells by counting, which is far quicker than cutting it."""
    marks = b"\r\n" + (b" \t" if separator == SPACES else separator.encode()[-1:])
    if len(text) < MAX_CELLS or sum(map(text.count, marks)) < MAX_CELLS:
        return
    count, quoted = 0, False
    for start in range(0, len(text), BATCH_CHARACTERS):
        batch = text[start : start + BATCH_CHARACTERS].replace(b"\r\n", b"\n")
        codes = np.frombuffer(batch, np.uint8)
        inside = np.logical_xor.accumulate(codes == ord('"')) ^ quoted
        ends = np.any([codes == mark for mark in marks], axis=0) & ~inside
        count += int(np.count_nonzero(ends[1:] > ends[:-1] if separator == SPACES else ends))
        quoted = inside[-1]
        require_cells(count - MAX_COLUMNS)


def _batches(text: bytes, separator: str, whole: bool) -> Iterator[tuple[pa.Array, IntArray]]:
    stream = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8", errors="replace")
    done = 0
    while batch := stream.read(BATCH_CHARACTERS) + stream.readline(MAX_LINE):
        if len(batch) >= BATCH_CHARACTERS + MAX_LINE:
            raise InputError(
                f"A line may hold up to {MAX_LINE >> 20} MB, but one in this file is longer. Put "
                "each case on a line of its own."
            )
        batch = batch.removesuffix("\n")
        if '"' in batch:
            rows, starts, used = _split_quoted(batch.split("\n"), stream, separator, done, whole)
        else:
            lines = pc.split_pattern(pa.array([batch]), "\n").flatten()
            starts, used = np.arange(len(lines)), len(lines)
            if separator == SPACES:
                rows = pc.ascii_split_whitespace(pc.ascii_trim_whitespace(lines))
            else:
                rows = pc.split_pattern(lines, separator)
        yield rows, done + 1 + starts
        done += used


def _split_quoted(
    batch: list[str], rest: Iterator[str], separator: str, done: int, whole: bool
) -> tuple[pa.Array, IntArray, int]:
    """Cut a batch of lines, and as many more as its last quoted cell runs on for."""
    lines: Iterator[str] = chain((f"{line}\n" for line in batch), rest, [END] * whole)
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], [0]
    try:
        for row in reader:
            if reader.line_num > ends[-1] + 1 and whole and _swallows_rows(row, separator):
                raise csv.Error
            rows.append(row)
            ends.append(reader.line_num)
            if reader.line_num >= len(batch):
                break
    except csv.Error:
        if whole:
            raise InputError(
                f'A quotation mark (") on line {done + ends[-1] + 1} opens a cell that is not '
                "closed, or is too long for a cell. Remove the mark or close it."
            ) from None
        ends[-1] = len(batch)
    return pa.array(rows, pa.list_(pa.string())), np.array(ends[:-1], dtype=int), ends[-1]


def _swallows_rows(row: list[str], separator: str) -> bool:
    """Whether a cell that spans lines ran to the end, or over what look like whole rows."""
    inner = [line for cell in row for line in cell.split("\n")[1:-1]]
    tabular = (separator in line and sum(map(str.isdigit, line)) > len(line) / 3 for line in inner)
    return END in row[-1] or (bool(inner) and all(tabular))
