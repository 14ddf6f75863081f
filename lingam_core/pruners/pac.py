"""PaC (Hao, Lü, Cai and Yuan 2016): prune by conditional independence, in causal order.

For each effect in turn, an earlier variable is a candidate parent if the two are still
correlated given that variable's Markov blanket in the graph so far (Fisher's z). The effect is
then regressed on its candidates, and those that fail a t-test are cut.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Progress, listed, no_progress, p_text
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, rank_of, reorder
from lingam_core.stats.regression import pad, pad_sets, regress
from lingam_core.stats.tails import normal_cutoff, normal_p, t_cutoff, t_p


@dataclass(frozen=True, kw_only=True, eq=False)
class PacTrace:
    """Every test of one run. Matrices are [effect, cause], in the table's column order."""

    sequence: IntArray
    fisher_z: FloatArray
    candidates: BoolArray
    t: FloatArray  # NaN where no t-test was run
    kept: BoolArray

    def blanket(self, effect: int, cause: int) -> IntArray:
        """The cause's Markov blanket in the graph on the variables before the effect."""
        rank = rank_of(self.sequence)
        so_far = self.kept & (rank < rank[effect])[:, None]
        children = so_far[:, cause]
        members = so_far[cause] | children | so_far[children].any(axis=0)
        members[cause] = False
        return np.flatnonzero(members)


class Pac:
    """PaC on one fit. Without `second_step` it stops at the candidates, which is PaCOneStep."""

    def __init__(self, fit: Fit, *, second_step: bool = True) -> None:
        self._fit, self._second_step = fit, second_step
        self._padded = pad(reorder(fit.sample.correlation, fit.sequence))
        self._allowed = reorder(fit.allowed, fit.sequence)
        self._required = reorder(fit.constraints.required, fit.sequence)
        complete = self._required.sum(axis=1) == np.arange(len(self._required))
        self._settled = int(complete.cumprod().sum())

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        size, n_rows = self._fit.sample.n_variables, self._fit.sample.n_rows
        candidates, kept, blankets = np.zeros((3, size, size), dtype=bool)
        fisher_z, t = np.zeros((size, size)), np.full((size, size), np.nan)
        # Leading variables that knowledge joins completely, such as a VAR's lags, need no test.
        first = self._settled
        candidates[:first] = kept[:first] = self._required[:first]
        blankets[:first, :first] = ~np.eye(first, dtype=bool)
        cutoff, family = normal_cutoff(alpha), np.arange(first)
        for effect in range(first, size):
            progress(effect / size)
            required = self._required[effect]
            # Only the last effect and its parents have new blankets.
            fisher_z[effect:, family] = self._fisher_z(family, blankets[family], effect)
            significant = np.abs(fisher_z[effect]) > cutoff
            candidates[effect] = significant & self._allowed[effect] | required
            parents = candidates[effect].nonzero()[0]
            if self._second_step and parents.size:
                found = regress(self._padded, effect, parents).t_statistics(n_rows)
                t[effect, parents] = found
                passes = np.abs(found) > t_cutoff(alpha, n_rows - parents.size - 1)
                parents = parents[passes | required[parents]]
            kept[effect, parents] = True
            family = np.array([*parents.tolist(), effect])
            blankets[family[:, None], family] = True
            blankets[family, family] = False
        rank = rank_of(self._fit.sequence)
        trace = PacTrace(
            sequence=self._fit.sequence,
            fisher_z=reorder(fisher_z, rank),
            candidates=reorder(candidates, rank),
            t=reorder(t, rank),
            kept=reorder(kept, rank),
        )
        explain = partial(_explain, self._fit, alpha, trace)
        return Ruling(kept=trace.kept, explain=explain, trace=trace)

    def _fisher_z(self, causes: IntArray, blankets: BoolArray, first: int) -> FloatArray:
        """z of each cause with every variable from `first` on, given that cause's blanket."""
        # With the cause placed last, the last row of the solve is what it adds to its blanket.
        given = np.concatenate([pad_sets(blankets), causes[:, None]], axis=1)
        factor = np.linalg.cholesky(self._padded[given[:, :, None], given[:, None, :]])
        explained = np.linalg.inv(factor) @ self._padded[given, first : blankets.shape[1]]
        unexplained = np.maximum(1 - np.vecdot(explained.mT, explained.mT), 1e-16)
        # atanh(r) = asinh(r / √(1 − r²)), which needs no clipping of r.
        z = np.arcsinh(explained[:, -1] / np.sqrt(unexplained))
        return z.T * np.sqrt(self._fit.sample.n_rows - 3 - blankets.sum(axis=1))


def _explain(fit: Fit, alpha: float, trace: PacTrace, effect: int, cause: int) -> Evidence:
    t = float(trace.t[effect, cause])
    verdict, sign = ("Kept", "≤") if trace.kept[effect, cause] else ("Cut", ">")
    if np.isnan(t):
        test, symbol, statistic = "Fisher z", "z", float(trace.fisher_z[effect, cause])
        given = tuple(fit.names[column] for column in trace.blanket(effect, cause))
        p_value = float(normal_p(statistic))
        what = f"the Markov blanket of {fit.names[cause]} ({listed(given) if given else 'empty'})"
    else:
        test, symbol, statistic = "t", "t", t
        others = np.flatnonzero(trace.candidates[effect])
        given = tuple(fit.names[column] for column in others if column != cause)
        p_value = float(t_p(t, fit.sample.n_rows - others.size - 1))
        what = f"the other candidate parents ({listed(given) if given else 'none'})"
    finding = "are still" if trace.kept[effect, cause] else "are not clearly"
    reason = (
        f"{verdict}: given {what}, the two {finding} related: {symbol} = {statistic:.2f}, "
        f"{p_text(p_value)} {sign} α = {alpha:g}."
    )
    return Evidence(test, reason, given, statistic, p_value)
