"""A pruner's graphs at every level of the slider."""

from threading import Lock

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.evidence import Judge
from lingam_core.model.fit import Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import InputError, Progress, no_progress
from lingam_core.stats.arrays import BoolArray
from lingam_core.stats.regression import regress_on_parents

# Near-equal steps on a log scale, in numbers that are easy to say.
_DECADE = (1, 1.15, 1.3, 1.5, 1.7, 2, 2.25, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9)
ALPHAS: tuple[float, ...] = tuple(
    alpha
    for power in range(-4, 0)
    for step in _DECADE
    if (alpha := float(f"{step}e{power}")) <= 0.5
)


def nearest_level(alpha: float) -> int:
    """The slider stop nearest to α.

    >>> ALPHAS[nearest_level(0.051)]
    0.05
    """
    return int(np.abs(np.log(np.array(ALPHAS) / alpha)).argmin())


class PruningPath(Displayed):
    """One pruner on one fit. The real algorithm runs at each level, once.

    Sequential pruners give graphs that are not nested in α, so no level is derived from another.
    A path may be read from one thread while another fills it.
    """

    _shown = ("counts",)

    def __init__(
        self,
        fit: Fit,
        pruner: str,
        judge: Judge,
        *,
        has_alpha: bool,
        alphas: tuple[float, ...] = ALPHAS,
    ) -> None:
        self.fit = fit
        self.pruner = pruner
        self.has_alpha = has_alpha
        self.alphas = alphas
        self._judge = judge
        self._graphs: dict[float | None, PrunedGraph] = {}
        self._lock = Lock()

    def at(self, alpha: float, progress: Progress = no_progress) -> PrunedGraph:
        """The pruned graph at any level, on the slider or not."""
        if not 0 < alpha < 1:
            raise InputError(f"α must lie between 0 and 1, but it is {alpha:g}. Try 0.05.")
        if (graph := self.ready(alpha)) is not None:
            return graph
        with self._lock:
            return self.ready(alpha) or self._prune(float(alpha), progress)

    def ready(self, alpha: float) -> PrunedGraph | None:
        """The graph at this level, if it has been computed already."""
        return self._graphs.get(alpha if self.has_alpha else None)

    @property
    def kept(self) -> BoolArray:
        """Which edges survive, indexed [level, effect, cause]."""
        return np.array([self.at(alpha).adjacency for alpha in self.alphas])

    @property
    def counts(self) -> pd.DataFrame:
        """The number of edges kept at each level."""
        return pd.DataFrame({"alpha": self.alphas, "edges": self.kept.sum(axis=(1, 2))})

    def _prune(self, alpha: float, progress: Progress) -> PrunedGraph:
        fit, ruling = self.fit, self._judge(alpha, progress)
        kept = (ruling.kept & fit.allowed) | fit.constraints.required
        standardised = regress_on_parents(fit.sample.correlation, kept)
        graph = PrunedGraph(
            names=fit.names,
            adjacency=kept,
            matrix=fit.sample.in_units(standardised),
            standardised=standardised,
            fit=fit,
            pruner=self.pruner,
            alpha=alpha if self.has_alpha else None,
            ruling=ruling,
        )
        self._graphs[graph.alpha] = graph
        return graph

    def __repr__(self) -> str:
        return f"<PruningPath by {self.pruner}: {len(self.alphas)} levels>"
