"""From a file to series in time order."""

from dataclasses import replace
from typing import Any, Literal

import pandas as pd

from lingam_core.data import read_table
from lingam_core.data.sources import Source, load
from lingam_core.model.messages import Caveat
from lingam_core.model.table import Table
from lingam_core.timeseries.paper import PAPER_FILES, recognise
from lingam_core.timeseries.timeline import Timeline, in_time_order


def read_series(
    source: Source,
    *,
    time: str | Literal[True] | None = True,
    by_rows: bool = False,
    **options: Any,
) -> Timeline:
    """Read any file that `read_table` can, and put it in time order.

    The 2006 paper's files are known by their hash, and get their dates.

    Parameters
    ----------
    time : the time column. By default it is found; None takes the rows as they stand.
    by_rows : the table is one series written row by row, such as a year of months to a line.
    options : for `read_table`.

    >>> read_series("date,rain\\n2024-01-02,0.5\\n2024-01-01,3").frame["rain"].tolist()
    [3.0, 0.5]
    """
    content = load(source)
    if key := recognise(
        content if isinstance(content, bytes) else content.encode(errors="replace")
    ):
        return PAPER_FILES[key].read(content if isinstance(content, bytes) else content.encode())
    return series_in(read_table(content, **options), time=time, by_rows=by_rows)


def series_in(
    table: Table, *, time: str | Literal[True] | None = True, by_rows: bool = False
) -> Timeline:
    """The series of a table that has been read, with the reader's notes before their own."""
    timeline = in_time_order(table.frame, time)
    if by_rows:
        values = pd.Series(timeline.frame.to_numpy().ravel())
        text = f"Read as one series, row by row: {timeline.frame.shape[1]} values to a row."
        kept = [note for note in timeline.notes if note.code != "no-time"]
        timeline = Timeline(
            frame=values.loc[: values.last_valid_index()].to_frame("x").rename_axis("step"),
            notes=(*kept, Caveat("by-rows", text)),
        )
    return replace(timeline, notes=(*table.notes, *timeline.notes))
