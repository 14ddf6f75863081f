"""Wald pruning (Shimizu et al. 2006, section 6): test each weight against its standard error.

Every edge is tested once, so the graphs are nested in α. Bonferroni's and Hochberg's corrections
turn α into the chance of keeping any false edge at all.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Progress, no_progress, p_text
from lingam_core.stats.arrays import FloatArray, rank_of
from lingam_core.stats.tails import normal_p
from lingam_core.stats.wald import wald_z


def bonferroni(p_values: FloatArray) -> FloatArray:
    """Adjusted p-values: an edge is cut when its own exceeds α over the number of tests."""
    return np.minimum(p_values * p_values.size, 1)


def hochberg(p_values: FloatArray) -> FloatArray:
    """Adjusted p-values: from the largest down, the r-th is cut while it exceeds α/r.

    >>> hochberg(np.array([0.01, 0.3, 0.02])).tolist()
    [0.03, 0.3, 0.04]
    """
    largest_first = np.argsort(-p_values)
    scaled = p_values[largest_first] * np.arange(1, p_values.size + 1)
    return np.minimum.accumulate(scaled)[rank_of(largest_first)]


CORRECTIONS: dict[str, Callable[[FloatArray], FloatArray]] = {
    "Bonferroni": bonferroni,
    "Hochberg": hochberg,
}


class WaldTests(NamedTuple):
    """[effect, cause] matrices."""

    z: FloatArray
    p_values: FloatArray  # after the correction, if there is one
    n_tests: int


def seconds(fit: Fit) -> float:
    """A rough time on one core. All levels share it."""
    size = fit.sample.n_variables
    return 0.0 if fit.unmixing is None else fit.sample.n_rows * size**2 * (5e-9 + 4e-11 * size)


class Wald:
    """Wald tests on one fit. `published` takes the paper's variance, which can explode."""

    def __init__(self, fit: Fit, *, correction: str | None = None, published: bool = False) -> None:
        self._fit, self._correction, self._published = fit, correction, published
        self._tests: WaldTests | None = None

    def _test(self, progress: Progress) -> WaldTests:
        fit = self._fit
        model = fit.sequence, fit.coefficients, fit.error_sd, fit.unmixing
        z = wald_z(
            fit.sample.standardised, *model, corrected=not self._published, progress=progress
        )
        p_values, tested = normal_p(z), fit.allowed & ~fit.constraints.required
        if self._correction:
            p_values[tested] = CORRECTIONS[self._correction](p_values[tested])
        return WaldTests(z, p_values, int(tested.sum()))

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        progress(0)
        tests = self._tests = self._tests or self._test(progress)
        explain = partial(self._explain, alpha, tests)
        return Ruling(kept=tests.p_values <= alpha, explain=explain, trace=tests)

    def _explain(self, alpha: float, tests: WaldTests, effect: int, cause: int) -> Evidence:
        z, p_value = tests.z[effect, cause], float(tests.p_values[effect, cause])
        verdict, sign = ("Kept", "≤") if p_value <= alpha else ("Cut", ">")
        if self._fit.unmixing is None:
            test, source = "Wald, least squares", "its least-squares weight"
        else:
            variance = "published" if self._published else "corrected"
            test, source = f"Wald, {variance} variance", "ICA's weight for it"
        level = p_text(p_value)
        if self._correction:
            level = (
                f"{p_text(normal_p(z))}, and after {self._correction}'s correction for "
                f"{tests.n_tests:,} tests {level}"
            )
        reason = (
            f"{verdict}: {source} lies {abs(z):.2f} standard errors from zero: "
            f"χ² = {z**2:.2f}, {level} {sign} α = {alpha:g}."
        )
        return Evidence(test, reason, (), float(z**2), p_value)
