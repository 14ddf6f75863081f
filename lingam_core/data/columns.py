"""Give each column one type, and settle what single cells leave open: 1,234 and 01/02/2020."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from lingam_core.data.cells import (
    COMMA,
    DATE,
    FLAGGED,
    GAP,
    MONEY,
    NUMBER,
    PERCENT,
    POINT,
    TEXT,
    UNSURE,
)
from lingam_core.data.dates import CENTURY_PIVOT, Dates, dates_from_numbers, is_monthly, parse_dates
from lingam_core.data.grid import Block
from lingam_core.data.limits import AmbiguityError
from lingam_core.model.messages import listed
from lingam_core.model.table import Note, counted, quoted
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

TYPED_SHARE = 0.75  # a column is numbers, or dates, when this share of its values are
MOST_CELL_NOTES = 20
MARKS = {".": POINT, ",": COMMA}
_DATE_NAME = re.compile(
    r"(?i)(?:^|(?<![\W_]to)[\W_])(?:date|datetime|datum|fecha)$|^date[\W_]|日期|日付"
)
_SENTENCES = {
    "decimal-comma": "Read commas as decimal marks in {}.",
    "thousands": "Read the mark in values such as 1,234 or 1.234 as parting the thousands in {}.",
    "mixed-marks": "Both decimal points and decimal commas occur in {}; each is read as written.",
    "percent": "Dropped the percent signs in {}, so 12% is 12.",
    "money": "Dropped the currency signs in {}.",
    "flags": "Dropped footnote marks, as in 12* or 12 p, in {}.",
    "day-first": "Read the dates in {} as day, month, year.",
    "month-first": "Read the dates in {} as month, day, year.",
    "short-years": f"Read two-digit years in {{}} as 19{CENTURY_PIVOT} to 20{CENTURY_PIVOT - 1}.",
    "time-zone": "Converted the times in {} to UTC.",
    "date-numbers": "Read the numbers in {} as dates.",
    "gap-words": "Read NA, ?, error cells and the like as gaps in {}.",
    "more-bad-cells": "Cells that could not be read are also gaps in {}.",
}


@dataclass(kw_only=True)
class Typist:
    """Types the columns of one table, and remembers what it assumed."""

    text: pa.Array
    block: Block
    names: list[str]
    place: Callable[[int], str]  # where a row of the block is in the file
    decimal: str | None
    day_first: bool | None
    separator: str = ","  # hints at the custom of the file's writer
    stored_numbers: bool = False  # a workbook's: their plain points are ours, and show nothing
    _cell_notes: list[Note] = field(default_factory=list)
    _assumed: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def frame(self) -> pd.DataFrame:
        kind = self.block.kind
        values = (kind >= NUMBER).sum(axis=0)
        numeric = (kind == NUMBER).sum(axis=0) >= TYPED_SHARE * values
        dated = ~numeric & ((kind == DATE).sum(axis=0) >= TYPED_SHARE * values)
        marks = self.block.style & (POINT | COMMA | UNSURE)
        if self.stored_numbers:
            marks[self.block.style == POINT] = 0
        votes = np.array([(marks == mark).sum(axis=0) * numeric for mark in MARKS.values()])
        shown = [mark for mark, count in zip(MARKS, votes.sum(axis=1), strict=True) if count]
        columns = {
            at: self._numbers(at, votes[:, at], shown) for at in np.flatnonzero(numeric).tolist()
        }
        columns |= self._dates(np.flatnonzero(dated).tolist())
        return pd.DataFrame(
            {
                name: columns[at] if at in columns else self._words(at)
                for at, name in enumerate(self.names)
            }
        )

    @property
    def notes(self) -> list[Note]:
        return self._cell_notes + [
            Note(code, sentence.format(listed(map(quoted, names))), tuple(names))
            for code, sentence in _SENTENCES.items()
            if (names := self._assumed[code])
        ]

    @cached_property
    def _has_unsure_points(self) -> bool:
        return bool((self.block.style & (POINT | UNSURE) == POINT | UNSURE).any())

    def _numbers(self, at: int, votes: IntArray, shown: list[str]) -> FloatArray | pd.Series:
        kind, style = self.block.kind[:, at].copy(), self.block.style[:, at].copy()
        number = self.block.number[:, at].copy()
        used = int(np.bitwise_or.reduce(style))
        decimal = self._decimal(at, votes, shown, style) if used & UNSURE else None
        thousands = np.zeros(len(number), dtype=bool)
        if decimal:
            thousands = (style & UNSURE > 0) & (style & MARKS[decimal] == 0)
            number[thousands] = np.round(number[thousands] * 1000)
        self._assume(at, "decimal-comma", not votes[0] and (votes[1] or decimal == ","))
        self._assume(at, "mixed-marks", votes.all())
        self._assume(at, "thousands", thousands.any())
        self._assume(at, "percent", used & PERCENT)
        self._assume(at, "money", used & MONEY)
        self._assume(at, "flags", used & FLAGGED)
        self._assume(at, "gap-words", (kind == GAP).any())
        self._report(at, kind > NUMBER, "a number")
        if _DATE_NAME.search(self.names[at]) and (kind == NUMBER).any():
            dates = dates_from_numbers(number)
            self._assume(at, "date-numbers", dates is not None)
            return number if dates is None else dates
        return number

    def _decimal(self, at: int, votes: IntArray, shown: list[str], style: IntArray) -> str:
        """The decimal mark: the user's, or else the column's, or else the file's."""
        if self.decimal:
            return self.decimal
        if votes[0] != votes[1]:
            return ".,"[votes.argmax()]
        commas = style & (COMMA | UNSURE) == COMMA | UNSURE
        if len(shown) == 1:
            return shown[0]
        # Semicolons hint at decimal commas, and commas at points. Tabs and spaces hint at nothing.
        by_custom = self.separator == "," or (self.separator != ";" and not commas.any())
        if by_custom and self._has_unsure_points and not self._hints_thousands(at):
            return "."
        row = int((commas if commas.any() else style & UNSURE > 0).argmax())
        number = self.block.number[row, at]
        own, other = ",." if commas.any() else ".,"
        raise AmbiguityError(
            f"In column {quoted(self.names[at])}, {self._cell(row, at)} on {self.place(row)} "
            f"could be {number * 1000:.0f} or {number:g}: the {'comma' if own == ',' else 'point'} "
            "may part the thousands or the decimals, and nothing in the file settles it. Choose "
            'the decimal mark (decimal="." or decimal=",").',
            "decimal",
            {f"It is {number * 1000:.0f}": other, f"It is {number:g}": own},
        )

    def _hints_thousands(self, at: int) -> bool:
        """Whether a column mixes many like 12.040 with some like 867, as decimals would not."""
        style = self.block.style[:, at]
        whole = self.block.number[(style == 0) & (self.block.kind[:, at] == NUMBER), at]
        hundreds = (whole > 100) & (whole < 999)  # 0, 100 and 999 are written bare as codes
        return bool((style == POINT | UNSURE).sum() >= 10 and hundreds.any())

    def _dates(self, positions: list[int]) -> dict[int, pd.Series]:
        read = {
            at: parse_dates(self._cells(at, self.block.kind[:, at] == DATE)) for at in positions
        }
        leads = {
            at: int(one.day_first.count() - one.month_first.count()) for at, one in read.items()
        }
        shown = {lead > 0 for lead in leads.values() if lead}
        columns = {}
        for at, dates in read.items():
            given = self.block.kind[:, at] >= NUMBER
            if max(dates.day_first.count(), dates.month_first.count()) < TYPED_SHARE * given.sum():
                continue
            columns[at] = dates.day_first
            if not dates.day_first.equals(dates.month_first):
                day_first = self._day_first(at, dates, {leads[at] > 0} if leads[at] else shown)
                self._assume(at, "day-first" if day_first else "month-first", True)
                columns[at] = dates.day_first if day_first else dates.month_first
            self._assume(at, "short-years", dates.short_years)
            self._assume(at, "time-zone", dates.zoned)
            self._report(at, given & columns[at].isna().to_numpy(), "a date")
        return columns

    def _day_first(self, at: int, dates: Dates, shown: set[bool]) -> bool:
        if self.day_first is not None:
            return self.day_first
        if len(shown) == 1 or dates.dotted:
            return shown != {False}
        if is_monthly(dates.day_first) != is_monthly(dates.month_first):
            return is_monthly(dates.day_first)
        both = dates.day_first.notna() & dates.month_first.notna()
        differ = both & (dates.day_first != dates.month_first)
        row = int((differ if differ.any() else dates.day_first.notna()).argmax())
        raise AmbiguityError(
            f"In column {quoted(self.names[at])}, the date {self._cell(row, at)} on "
            f"{self.place(row)} could have the day or the month first, and nothing in the file "
            "settles it. Choose the order of dates (day_first=True or day_first=False).",
            "day_first",
            {"The day comes first": True, "The month comes first": False},
        )

    def _words(self, at: int) -> pd.Series:
        kind = self.block.kind[:, at]
        numbers, words = (kind == NUMBER).sum(), kind == TEXT
        if numbers >= words.sum() > 0 and len(self._cell_notes) < MOST_CELL_NOTES:
            row = int(words.argmax())
            text = (
                f"Kept column {quoted(self.names[at])} as text: it has {counted(numbers, 'number')}"
                f" but also {counted(words.sum(), 'cell')} such as {self._cell(row, at)} on "
                f"{self.place(row)}. Empty or correct those cells to use it."
            )
            self._cell_notes.append(Note("mixed-column", text, (self.names[at],)))
        return pd.Series(self._cells(at, kind >= NUMBER), dtype="str")

    def _report(self, at: int, bad: BoolArray, what: str) -> None:
        if not bad.any():
            return
        if len(self._cell_notes) >= MOST_CELL_NOTES:
            self._assume(at, "more-bad-cells", True)
            return
        row = int(bad.argmax())
        text = (
            f"In column {quoted(self.names[at])}, {self._cell(row, at)} on {self.place(row)} is "
            f"not {what}, so it is a gap ({counted(bad.sum(), 'such cell')})."
        )
        self._cell_notes.append(Note("bad-cells", text, (self.names[at],)))

    def _assume(self, at: int, code: str, holds: object) -> None:
        if holds:
            self._assumed[code].append(self.names[at])

    def _cells(self, at: int, wanted: BoolArray) -> pa.Array:
        return self.text.take(pa.array(self.block.at[:, at], mask=~wanted))

    def _cell(self, row: int, at: int) -> str:
        return quoted(self.text[self.block.at[row, at]].as_py())
