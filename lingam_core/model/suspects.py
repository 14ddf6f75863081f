"""Values that a fit can use but probably should not: codes for gaps, outliers and the like.

Only the user can tell, so these are pointed out with a remedy and left as they are.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pandas as pd

from lingam_core.model.messages import listed
from lingam_core.model.sample import Sample
from lingam_core.model.table import Note, Remedy, counted, quoted
from lingam_core.stats.arrays import FloatArray, IntArray

SERIOUS = ("missing-code", "outliers")  # the notes about values that can decide a graph
FEW_LEVELS = 7
RISING_ROWS = 20
OUTLIER_SDS = 12  # from the mean of the other rows, in their standard deviations
OUTLIER_LEAP = 2  # times as far out as any other row, which a merely heavy tail seldom is
OUTLIER_SHARE = 0.03  # more than this are a second group, not outliers
_NINES = [
    10**digits - 1 + part for digits in range(2, 10) for part in (0, 0.9, 0.99, 0.999, 0.25, -1)
]
CODES = frozenset(
    [round(sign * code, 6) for code in (*_NINES, 777, 888, 7777, 8888) for sign in (1, -1)]
    + [-1, -7, -8, -9, -77, -88, -100, -200, -1000, -32768, -32767, 32767, 65535, -2147483648]
)


def suspects(sample: Sample, row_numbers: IntArray | None = None) -> tuple[Note, ...]:
    """A note for each doubt. `row_numbers` names the rows, which otherwise count from 1."""
    z = sample.standardised
    extremes = np.array([z.min(axis=0), z.max(axis=0)])
    codes = _codes(sample, extremes)
    levels = _few_levels(sample)
    explained = {column for found in codes.values() for column in found} | set(levels)
    notes = [_code_note(sample, code, found) for code, found in codes.items()]
    if far := dict(_outliers(sample, np.abs(extremes).max(axis=0), explained)):
        numbers = np.arange(1, len(z) + 1) if row_numbers is None else row_numbers
        notes.append(_outlier_note(sample, far, numbers))
    if levels:
        notes.append(_levels_note(sample, levels))
    if rising := _ever_rising(sample):
        notes.append(_rising_note(rising))
    return tuple(notes)


def _codes(sample: Sample, extremes: FloatArray) -> dict[float, dict[int, int]]:
    """For each likely code, how often each column holds it."""
    found: dict[float, dict[int, int]] = defaultdict(dict)
    for side, values in enumerate((extremes * sample.sd + sample.mean).round(5).tolist()):
        for column, code in enumerate(values):
            if code in CODES:
                distances = np.abs(sample.standardised[:, column] - extremes[side, column])
                rest = distances[distances > 0] * sample.sd[column]
                if _stands_apart(code, rest, sample.n_rows - len(rest), lowest=side == 0):
                    found[code][column] = sample.n_rows - len(rest)
    return found


def _stands_apart(code: float, distances: FloatArray, count: int, *, lowest: bool) -> bool:
    """Whether a column's lowest or highest value is cut off from the rest, at `distances`."""
    if lowest != (code < 0):
        return False
    gap, spread = distances.min(), distances.std()
    if code <= -99 and gap >= -code - 1e-6:
        return True  # the only negative value
    beyond = distances[distances > gap]
    if not beyond.size or gap <= 2.5 * (beyond.min() - gap):
        return False
    return bool(gap > 3 * spread or (count > 2 and gap > spread / 2))


