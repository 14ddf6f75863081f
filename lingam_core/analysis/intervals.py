"""Intervals for effects that allow for the graph having been chosen from the same rows.

The usual standard errors take the graph as given, and so claim that a cut edge is exactly 0.
Bootstrapping the pruned graph is little better, for an edge too faint to keep is missing from most
resamples too. So here each resample gets its own order, and nothing is pruned: every variable is
regressed on all that the order and the knowledge allow.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.rows import block_length
from lingam_core.analysis.paths import path_sums
from lingam_core.analysis.resampling import over_resamples, percentile_interval, require_level
from lingam_core.model.display import Displayed
from lingam_core.model.fit import Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress
from lingam_core.stats.arrays import FloatArray, earlier, freeze
from lingam_core.stats.regression import regress_in_order, regress_on_parents


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EffectIntervals(Displayed):
    """Bounds for every pair of variables. They hold for any pruner and α on the same fit."""

    fit: Fit
    direct: FloatArray  # [low or high, effect, cause], in the table's units
    total: FloatArray
    level: float
    resamples: int  # how many were fitted
    block: int
    caveats: tuple[Caveat, ...]

    _shown = ("table",)

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def table(self) -> pd.DataFrame:
        """One row for each ordered pair."""
        causes, effects = np.nonzero(~np.eye(len(self.fit.names), dtype=bool))
        names = pd.array(self.fit.names, dtype="str")
        bounds = {
            f"{kind}_{end}": matrix[effects, causes]
            for kind, pair in (("direct", self.direct), ("total", self.total))
            for end, matrix in zip(("low", "high"), pair, strict=True)
        }
        return pd.DataFrame({"cause": names[causes], "effect": names[effects], **bounds})

    def __repr__(self) -> str:
        return f"<EffectIntervals: {self.level:.0%}, from {self.resamples} resamples>"


def effect_intervals(
    model: PrunedGraph | Fit,
    *,
    resamples: int = 200,
    block: int | None = None,
    level: float = 0.95,
    seed: int = 0,
    progress: Progress = no_progress,
) -> EffectIntervals:
    """Percentile intervals for all direct and total effects. The options are `bootstrap`'s."""
    require_level(level)
    fit = model.fit if isinstance(model, PrunedGraph) else model
    block = block_length(fit) if block is None else block
    draws, lost = over_resamples(
        fit, _unpruned_effects, resamples=resamples, block=block, seed=seed, progress=progress
    )
    direct, total = np.stack(percentile_interval(np.array(draws), level), axis=1)
    return EffectIntervals(
        fit=fit,
        direct=direct,
        total=total,
        level=level,
        resamples=len(draws),
        block=block,
        caveats=lost,
    )


def no_intervals(error: InputError) -> Caveat:
    """For an effect that is still worth showing although its table cannot be resampled."""
    return Caveat("no-intervals", f"There are no intervals. {error}")


def _unpruned_effects(fit: Fit, _: Progress) -> FloatArray:
    correlation = fit.sample.correlation
    if np.array_equal(fit.allowed, earlier(fit.sequence)):
        direct = regress_in_order(correlation, fit.sequence)[0]
    else:
        direct = regress_on_parents(correlation, fit.allowed)
    return fit.sample.in_units(np.array([direct, path_sums(direct, fit.sequence.tolist())]))
