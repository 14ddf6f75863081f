"""The efficient pruner: stepwise tests that make use of each error's shape.

Least squares treats every error as Gaussian, although LiNGAM assumes that none is. A sharp
edge, peak or gap in an error's density pins the weights down more tightly, so weaker edges can
be told from none. Parents are added and dropped until each one passes its test given the others,
and no other candidate would.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Caveat, Progress, listed, no_progress, p_text
from lingam_core.model.path import ALPHAS, nearest_level
from lingam_core.model.trimming import strays_caveat, without_rows
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray
from lingam_core.stats.efficiency import Responses, working_responses
from lingam_core.stats.sparsity import break_even_level
from lingam_core.stats.stepwise import Stepwise
from lingam_core.stats.strays import far_rows, stray_rows
from lingam_core.stats.tails import t_p


@dataclass(frozen=True, kw_only=True, eq=False)
class EfficientTrace:
    """The final tests of one run. Matrices are [effect, cause], in the table's column order."""

    t: FloatArray  # of each edge, given the effect's other kept parents
    kept: BoolArray
    information: FloatArray  # for each effect, how many rows of least squares one row is worth
    n_rows: int  # the rows used
    strays: IntArray  # the rows left out


class Efficient:
    """The efficient pruner on one fit. The errors' shapes are fitted once, for every level."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._shared: tuple[FloatArray, Responses, IntArray] | None = None

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        fit = self._fit
        self._shared = self._shared or _fit_shapes(fit, progress)
        correlation, responses, strays = self._shared
        n_rows, required = fit.sample.n_rows - len(strays), fit.constraints.required
        stepwise = Stepwise(correlation, responses.cross, n_rows, alpha, required, ~fit.allowed)
        kept, t = required.copy(), np.zeros(required.shape)
        for effect in np.flatnonzero((fit.allowed & ~required).any(axis=1)).tolist():
            progress(0.9 + 0.1 * effect / len(kept))
            parents = stepwise.settle(effect, responses.clear[effect]).parents
            kept[effect, parents] = True
            t[effect] = stepwise.t_statistics(effect, parents)
        trace = EfficientTrace(
            t=t, kept=kept, information=responses.information, n_rows=n_rows, strays=strays
        )
        caveats: tuple[Caveat, ...] = ()
        if not any(caveat.code == "strays" for caveat in fit.caveats):
            caveats = strays_caveat(strays, "testing the edges")
        explain = partial(_explain, fit.names, alpha, trace)
        return Ruling(kept=kept, explain=explain, trace=trace, caveats=caveats)


def default_alpha(fit: Fit) -> float:
    """The slider's stop nearest to where an edge is as likely to be real as not."""
    sample, required = fit.sample, fit.constraints.required
    level = break_even_level(sample.correlation, sample.n_rows, fit.allowed, required)
    return ALPHAS[nearest_level(level)]


def seconds(fit: Fit) -> float:
    return fit.sample.n_variables * (0.002 + 3e-7 * fit.sample.n_rows)


def _fit_shapes(fit: Fit, progress: Progress) -> tuple[FloatArray, Responses, IntArray]:
    table = fit.sample.standardised
    strays = stray_rows(table, far_rows(table), fit.sequence)
    sample = without_rows(fit.sample, strays)
    responses = working_responses(
        sample.standardised.T,
        sample.correlation,
        fit.allowed,
        fit.constraints.required,
        lambda done: progress(0.9 * done),
    )
    return sample.correlation, responses, np.flatnonzero(strays)


def _explain(
    names: tuple[str, ...], alpha: float, trace: EfficientTrace, effect: int, cause: int
) -> Evidence:
    given = tuple(names[other] for other in np.flatnonzero(trace.kept[effect]) if other != cause)
    t = float(trace.t[effect, cause])
    p_value = float(t_p(t, trace.n_rows - len(given) - 2))
    verdict, finding, sign = (
        ("Kept", "still", "≤") if trace.kept[effect, cause] else ("Cut", "not clearly", ">")
    )
    reason = (
        f"{verdict}: given the other kept parents ({listed(given) if given else 'none'}), the two "
        f"are {finding} related: t = {t:.2f}, {p_text(p_value)} {sign} α = {alpha:g}. The error's "
        f"shape makes each row worth {trace.information[effect]:.1f} of least squares'."
    )
    return Evidence("efficient t", reason, given, t, p_value)
