"""Several graphs of one table, set side by side."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from lingam_core.analysis.scores import aligned, score
from lingam_core.model.graph import Graph, PrunedGraph


def reversed_edges(graph: Graph, other: Graph) -> list[tuple[str, str]]:
    """The (cause, effect) edges of `graph` that `other` has the other way round.

    >>> reversed_edges(Graph.from_edges([("a", "b", 1)]), Graph.from_edges([("b", "a", 1)]))
    [('a', 'b')]
    """
    turned = graph.adjacency & aligned(other, graph.names).T
    return [(graph.names[cause], graph.names[effect]) for cause, effect in np.argwhere(turned.T)]


def edge_table(
    graphs: Mapping[str, PrunedGraph], truth: Graph | None = None, *, cut_too: bool = False
) -> pd.DataFrame:
    """One row an edge, with each graph's decision and evidence under that graph's label."""
    names = next(iter(graphs.values())).names
    true = None if truth is None else aligned(truth, names)
    masks = [graph.fit.allowed if cut_too else graph.adjacency for graph in graphs.values()]
    causes, effects = np.nonzero(np.any(masks if true is None else [*masks, true], axis=0).T)
    table = pd.DataFrame(
        {"cause": [names[j] for j in causes], "effect": [names[i] for i in effects]}
    )
    if true is not None:
        options = [true[effects, causes], true[causes, effects]]
        table["truth"] = np.select(options, ["edge", "the reverse"], "no edge")
    for label, graph in graphs.items():
        kept = graph.adjacency[effects, causes]
        evidence = [graph.why(*edge) for edge in zip(table.cause, table.effect, strict=True)]
        table[f"{label}: kept"] = kept
        table[f"{label}: weight"] = np.where(kept, graph.matrix[effects, causes], np.nan)
        table[f"{label}: test"] = [each.test for each in evidence]
        table[f"{label}: given"] = [", ".join(each.given) for each in evidence]
        table[f"{label}: statistic"] = [each.statistic for each in evidence]
        table[f"{label}: p"] = [each.p_value for each in evidence]
    return table


def estimator_table(graphs: Mapping[str, PrunedGraph], truth: Graph | None = None) -> pd.DataFrame:
    """One row a graph: its size, how it differs from each other one, and its order."""
    rows = [
        {"estimator": label, "edges": graph.n_edges}
        | ({} if truth is None else {"SHD from the truth": score(graph, truth).shd})
        | {f"SHD from {name}": score(graph, other).shd for name, other in graphs.items()}
        | {"causal order": ", ".join(graph.fit.order)}
        for label, graph in graphs.items()
    ]
    return pd.DataFrame(rows)
