"""Rows that sum up the others. A label alone can mislead, so the numbers are asked too."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lingam_core.data.cells import NUMBER, TEXT, matches
from lingam_core.data.grid import Block, Grid
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

MOST_SUMMARIES = 12
LOOSELY, CLOSELY = 0.1, 0.01  # standard deviations, which rounding may move a statistic by
COINCIDENCE = 1e-4  # the most chance that a case has of passing for a row of means
SEEN_ROWS = 10_000  # a label that occurs in these is a category, not a summary
_TOTAL = (
    r"(?i)^(?:(?:grand |sub-? ?|overall )?totals?|totale|totaal|sum|summe|suma|gesamt|insgesamt"
    r"|zwischensumme|итого|всего|合计|总计|小计|合計|総計|小計|計|Σ)(?: ?[:(].*)?$"
)
_SUMMARY = (
    r"(?i)^(?:totals?\b.*|.* total|mean|average|avg|median|std\.? ?(?:dev\.?)?|st\.? ?dev\.?|sd"
    r"|standard deviation|variance|minimum|maximum|mittelwert|durchschnitt|moyenne|promedio"
    r"|平均[值値]?|均值|标准差|標準偏差):?$"
)
_MAYBE_SUMMARY = r"(?i)^(?:min|max|count|n|all|se|var):?$"  # these are also names and codes


def find_totals(
    grid: Grid, block: Block, rows: IntArray, columns: IntArray, apart: BoolArray
) -> BoolArray:
    """Among `rows`: labelled totals anywhere, summaries at the end, and a sum first or last.

    `columns` holds each column's kind, and `apart` marks the rows under an empty line.
    """
    totals = np.zeros(len(apart), dtype=bool)
    if len(rows) < 3 or not (block.kind == NUMBER).any():
        return totals
    words = block.kind == TEXT
    labelled, place = words.any(axis=1)[rows], np.zeros(len(rows), dtype=int)
    place[labelled] = words[rows[labelled]].argmax(axis=1)
    labels = grid.text.take(np.where(labelled, block.at[rows, place], len(grid.text) - 1))
    unlike_cases = apart[rows] | (columns[place] != TEXT)
    is_total = labelled.copy()
    is_total[labelled] = matches(labels.filter(labelled), _TOTAL)
    # A word that labels many of the rows is a category.
    if 0 < is_total.sum() <= max(1, len(rows) / 4):
        is_remark = (block.kind[rows[is_total]] == NUMBER).sum(axis=1) == place[is_total]
        alone_at_an_end = is_total.sum() == 1 and (is_total[0] or is_total[-1])
        believed = alone_at_an_end or _are_subtotals(block.number[rows], is_total)
        totals[rows[is_total]] = (believed | unlike_cases[is_total]) & ~is_remark
    if count := _labelled_ending(labels, totals[rows]):
        ending = rows[-count:]
        if (totals[ending] | unlike_cases[-count:]).any() or (
            _statistics_share(block, rows[~totals[rows]], ending, LOOSELY) >= 0.5
        ).any():
            totals[ending] = True
    elif (
        apart.sum() == 1 and len(rows) > 2 * MOST_SUMMARIES and apart[rows[-MOST_SUMMARIES:]].any()
    ):
        ending = rows[rows >= apart.argmax()]
        totals[ending] |= (_statistics_share(block, rows, ending, CLOSELY) == 1).all()
    totals[_ending_from_means(block, rows[~totals[rows]])] = True
    for ordered in (rows, rows[::-1]):
        totals[ordered[-1]] |= _is_sum(block, ordered)
    return totals


def _labelled_ending(labels: pa.Array, totals: BoolArray) -> int:
    """How many of the last rows are totals or have labels, such as Mean, that no case has."""
    start = max(1, len(labels) - MOST_SUMMARIES, len(labels) // 2)
    named = totals[start:] | matches(labels[start:], _SUMMARY)
    seen = np.asarray(pc.is_in(labels[start:], labels[:start][-SEEN_ROWS:]))
    summary = totals[start:] | (named | matches(labels[start:], _MAYBE_SUMMARY)) & ~seen
    trailing = np.logical_and.accumulate(summary[::-1])[::-1]
    all_alike = matches(labels[start - 1 :], _SUMMARY).all()
    telling = (trailing & named).any() or trailing.sum() > 1
    return int(trailing.sum()) if telling and not all_alike else 0


@np.errstate(over="ignore", invalid="ignore")
def _are_subtotals(numbers: FloatArray, is_total: BoolArray) -> bool:
    """Whether, in some column, half the marked rows sum the stretch above them or below."""
    at = np.flatnonzero(is_total)
    running = np.nancumsum(np.where(is_total[:, None], 0, numbers), axis=0)
    stretches = np.diff(running[at], axis=0, prepend=0, append=running[-1:])
    sums = np.isclose(numbers[at], [stretches[:-1], stretches[1:]], 2e-3, 0) & (numbers[at] != 0)
    return bool((sums.mean(axis=1) >= 0.5).any())


@np.errstate(over="ignore", invalid="ignore")
def _statistics_share(
    block: Block, rows: IntArray, ending: IntArray, tolerance: float
) -> FloatArray:
    """For each row of `ending`, the share of its numbers that are a statistic of those above."""
    above, found = rows[rows < ending[0]], block.number[ending]
    fits = np.zeros(found.shape, dtype=bool)
    for at in np.flatnonzero(np.isfinite(found).any(axis=0)):
        values = block.number[above, at]
        if len(values := values[np.isfinite(values)]) > 1:
            sd = values.std(ddof=1)
            known = [values.sum(), values.mean(), np.median(values), values.min(), values.max()]
            known += [sd, values.std(), sd**2, sd / len(values) ** 0.5, len(values)]
            fits[:, at] = np.isclose(found[:, at, None], known, 0, tolerance * sd).any(axis=1)
    return np.asarray(fits.sum(axis=1) / np.maximum(1, np.isfinite(found).sum(axis=1)))


@np.errstate(all="ignore")
def _ending_from_means(block: Block, rows: IntArray) -> IntArray:
    """A row of means, under any label or none, that ends the table or starts its summaries."""
    counted = np.zeros((len(block.number), 1), dtype=bool)
    counted[rows] = True
    known = counted & np.isfinite(block.number)
    sums, counts = block.number.sum(axis=0, where=known), known.sum(axis=0)
    for at in range(len(rows) - 1, max(4, len(rows) - MOST_SUMMARIES - 1), -1):
        given = known[rows[at]]
        found = block.number[rows[at], given]
        sums[given] -= found
        counts[given] -= 1
        last_digit = 0.1 ** np.sum([found.round(places) != found for places in range(8)], axis=0)
        if len(found) < 2 or not (np.abs(found - (sums / counts)[given]) < last_digit).all():
            continue
        distance = np.abs(block.number[rows[:at]][:, given] - found)
        near = distance < last_digit
        chance = np.maximum(near.mean(axis=0), last_digit / np.nanmean(distance, axis=0))
        # Columns go together, so a middling case is near all its means: only two count.
        if np.sort(chance)[:2].prod() > COINCIDENCE or near.all(axis=1).any():
            continue
        following = rows[at + 1 : at + 2]
        if not following.size or _statistics_share(block, rows[:at], following, LOOSELY)[0] == 1:
            return rows[at:]
    return rows[:0]


def _is_sum(block: Block, rows: IntArray) -> bool:
    last = block.number[rows[-1]]
    given = np.isfinite(last) & (last != 0)
    above = np.zeros((len(block.number), 1), dtype=bool)
    above[rows[:-1]] = True
    with np.errstate(over="ignore", invalid="ignore"):
        sums = block.number.sum(axis=0, where=above & np.isfinite(block.number))
        equal = given & np.isclose(sums, last, rtol=1e-4, atol=0)
    # Small whole numbers can add up by chance, but then the last is like the others.
    equal[equal] = (block.number[:, equal] == last[equal]).sum(axis=0) == 1
    if equal.sum() == 1:  # numbers of both signs, in a single column
        equal[equal] = (np.abs(block.number[:, equal]) >= np.abs(last[equal])).sum() == 1
    return bool(len(rows) > 4 and equal.sum() > given.sum() / 2)
