"""Are the rows independent, or does the table hold a time series or batches?"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.errors import Errors, worst_first
from lingam_core.analysis.checks.result import CLEARLY, LEVEL, Check, Picture
from lingam_core.model.fit import Fit
from lingam_core.model.messages import listed, p_text
from lingam_core.stats.arrays import FloatArray
from lingam_core.stats.multiple import holm
from lingam_core.stats.serial import drift_basis, is_sorted, serial_tests

MOST_ROWS = 20_000  # consecutive, from the top
ROWS_DRAWN = 500


@dataclass(frozen=True, eq=False)
class Neighbours:
    """How much each error resembles its value a few rows earlier."""

    tests: pd.DataFrame
    sorted_by: str | None
    worst: FloatArray  # the error with the most resemblance

    @classmethod
    def of(cls, fit: Fit) -> Self:
        """Sorting makes neighbours alike in all that depends on the key, so that is taken out."""
        columns, sequence = fit.sample.standardised.T, fit.sequence
        keys = sequence[is_sorted(columns)[sequence]][:1]
        errors = Errors(fit.sample, np.r_[keys, sequence[~np.isin(sequence, keys)]])
        values = errors.unmixing[keys.size :] @ columns[:, :MOST_ROWS]
        drift = drift_basis(columns[keys[0], :MOST_ROWS]) if keys.size else None
        correlation, p_values = serial_tests(values, drift)
        lag = np.abs(correlation).argmax(axis=1)
        table = {
            "variable": errors.names[keys.size :],
            "lag": lag + 1,
            "correlation": correlation[np.arange(lag.size), lag],
            "p_value": p_values,
            "adjusted": holm(p_values),
        }
        tests = worst_first(pd.DataFrame(table), by="correlation")
        worst = values[errors.names.index(tests.variable[0]) - keys.size]
        return cls(tests, fit.names[keys[0]] if keys.size else None, worst)


def block_length(fit: Fit) -> int:
    """How many consecutive rows to resample together: 1 if the rows look independent.

    Otherwise it is the best length for the mean of an AR(1) series with the strongest
    autocorrelation r that was seen, (6n)^⅓ (r / (1 − r²))^⅔, times k^⅔ if that was at lag k.
    """
    tests, n_rows = Neighbours.of(fit).tests, fit.sample.n_rows
    found = tests[tests.adjusted < CLEARLY]
    # Overlapping windows share values even when no single column resembles its past.
    least = round(n_rows ** (1 / 3)) if fit.sample.serial else 1
    if found.empty:
        return least
    r = found.correlation.abs().clip(upper=0.99)
    lengths = (6 * n_rows * found.lag**2) ** (1 / 3) * (r / (1 - r**2)) ** (2 / 3)
    return int(np.clip(np.ceil(lengths.max()), max(least, 2), max(n_rows // 10, 2)))


def check_rows(fit: Fit) -> Check:
    seen = Neighbours.of(fit)
    found, worst = seen.tests[seen.tests.adjusted < LEVEL], seen.tests.iloc[0]
    if found.empty:
        verdict = "Neighbouring rows are no more alike than distant ones."
        if seen.sorted_by is not None:
            verdict = (
                f"The table is sorted by {seen.sorted_by}, which does no harm. Beyond that, "
                "neighbouring rows are no more alike than distant ones."
            )
        advice = (
            "Nothing to do, unless the rows were shuffled: that hides dependence from this test."
        )
    else:
        gap = "the row before" if worst.lag == 1 else f"{worst.lag} rows before"
        verdict = (
            f"Neighbouring rows are related in {listed(found.variable)}: the error of "
            f"{worst.variable} has a correlation of {worst.correlation:.2f} with its value "
            f"{gap} ({p_text(worst.adjusted)})."
        )
        if seen.sorted_by is not None:
            verdict += f" The table is sorted by {seen.sorted_by}, but that does not explain it."
        advice = (
            "If the rows follow each other in time, analyse them as a time series. If they come "
            "in batches, or are sorted by something not in the table, add that as a column or "
            "take one batch. As it is, p-values are too small, those of the other checks too."
        )
    drawn = seen.worst[:ROWS_DRAWN]
    return Check(
        code="rows",
        title="Independent rows",
        status="passed" if found.empty else "failed",
        verdict=verdict,
        advice=advice,
        problem="related rows",
        variables=tuple(found.variable),
        p_value=float(seen.tests.adjusted.min()),
        tests=seen.tests,
        picture=Picture(
            f"The error most like its neighbours, over the first {drawn.size} rows",
            "Row",
            f"Error of {worst.variable}",
            "Independent rows jump about at random. Waves, steps or runs are a bad sign.",
            pd.DataFrame({"x": np.arange(1, drawn.size + 1), "y": drawn}),
            pd.DataFrame({"x": [1, drawn.size], "y": 0.0}),
        ),
    )
