"""The likelihood search: choose the order whose sparse graph explains the data best.

DirectLiNGAM commits to one variable at a time, and cannot undo an early mistake. This search
starts from its order and scores whole graphs instead. A variable costs n times the entropy of its
residual, plus a price for each parent, so both kinds of evidence count at once: a right
direction leaves less Gaussian residuals, and a right order needs fewer edges.

Rows far from the rest are left out at first, and return unless they look misrecorded. Last, the
strong edges are held fixed while the efficient tests settle the direction of the weak ones.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from lingam_core.estimators.contract import Estimate, Request
from lingam_core.model.messages import Caveat
from lingam_core.model.sample import Sample
from lingam_core.model.trimming import strays_caveat, without_rows
from lingam_core.stats.arrays import BoolArray, IntArray, freeze
from lingam_core.stats.exogeneity import peel_roots
from lingam_core.stats.likelihood import entropy_search, weak_edge_search
from lingam_core.stats.order_search import OrderSearch, Progression, State
from lingam_core.stats.strays import far_rows, spans, stray_rows

ENTROPY_CELLS, FEWEST_ENTROPY_ROWS = 1_000_000, 5000
EFFORT = 200_000  # for shaking, up to 50 variables; in the units of `Stepwise.effort`
LATER_SHARE = 0.3  # of the first pass's patience and effort, for each later one


@dataclass(frozen=True, kw_only=True, eq=False)
class SearchSteps:
    """The course of the search. With a given order there is no search, and `Fit.steps` is None."""

    first: Progression  # from DirectLiNGAM's order, without the far rows
    last: Progression  # once far rows have returned; the same as `first` if none did
    weak: Progression  # with the efficient tests
    far: IntArray  # the rows that lie far from the rest
    strays: IntArray  # those of them that stayed out

    def __post_init__(self) -> None:
        freeze(self)


def estimate(request: Request) -> Estimate:
    if (given := request.given_order) is not None:
        return Estimate(sequence=given, steps=None)
    sample, progress = request.sample, request.progress
    far = far_rows(sample.standardised, partial(progress, 0))
    near = _thinned(sample, far)
    start = peel_roots(near.standardised, request.constraints.after, lambda at: progress(at / 4))
    first = last = _run(entropy_search, near, request, start.tolist(), 1, done=0.3)
    del near  # it may be as large as the table
    strays = stray_rows(sample.standardised, far, np.array(first.end.order))
    if (far & ~strays).any():
        order = first.end.order
        last = _run(entropy_search, _thinned(sample, strays), request, order, LATER_SHARE, done=0.6)
    kept = without_rows(sample, strays)
    weak = _run(weak_edge_search, kept, request, last.end.order, LATER_SHARE, done=0.8)

    steps = SearchSteps(
        first=first, last=last, weak=weak, far=np.flatnonzero(far), strays=np.flatnonzero(strays)
    )
    caveats = strays_caveat(steps.strays, "the search")
    if not last.finished:
        text = (
            "The graph is so dense that the search reached its limit of work while the order was "
            "still improving. Use fewer variables, or give some prior knowledge."
        )
        caveats += (Caveat("no-convergence", text),)
    return Estimate(sequence=np.array(weak.end.order), steps=steps, caveats=caveats)


def seconds(n_rows: int, n_variables: int) -> float:
    return n_variables * (0.003 + 2e-4 * n_variables + n_rows * (2e-7 + 3e-9 * n_variables))


def _run(
    begin: Callable[..., tuple[OrderSearch, State]],
    sample: Sample,
    request: Request,
    order: list[int],
    share: float,
    *,
    done: float,
) -> Progression:
    """One pass of the search, with a `share` of the full patience and effort."""
    columns, size = sample.standardised.T, sample.n_variables
    tick = partial(request.progress, done)
    search, state = begin(columns, sample.correlation, request.constraints, order, tick)
    # With few rows there are more false summits, and each shake is cheaper.
    patience = (5 + size) * float(np.clip(600 / sample.n_rows, 1, 3))
    effort = EFFORT * max(size / 50, 1) ** 2 + columns.size / 2
    # Shaking needs variety, not a choice of seed: one table always gives one order.
    rng = np.random.default_rng(0)
    return search.improve(state, rng, share * patience, share * effort, thorough=share == 1)


def _thinned(sample: Sample, left_out: BoolArray) -> Sample:
    """The other rows, or a random part of them if so many would make the entropies slow."""
    most = max(ENTROPY_CELLS // sample.n_variables, FEWEST_ENTROPY_ROWS)
    if sample.n_rows > most:
        more = left_out | (np.random.default_rng(0).random(sample.n_rows) > most / sample.n_rows)
        if spans(sample.standardised, ~more):
            left_out = more
    return without_rows(sample, left_out)
