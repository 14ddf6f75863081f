"""The correction for overlapping windows, which follows every pruner.

Every pruner assumes independent rows. Windows of a series are as good as independent for an edge
whose effect has all its causes inside the window. If the series remembers more, as with a season,
chance correlations are larger and every pruner keeps too many edges. So a kept edge whose rows
are worth clearly less than their number must also pass a test with the long-run variance.
"""

from dataclasses import replace
from functools import cached_property, partial
from math import log
from typing import NamedTuple

import numpy as np

from lingam_core.model.evidence import Evidence, Judge, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Caveat, Progress, no_progress, p_text
from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.long_run import lagged_covariances, variance_inflation
from lingam_core.stats.regression import regress
from lingam_core.stats.tails import chi2_p, normal_p

MATERIAL = 1.2  # a variance this much too small turns a 5% test into a 7% one


class Retest(NamedTuple):
    """One edge, tested with the long-run variance."""

    cause: int
    parents: tuple[int, ...]
    effective_rows: float
    z: float
    p_value: float


def allow_for_overlap(fit: Fit, judge: Judge, *, has_alpha: bool, familywise: bool) -> Judge:
    """The same judge for independent rows, and a corrected one for the windows of a series.

    A `familywise` pruner shares α between all its tests, and so does its correction.
    """
    if not fit.sample.serial:
        return judge
    tests = max(int((fit.allowed & ~fit.constraints.required).sum()), 1) if familywise else 1
    return _Corrected(fit, judge, has_alpha, tests)


class _Corrected:
    def __init__(self, fit: Fit, judge: Judge, has_alpha: bool, tests: int) -> None:
        self._fit, self._judge, self._has_alpha, self._tests = fit, judge, has_alpha, tests
        self._weakest: dict[tuple[int, bytes], Retest | None] = {}

    @cached_property
    def _lagged(self) -> FloatArray:
        return lagged_covariances(self._fit.sample.standardised)

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        fit, ruling = self._fit, self._judge(alpha, progress)
        # A pruner with no α gets the level at which BIC keeps a weight.
        level = alpha / self._tests if self._has_alpha else chi2_p(log(fit.sample.n_rows), 1)
        kept = ruling.kept & fit.allowed | fit.constraints.required
        cuts: dict[tuple[int, int], Retest] = {}
        for effect, parents in enumerate(kept):
            while (weakest := self._weakest_edge(effect, parents)) and weakest.p_value > level:
                parents[weakest.cause] = False
                cuts[effect, weakest.cause] = weakest
        if not cuts:
            return ruling
        return replace(
            ruling,
            kept=kept,
            explain=partial(_explain, fit, ruling, cuts, level),
            caveats=(*ruling.caveats, _caveat(len(cuts))),
        )

    def _weakest_edge(self, effect: int, parents: BoolArray) -> Retest | None:
        key = effect, parents.tobytes()
        if key not in self._weakest:
            self._weakest[key] = min(
                self._retests(effect, parents), key=lambda retest: abs(retest.z), default=None
            )
        return self._weakest[key]

    def _retests(self, effect: int, members: BoolArray) -> list[Retest]:
        sample, parents = self._fit.sample, np.flatnonzero(members)
        open_to_test = ~self._fit.constraints.required[effect, parents]
        if not open_to_test.any():
            return []
        tau = variance_inflation(self._lagged, sample.correlation, effect, parents, sample.n_rows)
        t = regress(sample.correlation, effect, parents).t_statistics(sample.n_rows)
        z, given = t / np.sqrt(np.maximum(tau, 1)), tuple(parents.tolist())
        return [
            Retest(given[k], given, sample.n_rows / tau[k], float(z[k]), float(normal_p(z[k])))
            for k in np.flatnonzero(open_to_test & (tau > MATERIAL))
        ]


def _explain(
    fit: Fit,
    ruling: Ruling,
    cuts: dict[tuple[int, int], Retest],
    level: float,
    effect: int,
    cause: int,
) -> Evidence:
    if (retest := cuts.get((effect, cause))) is None:
        return ruling.explain(effect, cause)
    reason = (
        f"Cut: it would pass on independent rows, but for this edge the {fit.sample.n_rows:,} "
        f"windows are worth only {retest.effective_rows:,.0f}, and then z = {retest.z:.2f}, "
        f"{p_text(retest.p_value)} > {level:.3g}."
    )
    given = tuple(fit.names[column] for column in retest.parents if column != cause)
    return Evidence("z, long-run variance", reason, given, retest.z, retest.p_value)


def _caveat(cuts: int) -> Caveat:
    text = (
        "The series remembers more than one window holds, so its windows are not independent "
        f"rows. Allowing for that (a long-run variance) cut {cuts} more "
        f"{'edge' if cuts == 1 else 'edges'}."
    )
    return Caveat("overlap", text)
