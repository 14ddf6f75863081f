"""Checks of LiNGAM's assumptions: what can this table support?

Each check runs many tests and allows for their number, so that on a true model it raises a false
alarm in about 5% of tables.
"""

from lingam_core.analysis.checks.gaussian import check_gaussian
from lingam_core.analysis.checks.order import best_errors, orders_of
from lingam_core.analysis.checks.overall import check_fit
from lingam_core.analysis.checks.pairs import check_independence, check_linearity
from lingam_core.analysis.checks.result import Check, Checks
from lingam_core.analysis.checks.rows import check_rows
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress
from lingam_core.model.sample import Sample

__all__ = ["Check", "Checks", "check"]

FEW_ROWS = 200  # below this, the tests on pairs miss most hidden causes


def check(graph: PrunedGraph, *, progress: Progress = no_progress) -> Checks:
    """Test the assumptions behind a pruned graph, on the table that it came from.

    The codes of the checks are "gaussian", "independence", "linearity", "rows" and "fit".

    >>> import lingam_core as lc
    >>> curved = lc.simulate(4, 1000, nonlinear=True).frame
    >>> check(lc.prune(lc.fit(curved)))["linearity"].status
    'failed'
    """
    if not isinstance(graph, PrunedGraph):
        raise InputError(
            f"The checks need a graph with its data, not a {type(graph).__name__}. Pass the "
            "result of prune(fit(table))."
        )
    progress(0)
    own = orders_of(graph.fit).errors(graph.fit.sequence)
    errors, doubts = best_errors(graph, lambda done: progress(0.1 + 0.7 * done))
    progress(0.8)
    linearity = check_linearity(graph, errors)
    checks = (
        check_gaussian(graph, own),
        check_independence(graph, errors, linearity.tests),
        linearity,
        check_rows(graph.fit),
        check_fit(graph),
    )
    progress(1)
    return Checks(graph=graph, checks=checks, caveats=doubts + _few_rows(graph.fit.sample))


def _few_rows(sample: Sample) -> tuple[Caveat, ...]:
    if sample.n_rows >= FEW_ROWS:
        return ()
    text = f"With only {sample.n_rows} rows the checks miss a lot, so passing them proves little."
    return (Caveat("weak-checks", text),)
