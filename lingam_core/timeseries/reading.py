"""From a file to series in time order."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, Literal

import pandas as pd

from lingam_core.data import read_table
from lingam_core.data.sources import Source, load
from lingam_core.model.messages import Caveat
from lingam_core.model.sample import Sample
from lingam_core.model.suspects import suspects
from lingam_core.model.table import Note, Table
from lingam_core.timeseries.paper import PAPER_FILES, recognise
from lingam_core.timeseries.timeline import Timeline, in_time_order


def read_series(
    source: Source,
    *,
    time: str | Literal[True] | None = True,
    by_rows: bool = False,
    missing: Collection[float] = (),
    **options: Any,
) -> Timeline:
    """Read any file that `read_table` can, and put it in time order.

    The 2006 paper's files are known by their hash, and get their dates.

    Parameters
    ----------
    time : the time column. By default it is found; None takes the rows as they stand.
    by_rows : the table is one series written row by row, such as a year of months to a line.
    missing : codes, such as -999, that stand for a gap.
    options : for `read_table`.

    >>> read_series("date,rain\\n2024-01-02,0.5\\n2024-01-01,3").frame["rain"].tolist()
    [3.0, 0.5]
    """
    content = load(source)
    if isinstance(content, bytes) and (key := recognise(content)):
        return PAPER_FILES[key].read(content)
    return series_in(read_table(content, **options), time=time, by_rows=by_rows, missing=missing)


def series_in(
    table: Table,
    *,
    time: str | Literal[True] | None = True,
    by_rows: bool = False,
    missing: Collection[float] = (),
) -> Timeline:
    """The series of a table that has been read, with the reader's notes before their own."""
    timeline = in_time_order(table.frame.mask(table.frame.isin(list(missing))), time)
    if by_rows:
        timeline = _row_by_row(timeline)
    return replace(timeline, notes=(*table.notes, *timeline.notes, *_codes(timeline.frame)))


def _row_by_row(timeline: Timeline) -> Timeline:
    values = pd.Series(timeline.frame.to_numpy().ravel())
    text = f"Read as one series, row by row: {timeline.frame.shape[1]} values to a row."
    return Timeline(
        frame=values.loc[: values.last_valid_index()].to_frame("x").rename_axis("step"),
        notes=(*timeline.notes, Caveat("by-rows", text)),
    )


def _codes(frame: pd.DataFrame) -> list[Note]:
    """Values such as -999 that look like codes for a gap."""
    filled = frame.loc[:, frame.max() > frame.min()].fillna(frame.median())
    if filled.empty or len(filled) < 10:
        return []
    notes = suspects(Sample.of(filled.to_numpy(), tuple(filled.columns)))
    return [note for note in notes if note.code == "missing-code"]
