"""Refit a model on resampled rows: the engine behind stability and effect intervals."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from lingam_core.estimators import fit as fit_sample
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import FloatArray, IntArray, earlier

T = TypeVar("T")

FEWEST_RESAMPLES = 10
MOST_RESAMPLES = 10_000
MOST_CELLS = 20_000_000  # resamples × variables², which is what a result holds
LEAST_UNEXPLAINED = 1e-13  # of a column's variance; below this it is a sum of other columns


def resample_rows(rng: np.random.Generator, n_rows: int, block: int) -> IntArray:
    """Rows drawn with replacement, in runs of `block` that wrap round the end of the table.

    Wrapping gives every row the same chance (Politis and Romano 1992).

    >>> rows = resample_rows(np.random.default_rng(0), 6, 3)
    >>> (np.diff(rows.reshape(2, 3)) % 6).tolist()
    [[1, 1], [1, 1]]
    """
    starts = rng.integers(n_rows, size=-(-n_rows // block))
    return (starts[:, None] + np.arange(block)).ravel()[:n_rows] % n_rows


def refit(fit: Fit, sample: Sample, method: str, progress: Progress = no_progress) -> Fit:
    """Fit other rows with the same settings, knowledge and imposed order."""
    is_imposed = np.array_equal(fit.constraints.after, earlier(fit.sequence))
    return fit_sample(
        sample,
        method,
        order=fit.order if is_imposed else None,
        knowledge=fit.knowledge,
        unit_free=getattr(fit.steps, "unit_free", True),
        seed=fit.seed,
        progress=progress,
    )


def usable_sample(values: FloatArray, names: tuple[str, ...]) -> Sample:
    """Standardise some rows, or raise LinAlgError if a column is constant or redundant in them."""
    if not np.ptp(values, axis=0).all():
        raise np.linalg.LinAlgError("A column is constant.")
    sample = Sample.of(values, names)
    if not np.linalg.cholesky(sample.correlation).diagonal().min() ** 2 > LEAST_UNEXPLAINED:
        raise np.linalg.LinAlgError("A column is a sum of others.")
    return sample


def over_resamples(
    fit: Fit,
    measure: Callable[[Fit, Progress], T],
    *,
    resamples: int,
    block: int,
    seed: int,
    progress: Progress,
) -> tuple[list[T], tuple[Caveat, ...]]:
    """Measure the refit of each resample. Those that cannot be fitted are left out and counted.

    `measure` is also given a callback, to call during slow work so that the job can be stopped.
    """
    sample = fit.sample
    _require_settings(sample, resamples, block, seed)
    columns = (sample.standardised * sample.sd + sample.mean).T
    rng, results = np.random.default_rng(seed), []
    done = 0

    def report(_: float) -> None:
        progress(done / resamples)

    while done < resamples:
        rows = resample_rows(rng, sample.n_rows, block)
        try:
            drawn = usable_sample(columns.take(rows, axis=1).T, sample.names)
            drawn = replace(drawn, from_series=block > 1 and sample.serial)
            results.append(measure(refit(fit, drawn, fit.method, report), report))
        except (np.linalg.LinAlgError, InputError):
            pass
        done += 1
        report(1)
    return results, _lost_resamples(len(results), resamples, sample)


def require_level(level: float) -> None:
    if not 0.5 <= level < 1:
        raise InputError(f"An interval's level lies from 0.5 to under 1, not {level:g}. Try 0.95.")


def percentile_interval(draws: FloatArray, level: float) -> tuple[FloatArray, FloatArray]:
    """The central share `level` of the draws, along the first axis.

    The k-th of m draws sits at k / (m + 1); the usual rule would give 94% for 95% at m = 200.
    """
    low, high = np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0, method="weibull")
    return low, high


def _require_settings(sample: Sample, resamples: int, block: int, seed: int) -> None:
    most = min(MOST_RESAMPLES, MOST_CELLS // sample.n_variables**2)
    limits = {
        "number of resamples": (resamples, FEWEST_RESAMPLES, most),
        "block length": (block, 1, sample.n_rows // 2),
        "seed": (seed, 0, 2**63 - 1),
    }
    for what, (value, low, high) in limits.items():
        if not isinstance(value, int | np.integer) or not low <= value <= high:
            raise InputError(
                f"The {what} is {value!r}. For this table, choose a whole number from {low} to "
                f"{high:,}."
            )


def _lost_resamples(fitted: int, resamples: int, sample: Sample) -> tuple[Caveat, ...]:
    if fitted == resamples:
        return ()
    text = (
        f"{resamples - fitted} of {resamples} resamples could not be fitted, because a column was "
        "constant or a sum of others in them. A resample holds only about two thirds of the "
        f"{sample.n_rows:,} rows."
    )
    if fitted < resamples / 4:
        raise InputError(f"{text} Add rows, or leave out columns that hardly vary.")
    return (Caveat("lost-resamples", f"{text} They are left out."),)
