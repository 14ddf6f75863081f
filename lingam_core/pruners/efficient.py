"""The efficient pruner: stepwise tests that make use of each error's shape.

Least squares treats every error as Gaussian, although LiNGAM assumes that none is. A sharp
edge, peak or gap in an error's density pins the weights down more tightly, so weaker edges can
be told from none. Parents are added and dropped until each one passes its test given the others,
and no other candidate would.

With few rows, a variable that resembles a true parent can be chosen in its place, which would
break the test's level. So an edge of modest strength must also survive its closest rival.
"""

from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Progress, listed, no_progress, p_text
from lingam_core.model.path import ALPHAS, nearest_level
from lingam_core.model.trimming import strays_caveat, without_rows
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, freeze
from lingam_core.stats.efficiency import Responses, working_responses
from lingam_core.stats.sparsity import break_even_level
from lingam_core.stats.stepwise import Stepwise
from lingam_core.stats.strays import far_rows, stray_rows
from lingam_core.stats.tails import t_p

OVERWHELMING = 6.0  # above this |t|, cutting both the parent and its rival would be plainly wrong

_known_strays: WeakKeyDictionary[Fit, BoolArray] = WeakKeyDictionary()
_known_levels: WeakKeyDictionary[Fit, float] = WeakKeyDictionary()


@dataclass(frozen=True, kw_only=True, eq=False)
class EfficientTrace:
    """The final tests of one run. Matrices are [effect, cause], in the table's column order."""

    chosen: BoolArray  # by adding and dropping
    rival: IntArray  # the variable that a chosen edge fell to, or −1
    t: FloatArray  # of each edge, given the effect's other chosen parents and any such rival
    information: FloatArray  # for each effect, how many rows of least squares one row is worth
    n_rows: int  # the rows used
    strays: IntArray  # the rows left out

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def kept(self) -> BoolArray:
        return self.chosen & (self.rival < 0)


class Efficient:
    """The efficient pruner on one fit. The errors' shapes are fitted once, for every level."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._tested = fit.allowed & ~fit.constraints.required
        self._effects: list[int] = np.flatnonzero(self._tested.any(axis=1)).tolist()
        self._shared: tuple[FloatArray, Responses, IntArray] | None = None

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        fit = self._fit
        self._shared = self._shared or self._fit_shapes(progress)
        correlation, responses, strays = self._shared
        n_rows, required = fit.sample.n_rows - len(strays), fit.constraints.required
        stepwise = Stepwise(correlation, responses.cross, n_rows, alpha, required, ~fit.allowed)
        chosen, t = required.copy(), np.zeros(required.shape)
        rival = np.full(required.shape, -1, dtype=np.int16)
        for effect in self._effects:
            progress(0.9 + 0.1 * effect / len(chosen))
            parents = stepwise.refine(effect, responses.clear[effect]).parents
            chosen[effect, parents] = True
            t[effect] = stepwise.t_statistics(effect, parents)
            rivals, beside = stepwise.rivals(effect, parents)
            falls = t_p(beside, n_rows - len(parents) - 2) > _rival_level(alpha)
            falls &= self._tested[effect, parents] & ~chosen[effect, rivals]
            falls &= np.abs(t[effect, parents]) < OVERWHELMING
            fallen = effect, parents[falls]
            rival[fallen], t[fallen] = rivals[falls], np.copysign(beside[falls], t[fallen])
        trace = EfficientTrace(
            chosen=chosen,
            rival=rival,
            t=t,
            information=responses.information,
            n_rows=n_rows,
            strays=strays,
        )
        told = any(caveat.code == "strays" for caveat in fit.caveats)
        return Ruling(
            kept=trace.kept,
            explain=partial(_explain, fit.names, alpha, trace),
            trace=trace,
            caveats=() if told else strays_caveat(strays, "the efficient pruner"),
        )

    def _fit_shapes(self, progress: Progress) -> tuple[FloatArray, Responses, IntArray]:
        fit, strays = self._fit, _strays(self._fit, progress)
        sample = without_rows(fit.sample, strays)
        responses = working_responses(
            sample.standardised.T,
            sample.correlation,
            fit.allowed,
            fit.constraints.required,
            self._effects,
            lambda done: progress(0.9 * done),
        )
        return sample.correlation, responses, np.flatnonzero(strays)


def default_alpha(fit: Fit) -> float:
    """The slider's stop nearest to where an edge is as likely to be real as not."""
    if fit not in _known_levels:
        sample, required = without_rows(fit.sample, _strays(fit)), fit.constraints.required
        level = break_even_level(sample.correlation, sample.n_rows, fit.allowed, required)
        _known_levels[fit] = ALPHAS[nearest_level(level)]
    return _known_levels[fit]


def seconds(fit: Fit) -> float:
    n_rows, size = fit.sample.standardised.shape
    return size * (0.002 + n_rows * (1e-7 + 1e-9 * size))


def _rival_level(alpha: float) -> float:
    """Laxer than α: the closest of many rivals lowers a t a little even by chance."""
    return max(3 * alpha, 0.01)


def _strays(fit: Fit, progress: Progress = no_progress) -> BoolArray:
    if fit not in _known_strays:
        table = fit.sample.standardised
        _known_strays[fit] = stray_rows(table, far_rows(table, partial(progress, 0)), fit.sequence)
    return _known_strays[fit]


def _explain(
    names: tuple[str, ...], alpha: float, trace: EfficientTrace, effect: int, cause: int
) -> Evidence:
    given = tuple(names[other] for other in np.flatnonzero(trace.chosen[effect]) if other != cause)
    t, rival = float(trace.t[effect, cause]), trace.rival[effect, cause]
    others = f"the other chosen parents ({listed(given) if given else 'none'})"
    if rival >= 0:
        given += (names[rival],)
    p_value = float(t_p(t, trace.n_rows - len(given) - 2))
    numbers = f"t = {t:.2f}, {p_text(p_value)}"
    if rival >= 0:
        reason = (
            f"Cut: the data cannot tell it from an edge from {names[rival]}. Given that variable "
            f"and {others}, {numbers} > {_rival_level(alpha):g}."
        )
    elif trace.chosen[effect, cause]:
        reason = f"Kept: given {others}, the two are still related: {numbers} ≤ α = {alpha:g}."
    else:
        reason = f"Cut: given {others}, the two are not clearly related: {numbers} > α = {alpha:g}."
    if (information := trace.information[effect]) >= 1.05:
        reason += f" Using the error's shape is worth {information:.1f} times the rows."
    return Evidence("efficient t", reason, given, t, p_value)
