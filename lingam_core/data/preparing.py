"""From any table to one that a fit accepts, with the reason for everything left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.model.faults import Fault, as_numbers, combination_faults, value_fault
from lingam_core.model.messages import InputError, listed
from lingam_core.model.sample import Sample
from lingam_core.model.screening import as_frame, require_shape, rows_needed
from lingam_core.model.suspects import suspects
from lingam_core.model.table import Note, Remedy, Table, counted, distinct_names, numbered, quoted
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

GAPPY_SHARE = 0.15  # a column with fewer gaps than this is never blamed for lost rows


def prepare(
    data: pd.DataFrame | Table | ArrayLike,
    *,
    columns: Sequence[str] | None = None,
    drop_columns: Sequence[str] = (),
    drop_rows: Sequence[int] = (),
    missing: Sequence[float | tuple[str, float]] = (),
    logs: Sequence[str] = (),
    keep_gappy: Sequence[str] = (),
) -> Table:
    """Keep the columns and rows that a fit can use. `.notes` says what went, and why.

    Likely codes for gaps, gross outliers and few-level columns are only pointed out: each
    such note's `.remedy` names an option below and its values. The index is kept.

    Parameters
    ----------
    columns, drop_columns : the columns to consider (by default all), and ones to leave out.
    drop_rows : data rows to leave out, counted from 1.
    missing : values that stand for a gap, in every column or as (column, value) pairs.
    logs : columns to replace by their natural logarithm, which is named log(column).
    keep_gappy : columns to keep even if their gaps cost most of the rows.

    >>> frame = pd.DataFrame(np.random.default_rng(0).random((20, 2)), columns=["a", "b"])
    >>> prepare(frame.assign(total=frame.a + frame.b)).notes[0].text
    "Set aside 'total': it is a linear combination of 'a' and 'b'."
    """
    frame = as_frame(data)
    names = distinct_names([str(name) for name in frame.columns])
    columns, drop_columns, logs, keep_gappy = (
        _known(names, given)
        for given in (names if columns is None else columns, drop_columns, logs, keep_gappy)
    )
    _known(names, [one[0] for one in missing if isinstance(one, tuple | list)])
    work = _Work(np.arange(len(frame)))
    if new := [name for name, old in zip(names, frame.columns, strict=True) if name != str(old)]:
        work.note("renamed", f"Made empty or repeated names distinct: {_named(new)}.", new)
    wanted = set(columns) - set(drop_columns)
    if unwanted := [name for name in names if name not in wanted]:
        work.note("chosen", f"Left out {_named(unwanted)}, as you chose.", unwanted)
    for at, name in enumerate(names):
        if name in wanted:
            work.add(name, as_numbers(frame.iloc[:, at], at))
    work.mark_missing(missing)
    work.drop_faulty()  # a counter is easiest to recognise while it has all its rows
    work.drop_chosen_rows(drop_rows)
    work.drop_gappy(keep_gappy)
    work.drop_incomplete_rows()
    work.take_logs(logs)
    work.drop_faulty()
    work.require_shape()
    values, sample = work.drop_combinations()
    return Table(
        frame=pd.DataFrame(
            values, index=frame.index[work.rows], columns=list(work.columns), copy=False
        ),
        notes=(*work.notes, *suspects(sample, work.rows + 1)),
    )


def log_name(name: str) -> str:
    return f"log({name})"


@dataclass
class _Work:
    """The table so far."""

    rows: IntArray  # positions in the table that was given
    columns: dict[str, FloatArray] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def note(
        self, code: str, text: str, names: Iterable[str] = (), remedy: Remedy | None = None
    ) -> None:
        self.notes.append(Note(code, text, tuple(names), remedy))

    def add(self, name: str, values: FloatArray | Fault) -> None:
        if isinstance(values, Fault):
            self.set_aside(name, values.code, values.reason)
        else:
            self.columns[name] = values

    def set_aside(self, name: str, code: str, reason: str, others: Sequence[str] = ()) -> None:
        self.columns.pop(name, None)
        self.note(code, f"Set aside {quoted(name)}: it {reason}.", (name, *others))

    def keep_rows(self, kept: BoolArray) -> None:
        self.rows = self.rows[kept]
        self.columns = {name: values[kept] for name, values in self.columns.items()}

    def mark_missing(self, missing: Sequence[float | tuple[str, float]]) -> None:
        counts: dict[float, dict[str, int]] = {}
        for one in missing:
            names, code = (
                ([str(one[0])], one[1]) if isinstance(one, tuple | list) else (self.columns, one)
            )
            for name in [name for name in names if name in self.columns]:
                # Single precision stores −999.9 a little off.
                coded = np.isin(self.columns[name], [code, float(np.float32(code))])
                if coded.any():
                    self.columns[name] = np.where(coded, np.nan, self.columns[name])
                    counts.setdefault(code, {})[name] = int(coded.sum())
        for code, found in counts.items():
            cells = counted(sum(found.values()), "cell")
            self.note(
                "marked-missing",
                f"Took {code:.12g} as missing in {_named(found)} ({cells}).",
                found,
            )

    def drop_faulty(self) -> None:
        if len(self.rows) < rows_needed(2):
            return  # so few rows say nothing about a column, and are refused in any case
        for name, values in list(self.columns.items()):
            finite = np.isfinite(values)
            if not finite.any():
                self.set_aside(name, "empty", "has no values")
            elif fault := value_fault(values if finite.all() else values[finite], name):
                self.set_aside(name, *fault)

    def drop_chosen_rows(self, numbers: Sequence[int]) -> None:
        if not len(numbers):
            return
        if wrong := [number for number in numbers if not 1 <= number <= len(self.rows)]:
            raise InputError(
                f"There is no data row {wrong[0]}. Choose rows from 1 to {len(self.rows):,}."
            )
        chosen = np.isin(self.rows + 1, numbers)
        self.note("dropped-rows", f"Left out {_rows(self.rows[chosen])}, as you chose.")
        self.keep_rows(~chosen)

    def drop_gappy(self, keep: Sequence[str]) -> None:
        """Give up the fewest columns that save half the rows, or at least double them."""
        gaps = {name: ~np.isfinite(values) for name, values in self.columns.items()}
        share = {name: gap.mean() for name, gap in gaps.items() if gap.any() and name not in keep}
        gappy = sorted((name for name in share if share[name] > GAPPY_SHARE), key=share.__getitem__)
        gappy = gappy[::-1][: max(0, len(gaps) - 2)]
        if not gappy:
            return
        lost = np.any([gaps[name] for name in gaps.keys() - set(gappy)], axis=0)
        complete = [int((~lost).sum())]
        for name in reversed(gappy):
            lost |= gaps[name]
            complete.insert(0, int((~lost).sum()))  # complete[k]: without the k gappiest
        target = len(self.rows) / 2 if complete[-1] >= len(self.rows) / 2 else complete[-1] / 2
        if not (going := gappy[: next(k for k, rows in enumerate(complete) if rows >= target)]):
            return
        described = listed(f"{quoted(name)} ({share[name]:.0%} gaps)" for name in going)
        text = (
            f"Set aside {described}: otherwise only {complete[0]:,} of the {len(self.rows):,} "
            f"rows would be complete, not {complete[len(going)]:,}."
        )
        possible = complete[0] >= rows_needed(len(gaps))
        remedy = Remedy("Keep, with fewer rows", "keep_gappy", tuple(going)) if possible else None
        self.note("gappy", text, going, remedy)
        for name in going:
            del self.columns[name]

    def drop_incomplete_rows(self) -> None:
        gaps = {name: ~np.isfinite(values) for name, values in self.columns.items()}
        if not (names := [name for name, gap in gaps.items() if gap.any()]):
            return
        lost = np.any([gaps[name] for name in names], axis=0)
        infinite = any(np.isinf(self.columns[name]).any() for name in names)
        text = (
            f"Set aside {lost.sum():,} of {counted(len(lost), 'row')}, for gaps"
            f"{' or infinities' * infinite} in {_named(names)}: {_rows(self.rows[lost])}."
        )
        self.note("gaps", text, names)
        self.keep_rows(~lost)

    def take_logs(self, logs: Sequence[str]) -> None:
        if not (names := [name for name in self.columns if name in logs]):
            return
        for name in names:
            if (bad := np.flatnonzero(self.columns[name] <= 0)).size:
                raise InputError(
                    f"A logarithm needs values above 0, but column {quoted(name)} holds "
                    f"{self.columns[name][bad[0]]:g} in data row {self.rows[bad[0]] + 1} "
                    f"({counted(bad.size, 'such row')}). Leave that column as it is."
                )
        renamed = distinct_names(
            [log_name(name) if name in names else name for name in self.columns]
        )
        self.columns = {
            new: np.log(values) if name in names else values
            for new, (name, values) in zip(renamed, self.columns.items(), strict=True)
        }
        text = (
            f"Took the logarithm of {_named(names)}. That changes the model: effects are now "
            "linear in the logarithms, so the graph can differ as well as the weights."
        )
        self.note("logs", text, names)

    def require_shape(self) -> None:
        lost = [note.text for note in self.notes if note.text.startswith("Set aside")]
        require_shape(len(self.rows), len(self.columns), context=" ".join(lost[-3:]))

    def drop_combinations(self) -> tuple[FloatArray, Sample]:
        """Set aside duplicates and combinations; return the finished table, also standardised."""
        values, sample = self._stacked()
        if not (faults := list(combination_faults(values, sample))):
            return values, sample
        # One wild row makes all the columns that it touches look alike. The row is at fault.
        if (tame := self._tame_rows(sample)) is not None:
            faults = list(combination_faults(values[tame], Sample.of(values[tame], sample.names)))
        for column, code, reason, others in faults:
            self.set_aside(sample.names[column], code, reason, others)
        self.require_shape()
        return self._stacked()

    def _stacked(self) -> tuple[FloatArray, Sample]:
        values = np.array(list(self.columns.values())).T
        return values, Sample.of(values, tuple(self.columns))

    def _tame_rows(self, sample: Sample) -> BoolArray | None:
        tame = np.ones(len(self.rows), dtype=bool)
        for remedy in (note.remedy for note in suspects(sample) if note.remedy):
            if remedy.option == "drop_rows":
                tame[np.array(remedy.values) - 1] = False
            for name, code in remedy.values if remedy.option == "missing" else ():
                tame &= self.columns[name] != code
        enough = rows_needed(len(self.columns)) <= tame.sum() < len(tame)
        faults = (value_fault(values[tame], name) for name, values in self.columns.items())
        return tame if enough and not any(faults) else None


def _known(known: list[str], given: Iterable[object]) -> list[str]:
    """Column labels of any type, as the names that they have here."""
    names = [given] if isinstance(given, str) else [str(name) for name in given]
    if unknown := sorted(set(names) - set(known)):
        raise InputError(f"There is no column {_named(unknown)}. The columns are {_named(known)}.")
    return names


def _named(names: Iterable[str]) -> str:
    return listed(map(quoted, names))


def _rows(positions: IntArray) -> str:
    return numbered("data row", positions + 1, most=5)
