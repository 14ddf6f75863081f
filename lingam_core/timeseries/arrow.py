"""The arrow of time: do the edges that LiNGAM finds among a window's steps point forward?

An autoregression adds fresh, independent noise at each step. Played backwards it has the same
correlations, but its residuals are independent of its "past" only if they are Gaussian.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.analysis.stability import bootstrap
from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.messages import Caveat, Progress, no_progress
from lingam_core.stats.arrays import BoolArray
from lingam_core.timeseries.diagnosis import Diagnosis

VERDICTS = {
    "forward": "Every edge points from an earlier step to a later one.",
    "reversed": "Every edge points from a later step to an earlier one.",
    "no edges": "No step is seen to cause another, so there is no direction to find.",
    "inconsistent": "Some edges point forward and some backward.",
}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ArrowStability(Displayed):
    """The verdict on the whole series, and on each block resample of its windows."""

    verdict: str
    verdicts: tuple[str, ...]
    block: int  # successive windows drawn together
    caveats: tuple[Caveat, ...]

    _shown = ("shares",)

    @property
    def shares(self) -> pd.Series:
        """The share of resamples with each of the four verdicts."""
        counts = {verdict: self.verdicts.count(verdict) for verdict in VERDICTS}
        return pd.Series(counts, name="share") / len(self.verdicts)

    def __repr__(self) -> str:
        return f"<ArrowStability: {self.verdict}, in {self.shares[self.verdict]:.0%} of resamples>"


def arrow_of_time(graph: Graph) -> str:
    """A key of `VERDICTS`, for a graph whose columns run from oldest to newest.

    >>> arrow_of_time(Graph.from_edges([("t", "t-1", 0.5)], names=["t-1", "t"]))
    'reversed'
    """
    return _verdict(graph.adjacency)


def arrow_stability(
    graph: PrunedGraph, *, resamples: int = 100, seed: int = 0, progress: Progress = no_progress
) -> ArrowStability:
    """Repeat the analysis on runs of successive windows, drawn with replacement.

    A run is √rows windows long, or two window lengths if that is more, so that nearly all of the
    dependence between windows stays inside the runs.
    """
    n_rows, window = graph.fit.sample.n_rows, len(graph.names)
    block = min(max(round(n_rows**0.5), 2 * window), max(n_rows // 5, 1))
    drawn = bootstrap(graph, resamples=resamples, block=block, seed=seed, progress=progress)
    return ArrowStability(
        verdict=arrow_of_time(graph),
        verdicts=tuple(map(_verdict, drawn.kept)),
        block=block,
        caveats=drawn.caveats[len(graph.caveats) :],
    )


def explain_arrow(verdict: str, diagnosis: Diagnosis, window: int) -> str:
    """Why a verdict can or cannot be believed, from what is known of the series."""
    order = diagnosis.autoregression.order
    if verdict == "no edges":
        return "With no memory inside the window, a series looks the same in both directions."
    if "untested" in (diagnosis.stationarity.code, diagnosis.non_gaussianity.code):
        return f"Do not rely on it. {diagnosis.stationarity.detail}"
    if diagnosis.stationarity.code in ("wandering", "trend"):
        return (
            "Do not rely on it: the series is not stationary. A window's first value then holds "
            "the whole drift, which dwarfs the noise that carries the direction. Try differencing."
        )
    if not diagnosis.non_gaussianity.passed:
        return (
            "Do not rely on it: the innovations look Gaussian, and a Gaussian series looks the "
            "same played backwards. The direction is a toss of a coin."
        )
    if order == 0:
        return "The series has little or no memory, so its edges are weak and may be chance."
    if order > 1:
        confounded = "every column" if order >= window else f"the first {order} columns"
        return (
            f"The series looks like AR({order}), so values before the window are hidden causes "
            f"of {confounded}. LiNGAM's model is then only approximate, and can be misled."
        )
    if verdict == "forward":
        return "A stationary AR(1) series with non-Gaussian noise fits LiNGAM's model exactly."
    return (
        "A linear AR(1) series would come out forward. So this one may be too short, not linear, "
        "or stored with its newest value first."
    )


def _verdict(adjacency: BoolArray) -> str:
    if np.triu(adjacency).any():
        return "inconsistent" if np.tril(adjacency).any() else "reversed"
    return "forward" if adjacency.any() else "no edges"
