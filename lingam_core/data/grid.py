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
from lingam_core.data.limits import require_cells
from lingam_core.model.messages import InputError, listed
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
        at = self.starts[rows, None].astype(np.int32) + across
        at[across >= self.lengths[rows, None]] = len(self.text) - 1
        return Block(self.cells.kind[at], self.cells.number[at], self.cells.style[at], at)

    def row(self, row: int) -> list[str]:
        return self.text.slice(self.starts[row], self.extents[row]).to_pylist()

    def place(self, rows: IntArray) -> str:
        """Where some rows are, for a sentence: 'line 3' or 'lines 3, 4 and 9'."""
        first = [f"{line}" for line in self.lines[rows[:4]]]
        more = [f"{len(rows) - 4:,} more"] if len(rows) > 4 else []
        return f"line{'s' * (len(rows) > 1)} {listed(first + more)}"


def split(text: bytes, separator: str, *, whole: bool = True) -> Grid:
    """Cut UTF-8 text at line ends and separators, except inside quotes.

    `whole` is False for the head of a file, which may stop inside a quoted cell.

    >>> split(b'a;"b;c"\\n\\n1;2', ";").lines.tolist()
    [1, 3]
    """
    texts, judged, lengths, lines = [], [], [np.zeros(0, int)], [np.zeros(0, int)]
    count = 0
    for rows, numbers in _batches(text, separator, whole):
        lengths.append(np.asarray(rows.value_lengths()))
        count += int(lengths[-1].sum())
        require_cells(count, int(lengths[-1].max(initial=0)))
        texts.append(pc.utf8_trim_whitespace(rows.flatten()))
        judged.append(read_cells(texts[-1]))
        lines.append(numbers)
    texts.append(pa.array([""]))
    judged.append(read_cells(texts[-1]))
    cells = Cells(*map(np.concatenate, zip(*judged, strict=True)))
    length = np.concatenate(lengths)
    starts = np.cumsum(length) - length
    filled = np.arange(1, count + 2, dtype=np.int32) * (cells.kind != BLANK)
    extents = np.minimum(np.maximum.reduceat(filled, starts) - starts, length)
    kept = extents > 0
    return Grid(
        text=pa.concat_arrays(texts),
        cells=cells,
        starts=starts[kept],
        lengths=length[kept],
        extents=extents[kept],
        lines=np.concatenate(lines)[kept],
    )


def _batches(text: bytes, separator: str, whole: bool) -> Iterator[tuple[pa.Array, IntArray]]:
    stream = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8", errors="replace")
    done = 0
    while batch := stream.read(BATCH_CHARACTERS) + stream.readline():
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
