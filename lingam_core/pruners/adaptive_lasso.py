"""The adaptive lasso as a pruner (Shimizu et al. 2011), with λ by BIC as in `lingam`.

Each variable is regressed on its allowed predecessors, and a penalty shrinks the weak weights to
exactly zero. There is no test, and so no α.
"""

from functools import partial

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Progress, no_progress
from lingam_core.stats.arrays import FloatArray, earlier
from lingam_core.stats.lasso import Lasso, adaptive_lasso
from lingam_core.stats.regression import regress_in_order, regress_on_parents


def seconds(fit: Fit) -> float:
    """A rough time on one core, for a dense graph. A sparse one is far quicker."""
    return 2e-9 * fit.sample.n_variables**4


class AdaptiveLasso:
    """The adaptive lasso on one fit. Required edges are not penalised."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        fit, correlation = self._fit, self._fit.sample.correlation
        if (fit.allowed == earlier(fit.sequence)).all():
            least_squares, _ = regress_in_order(correlation, fit.sequence)
        else:
            least_squares = regress_on_parents(correlation, fit.allowed)
        required = fit.constraints.required
        lasso = adaptive_lasso(correlation, least_squares, required, fit.sample.n_rows, progress)
        explain = partial(_explain, fit, least_squares, lasso)
        return Ruling(kept=lasso.weights != 0, explain=explain, trace=lasso)


def _explain(
    fit: Fit, least_squares: FloatArray, lasso: Lasso, effect: int, cause: int
) -> Evidence:
    weight = float(lasso.weights[effect, cause])
    verdict, outcome = ("Kept", f"only to {weight:.3g}") if weight else ("Cut", "to zero")
    reason = (
        f"{verdict}: the penalty that BIC chose for {fit.names[effect]} "
        f"(λ = {lasso.penalty[effect]:.2g}) shrinks its standardised weight from "
        f"{least_squares[effect, cause]:.3g} {outcome}. This pruner has no α."
    )
    others = fit.allowed[effect].nonzero()[0]
    given = tuple(fit.names[column] for column in others if column != cause)
    return Evidence("adaptive lasso, BIC", reason, given, weight)
