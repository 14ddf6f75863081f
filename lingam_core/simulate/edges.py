"""A user's own model, given as a graph or as a table of edges."""

from graphlib import TopologicalSorter

import numpy as np
import pandas as pd

from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError, listed
from lingam_core.simulate.graphs import Model
from lingam_core.stats.arrays import IntArray, reorder

MAX_WEIGHT = 1e6


def graph_of(edges: pd.DataFrame) -> Graph:
    """The graph in a table with columns cause, effect and, if known, weight.

    Blank rows are skipped, and a row with a single name adds a variable with no edges.

    >>> graph_of(pd.DataFrame({"cause": ["a", "c"], "effect": ["b", None]}))
    <Graph: 3 variables, 1 edges>
    """
    if not {"cause", "effect"} <= set(edges.columns):
        raise InputError(
            "A table of edges needs the columns cause and effect, but this one has "
            f"{listed(map(str, edges.columns))}."
        )
    names: dict[str, None] = {}
    weights: dict[tuple[str, str], float] = {}
    rows = edges.reindex(columns=["cause", "effect", "weight"]).itertuples(index=False)
    for row, (*ends, weight) in enumerate(rows, 1):
        cause, effect = ("" if pd.isna(end) else str(end).strip() for end in ends)
        names |= dict.fromkeys(filter(None, (cause, effect)))
        if not (cause and effect):
            continue
        number = _weight(weight, row)
        if not np.array_equal(weights.setdefault((cause, effect), number), number, equal_nan=True):
            raise InputError(
                f"Row {row} gives {cause} → {effect} a second weight, {number:g}. Keep one row."
            )
    return Graph.from_edges(((*edge, weight) for edge, weight in weights.items()), list(names))


def model_of(graph: Graph) -> tuple[Model, IntArray]:
    """The graph as a model with errors of sd 1, and the causal order that the model is in."""
    usable = (graph.matrix != 0) & (np.abs(graph.matrix) <= MAX_WEIGHT)
    for effect, cause in np.argwhere(graph.adjacency & ~usable)[:1]:
        weight = graph.matrix[effect, cause]
        raise InputError(
            f"Each edge needs a weight other than 0 and within ±{MAX_WEIGHT:,.0f}, but "
            f"{graph.names[cause]} → {graph.names[effect]} has "
            f"{'none' if np.isnan(weight) else f'{weight:g}'}. Give it one, or remove the edge."
        )
    parents = {effect: np.flatnonzero(row).tolist() for effect, row in enumerate(graph.adjacency)}
    order = np.array(list(TopologicalSorter(parents).static_order()))
    weights = reorder(np.where(graph.adjacency, graph.matrix, 0.0), order)
    return Model(weights, np.ones(len(order)), np.zeros(len(order))), order


def _weight(value: object, row: int) -> float:
    try:
        return np.nan if pd.isna(value) else float(str(value))
    except ValueError:
        raise InputError(
            f"A weight must be a number, but row {row} holds {value!r}. Write one such as 0.8."
        ) from None
