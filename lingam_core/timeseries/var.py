"""VAR-LiNGAM (Hyvärinen, Zhang, Shimizu and Hoyer 2010): x(t) = B₀ x(t) + Σ B_τ x(t−τ) + e(t).

Time orders the lagged effects. What a vector autoregression cannot predict from the past is an
ordinary LiNGAM table, and gives the order within one step. Given that order, regressing each
series on the past and on its predecessors gives B₀, and B_τ = (I − B₀) M_τ for the VAR's M_τ.
"""

from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd

from lingam_core import estimators, pruners
from lingam_core.model.display import Displayed
from lingam_core.model.fit import Doubts, Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.regression import regress_in_order
from lingam_core.timeseries.lag_order import choose_lags, lagged_sample
from lingam_core.timeseries.timeline import SeriesLike, Timeline, as_timeline
from lingam_core.timeseries.unrolled import VarGraph, by_lag


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class VarFit(Displayed):
    """Several series: the order of their present values, and every weight, before pruning."""

    names: tuple[str, ...]
    lags: int
    bic: pd.Series  # by lag order, on the same rows; the least is best
    fit: Fit  # of the lagged and present columns, oldest first; any pruner takes it
    residual_fit: Fit  # of what the past does not predict

    _shown = ("bic",)

    @property
    def order(self) -> list[str]:
        """The series in causal order within one step."""
        return self.residual_fit.order

    @property
    def effects(self) -> FloatArray:
        """The unpruned weights, indexed [lag, effect, cause] from lag 0."""
        return by_lag(self.fit.weights.to_numpy(), len(self.names))

    @property
    def hidden(self) -> BoolArray:
        """The edges of `fit` among lagged columns, which are held fixed and are no finding."""
        present = np.arange(len(self.fit.names)) >= self.lags * len(self.names)
        return ~present[:, None] & ~present

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        return self.fit.caveats

    def prune(self, pruner: str = "pac", alpha: float | None = None) -> VarGraph:
        """Cut instantaneous and lagged effects with any pruner."""
        return self.view(pruners.prune(self.fit, pruner, alpha))

    def view(self, graph: PrunedGraph) -> VarGraph:
        """A graph pruned from `fit`, without the edges among lagged columns."""
        return VarGraph.of(graph, self.names, self.hidden)

    def __repr__(self) -> str:
        return f"<VarFit: {self.lags} lags, order {', '.join(self.order)}>"


def fit_var(
    data: SeriesLike | Timeline,
    max_lags: int = 6,
    *,
    lags: int | None = None,
    method: str = "ica",
    knowledge: Knowledge | None = None,
    seed: int = 0,
    progress: Progress = no_progress,
) -> VarFit:
    """Fit VAR-LiNGAM. A time column is found and sorted by, and no window spans a gap.

    Parameters
    ----------
    max_lags : BIC chooses from 1 to this many. The model is then fitted to every row that the
        chosen order allows, so it does not depend on the maximum.
    lags : fixes the order instead.
    method, knowledge : for the order within one step, as in `fit`.

    >>> from lingam_core.simulate.series import simulate_var
    >>> fit_var(simulate_var(3, lags=2).frame).lags
    2
    """
    timeline = as_timeline(data)
    names = tuple(timeline.frame.columns)
    if len(names) < 2:
        raise InputError(
            f"VAR-LiNGAM needs at least two series, but there is only {names[0]!r}. For one "
            "series, use its windows."
        )
    lags, bic, doubts = choose_lags(timeline.frame, max_lags, lags)
    sample = lagged_sample(timeline.frame, lags)
    within = estimators.fit(
        _residuals(sample, names), method, knowledge=knowledge, seed=seed, progress=progress
    )
    notes = tuple(note for note in timeline.notes if note.code != "no-time")
    if not isinstance(data, Timeline):  # whoever holds a Timeline has its notes already
        doubts = (*doubts, *notes)
    whole = _unrolled_fit(sample, within, (*within.caveats, *doubts))
    return VarFit(names=names, lags=lags, bic=bic, fit=whole, residual_fit=within)


def _residuals(sample: Sample, names: tuple[str, ...]) -> Sample:
    """What the lagged columns leave of the present ones, in the table's units."""
    past, present = slice(-len(names)), slice(-len(names), None)
    weights = np.linalg.solve(sample.correlation[past, past], sample.correlation[past, present])
    left = sample.standardised[:, present] - sample.standardised[:, past] @ weights
    return Sample.of(left * sample.sd[present], names)


def _unrolled_fit(sample: Sample, within: Fit, caveats: tuple[Caveat, ...]) -> Fit:
    """Lagged columns come first and are all joined by required edges, so none is ever tested."""
    n_lagged = sample.n_variables - len(within.names)
    sequence = np.append(np.arange(n_lagged), n_lagged + within.sequence)
    now = dict(zip(within.names, sample.names[n_lagged:], strict=True))

    def present_edges(mask: BoolArray) -> list[tuple[str, str]]:
        return [(now[within.names[j]], now[within.names[i]]) for i, j in np.argwhere(mask)]

    knowledge = Knowledge(
        tiers=[sample.names[:n_lagged], sample.names[n_lagged:]],
        required=[
            *combinations(sample.names[:n_lagged], 2),
            *present_edges(within.constraints.required),
        ],
        forbidden=present_edges(within.constraints.forbidden),
    )
    coefficients, error_sd = regress_in_order(sample.correlation, sequence)
    return replace(
        within,
        sample=sample,
        sequence=sequence,
        coefficients=coefficients,
        error_sd=error_sd,
        unmixing=None,
        knowledge=knowledge,
        constraints=knowledge.constraints(sample.names),
        find_doubts=partial(Doubts, np.pad(within.near_gaussian, (n_lagged, 0)), caveats),
    )
