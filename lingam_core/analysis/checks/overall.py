"""Does the pruned graph account for the correlations in the table?

A graph says that each variable is unrelated to the earlier ones once its parents are held fixed.
That is one partial correlation for each edge that was cut, and the graph fits if all are near 0.
"""

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.errors import names_in, worst_first
from lingam_core.analysis.checks.result import LEVEL, Check, Picture
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import p_text
from lingam_core.stats.arrays import earlier
from lingam_core.stats.multiple import holm
from lingam_core.stats.tails import normal_p

TOLERATED = 0.05  # every pruner misses some faint edges, and they change little
MOST_POINTS = 1500


def check_fit(graph: PrunedGraph) -> Check:
    tests = _absent_edges(graph)
    found = tests[tests.adjusted < LEVEL]
    if tests.empty:
        verdict = "No edge was cut, and a full graph reproduces any correlations."
        advice = "Nothing can be tested until an edge is cut."
    elif found.empty:
        verdict = (
            "The graph accounts for the correlations. The largest that it leaves unexplained is "
            f"{tests.partial_correlation.abs().max():.2f}, not clearly above {TOLERATED}."
        )
        advice = "Nothing to do. This check says nothing about the direction of edges."
    else:
        verdict, advice = _failure(graph, found)
    return Check(
        code="fit",
        title="Overall fit",
        status="untested" if tests.empty else "passed" if found.empty else "failed",
        verdict=verdict,
        advice=advice,
        problem="a missing edge" if len(found) < 2 else "missing edges",
        variables=names_in(found),
        p_value=float(tests.adjusted.min()),
        tests=tests,
        picture=_picture(graph, found),
    )


def _absent_edges(graph: PrunedGraph) -> pd.DataFrame:
    sample = graph.fit.sample
    correlation, partial = sample.correlation, np.zeros(graph.adjacency.shape)
    for effect, parents in enumerate(graph.adjacency):
        shared = correlation[parents]
        weights = np.linalg.solve(shared[:, parents], shared)
        left = np.maximum(1 - np.vecdot(shared.T, weights.T), 1e-15)
        covariance = correlation[effect] - shared[:, effect] @ weights
        partial[effect] = covariance / np.sqrt(left * left[effect])
    effects, causes = np.nonzero(earlier(graph.fit.sequence) & ~graph.adjacency)
    r = partial[effects, causes].clip(-1 + 1e-12, 1 - 1e-12)
    scale = np.sqrt(np.maximum(sample.n_rows - graph.adjacency.sum(axis=1)[effects] - 3, 1))
    p_values = normal_p(np.maximum(np.arctanh(np.abs(r)) - TOLERATED, 0) * scale)
    names = pd.array(graph.names, dtype="str")
    table = {
        "earlier": names[causes],
        "later": names[effects],
        "partial_correlation": r,
        "p_value": p_values,
        "adjusted": holm(p_values),
    }
    return worst_first(pd.DataFrame(table), by="partial_correlation")


def _failure(graph: PrunedGraph, found: pd.DataFrame) -> tuple[str, str]:
    worst = found.iloc[0]
    verdict = (
        f"{worst.earlier} and {worst.later} have no edge, yet keep a correlation of "
        f"{worst.partial_correlation:.2f} with the causes of {worst.later} held fixed "
        f"({p_text(worst.adjusted)})."
    )
    if len(found) > 1:
        verdict += f" In all, {len(found):,} pairs are more related than the graph allows."
    cell = graph.names.index(worst.later), graph.names.index(worst.earlier)
    if graph.fit.constraints.forbidden[cell]:
        return verdict, (
            f"Your knowledge forbids {worst.earlier} → {worst.later}. If you are sure of that, "
            "something outside the table links the two."
        )
    return verdict, (
        "The pruner probably cut a real edge, which is no fault of the data. Try a larger α, "
        f"another pruner or estimator, or require {worst.earlier} → {worst.later}."
    )


def _picture(graph: PrunedGraph, found: pd.DataFrame) -> Picture:
    correlation, weights = graph.fit.sample.correlation, graph.standardised
    unexplained = np.maximum(1 - np.vecdot(weights, correlation), 1e-15)
    loadings = np.linalg.inv(np.eye(len(weights)) - weights) * np.sqrt(unexplained)
    loadings /= np.linalg.norm(loadings, axis=1, keepdims=True)
    later, first = np.nonzero(earlier(graph.fit.sequence))
    names = pd.array(graph.names, dtype="str")
    points = pd.DataFrame(
        {
            "earlier": names[first],
            "later": names[later],
            "x": (loadings @ loadings.T)[later, first],
            "y": correlation[later, first],
        }
    )
    pairs = pd.MultiIndex.from_frame(points[["earlier", "later"]])
    points["flagged"] = pairs.isin(list(zip(found.earlier, found.later, strict=True)))
    furthest = np.lexsort((-(points.x - points.y).abs(), ~points.flagged))[:MOST_POINTS]
    return Picture(
        "Correlations: the graph's against the table's",
        "Correlation that the graph implies",
        "Correlation in the table",
        "Each dot is a pair of variables. For a graph that fits, all lie close to the line.",
        points.iloc[furthest],
        pd.DataFrame({"x": [-1, 1], "y": [-1, 1]}),
    )
