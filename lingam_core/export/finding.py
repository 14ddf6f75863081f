"""A graph together with everything that must travel with it."""

from dataclasses import dataclass, replace

import numpy as np

from lingam_core.analysis.checks import Checks
from lingam_core.analysis.effects import amount
from lingam_core.estimators import ESTIMATORS
from lingam_core.figures.dag import arrows_of
from lingam_core.figures.layout import layout_of
from lingam_core.figures.scene import Scene, scene_of
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.pruners import PRUNERS

MOST_LABELLED = 15  # with more edges than this, written weights hide the graph
SPREAD = 1.3  # moves the nodes apart, so that a short edge has room for its weight


@dataclass(frozen=True)
class Finding:
    graph: Graph
    checks: Checks | None = None
    truth: Graph | None = None  # if given, pictures mark each edge as right or wrong

    @property
    def title(self) -> str:
        """How the graph was found."""
        graph = self.graph
        if not isinstance(graph, PrunedGraph):
            return ""
        level = "" if graph.alpha is None else f" at α = {graph.alpha:g}"
        return (
            f"{ESTIMATORS[graph.fit.method].label}, pruned by {PRUNERS[graph.pruner].label}"
            f"{level}, on {graph.fit.sample.n_rows:,} rows"
            f"{', with prior knowledge' if graph.fit.knowledge else ''}."
        )

    @property
    def caveats(self) -> list[str]:
        """Every reason to doubt the graph, a failed check included."""
        texts = [caveat.text for caveat in self.graph.caveats]
        if self.checks is not None:
            texts += [self.checks.summary] if self.checks.failed else []
            texts += [caveat.text for caveat in self.checks.caveats]
        return list(dict.fromkeys(texts))

    def scene(self, *, annotated: bool = True) -> Scene:
        """The picture, by default with the title and the caveats under it."""
        arrows, weights = arrows_of(self.graph, self.truth), np.nan_to_num(self.graph.matrix)
        layout = layout_of(self.graph)
        if len(arrows) <= MOST_LABELLED:
            width, height = layout.size
            layout = replace(
                layout, centres=layout.centres * SPREAD, size=(width * SPREAD, height * SPREAD)
            )
            arrows = [
                replace(arrow, label=amount(weight))
                if (weight := weights[arrow.effect, arrow.cause])
                else arrow
                for arrow in arrows
            ]
        if not annotated:
            return scene_of(layout, arrows)
        return scene_of(layout, arrows, title=self.title, notes=self.caveats)
