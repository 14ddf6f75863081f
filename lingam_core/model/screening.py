"""The gate between a user's table and a fit. The rules for columns are in `faults`."""

from collections.abc import Iterable
from typing import NoReturn

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.model.faults import (
    Fault,
    as_numbers,
    combination_faults,
    value_fault,
    value_faults,
)
from lingam_core.model.messages import InputError, listed
from lingam_core.model.sample import Sample
from lingam_core.model.suspects import suspects
from lingam_core.model.table import counted, quoted
from lingam_core.stats.arrays import FloatArray

MAX_VARIABLES = 200
MAX_CELLS = 20_000_000


def rows_needed(n_variables: int) -> int:
    """The fewest rows on which every regression and its test are defined."""
    return max(10, n_variables + 3)


def require_shape(n_rows: int, n_variables: int, *, context: str = "") -> None:
    """Raise InputError unless a fit can have this shape. `context` says how it came about."""
    if n_variables < 2:
        problem = f"A graph needs at least 2 numeric columns, but the table has {n_variables}."
        remedy = "Add columns, or check how the file was read."
    elif n_variables > MAX_VARIABLES:
        problem = f"A fit takes up to {MAX_VARIABLES} variables, but the table has {n_variables:,}."
        remedy = "Choose fewer columns."
    elif n_rows < rows_needed(n_variables):
        problem = (
            f"{n_variables} variables need at least {rows_needed(n_variables)} rows, but the "
            f"table has {n_rows}."
        )
        remedy = "Add rows." if n_rows < rows_needed(2) else "Add rows, or choose fewer columns."
    elif n_rows * n_variables > MAX_CELLS:
        problem = (
            f"A fit takes up to {MAX_CELLS // 10**6} million cells, but the table has "
            f"{n_rows * n_variables:,}."
        )
        remedy = "Use fewer rows or columns."
    else:
        return
    raise InputError(" ".join(filter(None, (problem, context, remedy))))


def require_sample(data: pd.DataFrame | ArrayLike) -> Sample:
    """Turn a table into a `Sample`, or raise InputError naming the column and the remedy."""
    table = _as_table(data)
    names = _names(table)
    require_shape(*table.shape)
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(
            f"Each column needs its own name, but {names.count(twice)} are called "
            f"{quoted(twice)}. Rename them, or let `prepare` do so."
        )
    values = _numbers(table, names)
    # Gaps and overflow show in the moments, which saves a pass over the table.
    with np.errstate(all="ignore"):
        sample = Sample.of(values, names)
    if not np.isfinite(sample.correlation).all():
        _refuse_gaps(values, names)
        found = (value_fault(values[:, column], name) for column, name in enumerate(names))
        _refuse((Fault(column, *fault) for column, fault in enumerate(found) if fault), names)
    _refuse(value_faults(values, names), names)
    if faults := list(combination_faults(values, sample)):
        # One wild row makes all the columns that it touches look alike.
        wild = [note.text for note in suspects(sample) if note.code != "few-levels"]
        _refuse(faults, names, *wild[:1])
    return sample


def as_frame(data: pd.DataFrame | ArrayLike) -> pd.DataFrame:
    """A DataFrame as it is, or an array with its columns named x1, x2, …"""
    table = _as_table(data)
    if isinstance(table, pd.DataFrame):
        return table
    return pd.DataFrame(table, columns=pd.Index(_names(table), dtype=object), copy=False)


def _as_table(data: pd.DataFrame | ArrayLike) -> pd.DataFrame | np.ndarray:
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(frame := getattr(data, "frame", None), pd.DataFrame):
        return frame
    try:
        values = (
            np.ma.filled(data.astype(float), np.nan)
            if np.ma.isMaskedArray(data)
            else np.asarray(data)
        )
    except ValueError:
        _refuse_shape("rows of different lengths")
    if values.ndim != 2:
        _refuse_shape(f"the shape {values.shape}" if values.ndim else f"type {type(data).__name__}")
    return values


def _names(table: pd.DataFrame | np.ndarray) -> tuple[str, ...]:
    if isinstance(table, pd.DataFrame):
        return tuple(map(str, table.columns.tolist()))
    return tuple(f"x{number}" for number in range(1, table.shape[1] + 1))


def _refuse_shape(found: str) -> NoReturn:
    raise InputError(
        f"The data must be a table, with a row for each case and a column for each variable, but "
        f"it has {found}. Pass a DataFrame or a 2-D array; `read_table` reads files."
    ) from None


def _numbers(table: pd.DataFrame | np.ndarray, names: tuple[str, ...]) -> FloatArray:
    if isinstance(table, np.ndarray) and table.dtype.kind in "fiub":
        return np.asarray(table, dtype=np.float64)
    frame = as_frame(table)
    if all(isinstance(kind, np.dtype) and kind.kind in "fiub" for kind in frame.dtypes.tolist()):
        return frame.to_numpy(dtype=np.float64)
    columns = [as_numbers(column, at) for at, (_, column) in enumerate(frame.items())]
    _refuse((column for column in columns if isinstance(column, Fault)), names)
    return np.array(columns).T


def _refuse(faults: Iterable[Fault], names: tuple[str, ...], cause: str = "") -> None:
    if not (found := list(faults)):
        return
    sentences = [f"Column {quoted(names[one.column])} {one.reason}." for one in found[:3]]
    if more := [quoted(names[one.column]) for one in found[3:]]:
        sentences.append(f"Nor can {listed(more)} be used.")
    them = "it" if len(found) == 1 else "them"
    sentences.append(f"Leave {them} out, or let `prepare` set {them} aside.")
    raise InputError(" ".join(sentences) + (cause and f" This may be the cause: {cause}"))


def _refuse_gaps(values: FloatArray, names: tuple[str, ...]) -> None:
    bad = ~np.isfinite(values)
    if not bad.any():
        return
    row, column = divmod(int(bad.argmax()), len(names))
    found = "a gap" if np.isnan(values[row, column]) else f"{values[row, column]}"
    gappy = listed(quoted(names[column]) for column in np.flatnonzero(bad.any(axis=0)))
    raise InputError(
        f"Every value must be a finite number, but column {quoted(names[column])} has {found} in "
        f"data row {row + 1} ({counted(bad.any(axis=1).sum(), 'row')} of {len(values):,} affected, "
        f"in {gappy}). Remove those rows, or let `prepare` set them aside."
    )
