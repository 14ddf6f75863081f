"""MODELFIT (Shimizu et al. 2006, section 6): cut weak edges while the model still fits.

The Wald test nominates edges, weakest first. Each is zeroed in turn, and stays cut only if the
misfit T2 neither jumps (the difference test) nor becomes too large (the fit test).
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress, p_text
from lingam_core.stats.arrays import FloatArray, rank_of, reorder
from lingam_core.stats.misfit import Misfit
from lingam_core.stats.tails import chi2_p, normal_p
from lingam_core.stats.wald import wald_z

MAX_VARIABLES = 60  # the fourth moments take memory like p⁴, and one α takes time like p⁸


class Trial(NamedTuple):
    """One attempt to cut an edge."""

    effect: int
    cause: int
    wald_p: float
    t2: float
    df: int
    fit_p: float
    difference: float
    difference_p: float
    cut: bool


class _Shared(NamedTuple):
    """What every level needs."""

    wald_z: FloatArray
    candidates: list[tuple[int, int, float]]  # effect, cause and Wald p-value, the weakest first
    misfit: Misfit


def _open_edges(fit: Fit) -> int:
    """The most edges that can be cut, which is the largest df."""
    return int((fit.allowed & ~fit.constraints.required).sum())


def _span(fit: Fit) -> int:
    """How many successive rows repeat the same tests: more than 1 if effects copy each other."""
    sample, effects = fit.sample, (fit.allowed & ~fit.constraints.required).any(axis=1)
    if not sample.copies[effects][:, effects].any():
        return 1
    return max(min(sample.n_variables, sample.n_rows // 10), 1)


def seconds(fit: Fit) -> float:
    """A rough time for one level on one core."""
    edges, pairs = _open_edges(fit), fit.sample.n_variables * (fit.sample.n_variables - 1) / 2
    return 1e-4 * edges + 1.2e-11 * edges**3 * pairs + 6e-11 * fit.sample.n_rows * pairs**2


class Modelfit:
    """MODELFIT on one fit. Levels share the T2 of every set of cuts that they have in common."""

    def __init__(self, fit: Fit) -> None:
        n_rows, size = fit.sample.n_rows, fit.sample.n_variables
        edges = _open_edges(fit)
        if n_rows <= edges:
            raise InputError(
                f"MODELFIT needs more rows than the {edges:,} edges that it may cut among {size} "
                f"variables: at least {edges + 1:,}, and this table has {n_rows:,}. Add rows, "
                "choose fewer variables or use another pruner."
            )
        if size > MAX_VARIABLES:
            raise InputError(
                f"MODELFIT is limited to {MAX_VARIABLES} variables, because its time grows with "
                f"their eighth power, and this table has {size}. Choose fewer variables or use "
                "another pruner."
            )
        self._fit = fit
        self._shared: _Shared | None = None
        self._tried: dict[int, tuple[float, ...]] = {}

    def _prepare(self, progress: Progress) -> _Shared:
        fit, order = self._fit, self._fit.sequence
        rows, model = fit.sample.standardised, (order, fit.coefficients, fit.error_sd, fit.unmixing)
        z = wald_z(rows, *model, corrected=False, progress=progress)
        effects, causes = np.nonzero(fit.allowed & ~fit.constraints.required)
        p_values = normal_p(z[effects, causes])
        edges = zip(effects.tolist(), causes.tolist(), p_values.tolist(), strict=True)
        weights, error_sd = reorder(fit.coefficients, order), fit.error_sd[order]
        misfit = Misfit(rows[:, order], weights, error_sd, _span(fit), progress)
        return _Shared(z, sorted(edges, key=lambda edge: -edge[2]), misfit)

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        z, candidates, misfit = self._shared = self._shared or self._prepare(progress)
        kept = self._fit.allowed.copy()
        rank = rank_of(self._fit.sequence).tolist()
        absent = np.zeros_like(kept)  # in causal order
        nominated = [edge for edge in candidates if edge[2] > alpha]
        cuts, accepted_t2, trace = 0, 0.0, []  # `cuts` has one bit for each candidate
        for number, (effect, cause, wald_p) in enumerate(nominated):
            trial = cuts | 1 << number
            absent[rank[effect], rank[cause]] = True
            if trial not in self._tried:
                progress(number / len(nominated))
                t2 = misfit.t2(absent)
                p_values = chi2_p([t2, abs(t2 - accepted_t2)], [trial.bit_count(), 1])
                self._tried[trial] = t2, *p_values.tolist()
            t2, fit_p, difference_p = self._tried[trial]
            cut = fit_p > alpha and difference_p > alpha
            tests = t2, trial.bit_count(), fit_p, t2 - accepted_t2, difference_p
            trace.append(Trial(effect, cause, wald_p, *tests, cut))
            absent[rank[effect], rank[cause]], kept[effect, cause] = cut, not cut
            if cut:
                cuts, accepted_t2 = trial, t2
        trials = {(trial.effect, trial.cause): trial for trial in trace}
        explain = partial(_explain, alpha, z, trials)
        caveats = _caveats(trace, int(kept.sum()), len(candidates), alpha)
        return Ruling(kept=kept, explain=explain, trace=tuple(trace), caveats=caveats)


def _explain(
    alpha: float, z: FloatArray, trials: dict[tuple[int, int], Trial], effect: int, cause: int
) -> Evidence:
    if (trial := trials.get((effect, cause))) is None:
        statistic, p_value = float(z[effect, cause] ** 2), float(normal_p(z[effect, cause]))
        reason = (
            f"Kept: the Wald test (published variance) finds its weight clearly non-zero, "
            f"χ² = {statistic:.2f}, {p_text(p_value)} ≤ α = {alpha:g}, so no cut was tried."
        )
        return Evidence("Wald, published variance", reason, (), statistic, p_value)
    change = f"{trial.difference:+.2f}, {p_text(trial.difference_p)}"
    whole = f"T2 = {trial.t2:.2f} on {trial.df} df, {p_text(trial.fit_p)}"
    if trial.cut:
        reason = (
            f"Cut: without it the misfit barely changes ({change}) and the model still fits "
            f"({whole}); both are above α = {alpha:g}."
        )
    elif trial.difference_p <= alpha:
        reason = f"Kept: cutting it makes the misfit T2 jump ({change} ≤ α = {alpha:g})."
    else:
        reason = f"Kept: without it the model as a whole does not fit ({whole} ≤ α = {alpha:g})."
        return Evidence("T2 fit", reason, (), trial.t2, trial.fit_p)
    return Evidence("T2 difference", reason, (), abs(trial.difference), trial.difference_p)


def _caveats(trace: list[Trial], kept: int, judged: int, alpha: float) -> tuple[Caveat, ...]:
    refused = sum(not trial.cut for trial in trace)
    # A true model refuses a share α of its cuts, and those of a few real edges.
    if refused < 3 or refused < (0.4 + alpha) * len(trace) or kept < 0.6 * judged:
        return ()
    text = (
        f"MODELFIT refused {refused} of the {len(trace)} cuts that it tried. It cuts an edge only "
        "if the whole model still fits, so when the data is not exactly linear, or ICA's weights "
        "are a little off, it keeps most edges. That is the published algorithm at work, and no "
        "proof that those edges are real."
    )
    return (Caveat("modelfit-refuses", text),)
