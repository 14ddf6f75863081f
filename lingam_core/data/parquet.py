"""Parquet files, whose columns come with names and types."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lingam_core.data.cells import read_cells
from lingam_core.data.columns import Typist
from lingam_core.data.grid import Block
from lingam_core.data.limits import require_cells, require_unpacked
from lingam_core.model.messages import InputError, listed
from lingam_core.model.table import Note, Table, distinct_names, quoted

if TYPE_CHECKING:
    from pyarrow.parquet import FileMetaData

PARQUET = b"PAR1"


def read_parquet(data: bytes, decimal: str | None, day_first: bool | None) -> Table:
    """Numbers and dates keep their values, and text columns are typed as in any other file."""
    try:
        stored = _load(data)
        names = distinct_names([" ".join(name.split()) for name in stored.column_names])
        columns = dict(zip(names, stored.columns, strict=True))
        typed = {name: _typed(column) for name, column in columns.items()}
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError(
            "This Parquet file is damaged or cut short. Write it again, or save it as CSV."
        ) from None
    notes = []
    if odd := [name for name in names if typed[name] is None]:
        text = f"Skipped {listed(map(quoted, odd))}: cells hold lists or bytes, not single values."
        notes.append(Note("nested", text, tuple(odd)))
    kept = {name: column for name, column in typed.items() if column is not None}
    if not kept or not len(stored):
        raise InputError("This Parquet file has no rows of values. Choose another file.")
    if words := {name: one for name, one in kept.items() if isinstance(one, pa.Array)}:
        typist = _typist(words, decimal, day_first)
        kept |= dict(typist.frame().items())
        notes += typist.notes
    options = {"decimal": decimal, "day_first": day_first}
    return Table(frame=pd.DataFrame(kept), notes=tuple(notes), options=options)


def _load(data: bytes) -> pa.Table:
    import pyarrow.parquet as pq

    metadata = pq.read_metadata(pa.BufferReader(data))
    require_cells(metadata.num_rows * metadata.num_columns, metadata.num_columns)
    chunks = list(_chunk_sizes(metadata))
    require_cells(sum(values for values, _ in chunks))
    require_unpacked(sum(size for _, size in chunks))
    # Kept as a dictionary, one long text repeated in every row is measured before it is copied.
    paths = [metadata.schema.column(at).path for at in range(metadata.num_columns)]
    table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=paths).read(use_threads=False)
    table.validate(full=True)
    require_unpacked(sum(_size(chunk) for column in table.columns for chunk in column.chunks))
    return table


def _chunk_sizes(metadata: "FileMetaData") -> Iterator[tuple[int, int]]:
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        fixed = sum(metadata.schema.column(at).length or 0 for at in range(metadata.num_columns))
        yield 0, max(group.total_byte_size, fixed * group.num_rows)
        for at in range(metadata.num_columns):
            if metadata.schema.column(at).max_repetition_level:
                yield group.column(at).num_values, 0


def _size(chunk: pa.Array) -> int:
    if pa.types.is_dictionary(chunk.type) and _is_text(chunk.type.value_type):
        return pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
    return 0


def _is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind)


def _typed(column: pa.ChunkedArray) -> pd.Series | pa.Array | None:
    """A finished column, or text that is still to be typed, or None if it is neither."""
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    types = pa.types
    if types.is_integer(kind) or types.is_floating(kind) or types.is_decimal(kind):
        return pc.cast(column, pa.float64(), safe=False).to_pandas()
    if types.is_timestamp(kind) or types.is_date(kind):
        return pc.cast(column, pa.timestamp("us"), safe=False).to_pandas()
    if types.is_duration(kind):
        return column.to_pandas()
    if _is_text(kind) or types.is_boolean(kind) or types.is_time(kind) or types.is_null(kind):
        return pc.utf8_trim_whitespace(pc.cast(column, pa.string()).fill_null("")).combine_chunks()
    return None


def _typist(words: dict[str, pa.Array], decimal: str | None, day_first: bool | None) -> Typist:
    text = pa.concat_arrays(list(words.values()))
    at = np.arange(len(text), dtype=np.int32).reshape(len(words), -1).T
    kind, number, style = read_cells(text)
    return Typist(
        text=text,
        block=Block(kind[at], number[at], style[at], at),
        names=list(words),
        place=lambda row: f"row {row + 1}",
        decimal=decimal,
        day_first=day_first,
    )
