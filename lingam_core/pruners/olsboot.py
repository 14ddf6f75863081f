"""OLSBOOT (from the 2006 paper's package): bootstrap the regressions on all predecessors.

An edge is cut when the central 1 − α of its resampled weights contains zero, which is when at
least α/2 of them lie on the rarer side of zero.
"""

from functools import partial

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress
from lingam_core.pruners.resampling import other_predecessors
from lingam_core.stats.resampled_signs import Signs, bootstrap_signs

RESAMPLES = 1000
FEWEST_RESAMPLES, MOST_RESAMPLES = 100, 100_000


def seconds(fit: Fit, resamples: int = RESAMPLES) -> float:
    """A rough time on one core. All levels share it."""
    n_rows, size = fit.sample.n_rows, fit.sample.n_variables
    return resamples * (n_rows * (6e-9 + 2e-11 * size**2) + 1e-5 + 2e-8 * size**2)


def resamples_needed(alpha: float) -> int:
    """The fewest resamples that can resolve a level.

    >>> resamples_needed(0.0001)
    20000
    """
    return int(np.ceil(round(2 / max(alpha, 1e-12), 6)))


class Olsboot:
    """OLSBOOT on one fit, seeded by the fit's seed. All levels share the resamples."""

    def __init__(self, fit: Fit, *, resamples: int = RESAMPLES) -> None:
        n_rows, size = fit.sample.n_rows, fit.sample.n_variables
        if n_rows < (needed := 2 * size + 10):
            raise InputError(
                "OLSBOOT's resamples hold about two thirds of the rows, and each needs more rows "
                f"than the {size} variables: at least {needed:,} in all, and this table has "
                f"{n_rows:,}. Add rows, choose fewer variables or use another pruner."
            )
        if not FEWEST_RESAMPLES <= resamples <= MOST_RESAMPLES:
            raise InputError(
                f"Choose from {FEWEST_RESAMPLES} to {MOST_RESAMPLES:,} resamples, "
                f"not {resamples:,}."
            )
        self._fit, self._resamples = fit, resamples
        self._signs: Signs | None = None

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        signs = self._signs = self._signs or self._resample(progress)
        rarer = np.minimum(signs.negative, signs.usable - signs.negative)
        return Ruling(
            kept=2 * rarer / signs.usable < alpha,
            explain=partial(_explain, self._fit, alpha, signs),
            trace=signs,
            caveats=_caveats(alpha, self._resamples, signs.usable),
        )

    def _resample(self, progress: Progress) -> Signs:
        fit, rng = self._fit, np.random.default_rng(self._fit.seed)
        table = fit.sample.standardised, fit.sample.correlation
        signs = bootstrap_signs(*table, fit.sequence, self._resamples, rng, progress)
        if signs.usable < self._resamples / 4:
            raise InputError(
                f"OLSBOOT could solve only {signs.usable:,} of its {self._resamples:,} resamples, "
                "because some columns vary in just a few rows. Set those columns aside or use "
                "another pruner."
            )
        return signs


def _explain(fit: Fit, alpha: float, signs: Signs, effect: int, cause: int) -> Evidence:
    negative = int(signs.negative[effect, cause])
    rarer = min(negative, signs.usable - negative)
    p_value = 2 * rarer / signs.usable
    verdict, relation = ("Kept", "excludes") if p_value < alpha else ("Cut", "contains")
    level = f"p = {p_value:.3g}" if rarer else f"p < {2 / signs.usable:.3g}"
    reason = (
        f"{verdict}: its weight is positive in {signs.usable - negative:,} resamples and negative "
        f"in {negative:,} ({level}), so their central {100 * (1 - alpha):g}% {relation} zero."
    )
    given = other_predecessors(fit, effect, cause)
    return Evidence("bootstrap interval", reason, given, float(rarer), p_value)


def _caveats(alpha: float, resamples: int, usable: int) -> tuple[Caveat, ...]:
    caveats = []
    if resamples < (needed := resamples_needed(alpha)):
        remedy = (
            f"α = {alpha:g} needs {needed:,} resamples: ask for them in the view of all pruners, "
            "or with the `resamples` option."
            if needed <= MOST_RESAMPLES
            else f"For α = {alpha:g}, use another pruner."
        )
        text = (
            f"OLSBOOT's {resamples:,} resamples cannot resolve α below {2 / resamples:g}, so this "
            f"is its graph at {2 / resamples:g}. {remedy}"
        )
        caveats.append(Caveat("few-resamples", text))
    if usable < 0.99 * resamples:
        text = (
            f"OLSBOOT left out {resamples - usable:,} of its {resamples:,} resamples, in which a "
            "column was constant or followed exactly from others. Its intervals may be too narrow."
        )
        caveats.append(Caveat("singular-resamples", text))
    return tuple(caveats)
