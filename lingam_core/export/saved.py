"""A whole analysis in one file, which holds nothing that could run.

Format 1 has four parts:

1. the line `LiNGAM Explorer analysis, format 1`;
2. one line of JSON: name, notes, column names, number of rows, settings and known graph;
3. the table, column by column, as little-endian 64-bit floats;
4. the CRC-32 of all that, as four little-endian bytes.

Nothing is compressed, so a file cannot unpack to more than its own size.
"""

import json
import re
import zlib
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from lingam_core.export import saved_header
from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError
from lingam_core.model.screening import MAX_CELLS, require_sample
from lingam_core.model.settings import Settings

FORMAT = 1
SUFFIX = "lingam"
MAX_HEADER = 4_000_000
MAX_BYTES = 8 * MAX_CELLS + 2 * MAX_HEADER
_FIRST_LINE = "LiNGAM Explorer analysis, format {}\n"
_AGAIN = "Save the analysis again, or use another copy."


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Analysis(Displayed):
    """A prepared table and the choices made on it. Every result follows from these."""

    frame: pd.DataFrame
    settings: Settings = field(default_factory=Settings)
    name: str = "Data"
    truth: Graph | None = None
    notes: tuple[str, ...] = ()

    _shown = ("notes", "frame")

    def to_bytes(self) -> bytes:
        """The contents of the file. What could not be opened again is refused."""
        names = require_sample(self.frame).names
        header = saved_header.Header(
            self.name, self.notes, names, len(self.frame), self.settings, self.truth
        )
        line = json.dumps(saved_header.encode(header), separators=(",", ":"), allow_nan=False)
        if len(line) > MAX_HEADER:
            raise InputError(
                f"Names and notes may take {MAX_HEADER:,} bytes, but these take {len(line):,}. "
                "Shorten the column names."
            )
        saved_header.decode(json.loads(line))
        start = f"{_FIRST_LINE.format(FORMAT)}{line}\n".encode()
        values = np.ascontiguousarray(self.frame.to_numpy(dtype="<f8").T).data
        checksum = zlib.crc32(values, zlib.crc32(start))
        return b"".join([start, values, checksum.to_bytes(4, "little")])

    def save(self, path: str | PathLike[str]) -> None:
        Path(path).write_bytes(self.to_bytes())

    def __repr__(self) -> str:
        rows, columns = self.frame.shape
        return f"<Analysis of {self.name}: {rows} rows, {columns} variables>"


def open_analysis(source: str | PathLike[str] | bytes) -> Analysis:
    """Read a saved analysis from a path or from its bytes. A bad file raises InputError.

    >>> from lingam_core.simulate import simulate
    >>> saved = Analysis(frame=simulate(3, 50).frame, settings=Settings(alpha=0.01)).to_bytes()
    >>> open_analysis(saved).settings.alpha
    0.01
    """
    data = source if isinstance(source, bytes) else _read(Path(source))
    start = _after_first_line(data)
    _require_size(len(data))
    end = data.find(b"\n", start, start + MAX_HEADER + 1)
    body = memoryview(data)[:-4]
    if end < 0 or zlib.crc32(body) != int.from_bytes(data[-4:], "little"):
        raise InputError(f"This saved analysis was cut short or changed after saving. {_AGAIN}")
    try:
        header = saved_header.decode(_json(data[start:end]))
        frame = _frame(body[end + 1 :], header)
    except InputError as error:
        # The reason may quote the file, which can be as long as it likes.
        reason = text if len(text := str(error)) <= 400 else f"{text[:400]}…"
        raise InputError(f"This saved analysis cannot be used. {reason} {_AGAIN}") from None
    return Analysis(
        frame=frame,
        settings=header.settings,
        name=header.name,
        truth=header.truth,
        notes=header.notes,
    )


def _read(path: Path) -> bytes:
    try:
        _require_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            f"{str(path)!r} cannot be read: {error.strerror}. Check the path."
        ) from None


def _require_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"A saved analysis takes at most {MAX_BYTES / 1e6:.0f} MB, but this file takes "
            f"{size / 1e6:,.1f} MB. Check that it is the right file."
        )


def _after_first_line(data: bytes) -> int:
    found = re.match(_FIRST_LINE.format("([1-9][0-9]{0,8})").encode(), data)
    if found is None:
        raise InputError(
            f"This is not a saved analysis. Those end in .{SUFFIX} and come from the Export page; "
            "a table of data goes in the upload on the Data page."
        )
    if (version := int(found[1])) > FORMAT:
        raise InputError(
            f"This analysis was saved in format {version}, and this release reads up to format "
            f"{FORMAT}. Update LiNGAM Explorer to open it."
        )
    return found.end()


def _json(line: bytes) -> object:
    try:
        return json.loads(line.decode())
    except (ValueError, RecursionError):
        raise InputError("Its second line is not valid JSON.") from None


def _frame(values: memoryview, header: saved_header.Header) -> pd.DataFrame:
    shape = len(header.columns), header.rows
    if len(values) != 8 * shape[0] * shape[1]:
        raise InputError(f"Its values do not make {shape[0]} columns of {shape[1]:,} rows.")
    table = np.frombuffer(values, dtype="<f8").reshape(shape).T
    frame = pd.DataFrame(table, columns=list(header.columns), dtype=float, copy=True)
    require_sample(frame)
    return frame