def _few_levels(sample: Sample) -> dict[int, int]:
    z = sample.standardised
    head = np.sort(z[: 3 * FEW_LEVELS], axis=0)
    doubtful = np.flatnonzero((head[1:] != head[:-1]).sum(axis=0) < FEW_LEVELS)
    counts = {column: len(pd.unique(z[:, column])) for column in doubtful.tolist()}
    most = min(FEW_LEVELS, len(z) // 3)
    return {column: count for column, count in counts.items() if count <= most}


def _ever_rising(sample: Sample) -> tuple[str, ...]:
    z = sample.standardised
    doubtful = np.flatnonzero((np.diff(z[:RISING_ROWS], axis=0) > 0).all(axis=0))
    rising = [column for column in doubtful if (np.diff(z[:, column]) > 0).all()]
    return tuple(sample.names[column] for column in rising if len(z) >= RISING_ROWS)


def _outliers(sample: Sample, reach: FloatArray, skip: set[int]) -> Iterator[tuple[int, IntArray]]:
    """The rows of each column that are gross outliers, the farthest first."""
    n_rows = sample.n_rows
    most = max(1, int(OUTLIER_SHARE * n_rows))
    # k outliers inflate the sd, so that they lie at least 1 / √(k/n + 1/OUTLIER_SDS²) out.
    # That bound, with a tenth to spare, clears almost every column without a sort.
    nearest = 0.9 / np.sqrt(most / n_rows + OUTLIER_SDS**-2)
    fewest = n_rows * ((0.9 / reach) ** 2 - OUTLIER_SDS**-2)
    for column in set(np.flatnonzero(reach > nearest).tolist()) - skip:
        z = sample.standardised[:, column]
        distance = np.abs(z)
        if np.count_nonzero(distance > nearest) < fewest[column]:
            continue
        tail = np.flatnonzero(distance > nearest / OUTLIER_LEAP)
        tail = tail[np.argsort(-distance[tail])][: most + 1]
        following = np.append(distance[tail[1:]], nearest / OUTLIER_LEAP)
        leaps = np.flatnonzero(distance[tail] > OUTLIER_LEAP * following)
        for count in leaps[leaps < most][::-1] + 1:
            rest = np.delete(z, tail[:count])
            if abs(z[tail[count - 1]] - rest.mean()) > OUTLIER_SDS * rest.std():
                yield column, tail[:count]
                break


def _code_note(sample: Sample, code: float, counts: dict[int, int]) -> Note:
    names = tuple(sample.names[column] for column in counts)
    text = (
        f"{code:.12g} looks like a code for a missing value in {listed(map(quoted, names))} "
        f"({counted(sum(counts.values()), 'cell')}). Taken as a measurement, even one such "
        "value can change most of the graph. If it is a code, treat it as missing."
    )
    pairs = tuple((name, code) for name in names)
    return Note(
        "missing-code", text, names, Remedy(f"Treat {code:.12g} as missing", "missing", pairs)
    )


def _outlier_note(sample: Sample, far: dict[int, IntArray], numbers: IntArray) -> Note:
    cells = sorted((row, column) for column, rows in far.items() for row in rows.tolist())
    shown = [
        f"data row {numbers[row]} holds "
        f"{sample.standardised[row, column] * sample.sd[column] + sample.mean[column]:.6g} in "
        f"{quoted(sample.names[column])}"
        for row, column in cells[:3]
    ]
    rows = tuple(dict.fromkeys(int(numbers[row]) for row, _ in cells))
    more = [f"{len(cells) - 3:,} more"] if len(cells) > 3 else []
    text = (
        f"Gross outliers, over {OUTLIER_SDS} standard deviations from the other rows: "
        f"{listed(shown + more)}. A few such values can decide the graph. If they are mistakes, "
        "leave their rows out."
    )
    remedy = Remedy(f"Leave out {counted(len(rows), 'row')}", "drop_rows", rows)
    return Note("outliers", text, tuple(sample.names[column] for column in sorted(far)), remedy)


def _levels_note(sample: Sample, levels: dict[int, int]) -> Note:
    names = tuple(sample.names[column] for column in levels)
    described = [
        f"{quoted(name)} ({'binary' if count == 2 else f'{count} values'})"
        for name, count in zip(names, levels.values(), strict=True)
    ]
    text = (
        f"Few distinct values in {listed(described)}. LiNGAM models continuous variables: such "
        "a column can stand as a cause, but edges into it are outside the model. If it was set, "
        "as in an experiment, declare that it has no causes; otherwise leave it out."
    )
    remedy = Remedy(f"Leave out {counted(len(names), 'column')}", "drop_columns", names)
    return Note("few-levels", text, names, remedy)


def _rising_note(names: tuple[str, ...]) -> Note:
    text = (
        f"Every row is higher than the last in {listed(map(quoted, names))}. If that is a time or "
        "an identifier, and not a measurement by which the table was sorted, leave it out."
    )
    remedy = Remedy(f"Leave out {counted(len(names), 'column')}", "drop_columns", names)
    return Note("ever-rising", text, names, remedy)
