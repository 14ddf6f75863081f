"""The likelihood search: choose the order whose sparse graph explains the data best.

DirectLiNGAM commits to one variable at a time, and cannot undo an early mistake. This search
starts from its order and scores whole graphs instead. A variable costs n times the entropy of its
residual, plus a price for each parent, so both kinds of evidence count at once: a right
direction leaves less Gaussian residuals, and a right order needs fewer edges.

Rows far from the rest are left out at first, and return unless they look misrecorded. Last, the
strong edges are held fixed while the efficient tests settle the direction of the weak ones.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lingam_core.estimators.contract import Estimate, Request
from lingam_core.model.sample import Sample
from lingam_core.model.trimming import strays_caveat, without_rows
from lingam_core.stats.arrays import BoolArray, IntArray, freeze
from lingam_core.stats.exogeneity import peel_roots
from lingam_core.stats.likelihood import entropy_search, weak_edge_search
from lingam_core.stats.order_search import Progression
from lingam_core.stats.strays import far_rows, spans, stray_rows

ENTROPY_CELLS, FEWEST_ENTROPY_ROWS = 1_000_000, 5000
PATIENCE, EFFORT, P2, P3 = 1, 1, 0.3, 0.3


@dataclass(frozen=True, kw_only=True, eq=False)
class SearchSteps:
    """What the search did. With a given order it does nothing, and there is no `trail`."""

    start: IntArray  # DirectLiNGAM's order
    left_out: BoolArray  # the rows that the first pass did not use
    trail: Progression | None  # the first pass
    far: IntArray  # rows far from the rest
    strays: IntArray  # those of them that stayed out
    before_weak: BoolArray | None  # the graph by least squares, before the weak edges' turn
    adjacency: BoolArray | None  # and after it

    def __post_init__(self) -> None:
        freeze(self)


def estimate(request: Request) -> Estimate:
    sample, known = request.sample, request.constraints
    if (given := request.given_order) is not None:
        return Estimate(sequence=given, steps=None)
    # Shaking needs variety, not a choice of seed: one table always gives one order.
    rng, report = np.random.default_rng(0), request.progress
    patience, effort = (
        PATIENCE * (5 + sample.n_variables),
        EFFORT * _effort(*sample.standardised.shape),
    )

    far = far_rows(sample.standardised)
    left_out = _thinned(sample, far)
    some = without_rows(sample, left_out)
    start = peel_roots(some.standardised, known.after, lambda done: report(0.25 * done))
    search = entropy_search(some.standardised.T, some.correlation, known, partial(report, 0.25))
    trail = search.improve(search.start(start.tolist()), rng, patience, effort)
    state = trail.end

    strays = stray_rows(sample.standardised, far, np.array(state.order))
    if (far & ~strays).any():
        some = without_rows(sample, _thinned(sample, strays))
        search = entropy_search(some.standardised.T, some.correlation, known, partial(report, 0.6))
        state = search.improve(
            search.start(state.order, state.bits), rng, P2 * patience, P2 * effort
        ).end

    kept = without_rows(sample, strays)
    search, weak = weak_edge_search(
        kept.standardised.T, kept.correlation, known, state.order, partial(report, 0.75)
    )
    weak = search.improve(weak, rng, P3 * patience, P3 * effort).end
    steps = SearchSteps(
        start=start,
        left_out=left_out,
        trail=trail,
        far=np.flatnonzero(far),
        strays=np.flatnonzero(strays),
        before_weak=state.adjacency,
        adjacency=weak.adjacency,
    )
    caveats = strays_caveat(steps.strays, "the search")
    return Estimate(sequence=np.array(weak.order), steps=steps, caveats=caveats)


def seconds(n_rows: int, n_variables: int) -> float:
    return 0.02 * n_variables + 5e-7 * n_rows * n_variables


def _effort(n_rows: int, n_variables: int) -> float:
    return 200_000 * max(n_variables / 50, 1) ** 2 + n_rows * n_variables / 10


def _thinned(sample: Sample, left_out: BoolArray) -> BoolArray:
    """Leave out more rows, at random, if the table is so tall that entropies would be slow."""
    most = max(ENTROPY_CELLS // sample.n_variables, FEWEST_ENTROPY_ROWS)
    if sample.n_rows <= most:
        return left_out
    thinned = left_out | (np.random.default_rng(0).random(sample.n_rows) > most / sample.n_rows)
    return thinned if spans(sample.standardised, ~thinned) else left_out
