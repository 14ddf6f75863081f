"""A table, with notes on everything that was assumed, skipped or set aside to get it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.messages import Caveat, listed
from lingam_core.stats.arrays import IntArray


class Remedy(NamedTuple):
    """What to do about a note: `prepare(frame, **{option: values})`."""

    label: str
    option: str
    values: tuple[Any, ...]


@dataclass(frozen=True)
class Note(Caveat):
    """One thing that was done to a table or, if it has a remedy, noticed and left as it is."""

    columns: tuple[str, ...] = ()
    remedy: Remedy | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Table(Displayed):
    """What `read_table` and `prepare` return."""

    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    # The options of `read_table`, as given or inferred. Passing them back repeats the reading.
    options: Mapping[str, Any] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()  # all the sheets of a workbook

    _shown = ("notes", "frame")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.frame.columns))

    def __repr__(self) -> str:
        rows, columns = self.frame.shape
        return f"<Table: {rows} rows, {columns} columns, {len(self.notes)} notes>"


def distinct_names(names: list[str]) -> list[str]:
    """Name the blanks by position and number the repeats, leaving every other name as it is.

    >>> distinct_names(["a", "", "a", "a (2)"])
    ['a', 'column 2', 'a (3)', 'a (2)']
    """
    taken = set(names)
    copies: dict[str, int] = {}
    result = []
    for position, given in enumerate(names, 1):
        name = stem = given or f"column {position}"
        if given in copies or not given:
            while name in taken:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem} ({copies[stem]})"
        copies.setdefault(stem, 1)
        taken.add(name)
        result.append(name)
    return result


def quoted(text: str, most: int = 60) -> str:
    """A name or a cell for a sentence, cut short if it is long.

    >>> print(quoted("it's"), quoted("abcdefgh", 5))
    'it's' 'abcd…'
    """
    line = " ".join(text[: 4 * most].split())
    return f"'{line}'" if len(line) <= most else f"'{line[: most - 1]}…'"


def numbered(noun: str, numbers: IntArray, *, most: int) -> str:
    """The first few of what may be millions.

    >>> numbered("line", [3], most=2), numbered("line", [3, 4, 8, 9], most=2)
    ('line 3', 'lines 3, 4 and 2 more')
    """
    more = [f"{len(numbers) - most:,} more"] if len(numbers) > most else []
    return f"{noun}{'s' * (len(numbers) > 1)} {listed([*map(str, numbers[:most]), *more])}"


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
