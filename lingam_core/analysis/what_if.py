"""Doing against seeing.

Setting a variable moves only what lies downstream of it. Merely seeing it at that value also says
something about its causes, and about their other effects.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.analysis.effects import (
    amount,
    direction_caveats,
    has_weights,
    responses,
    standardised_totals,
    total_effects,
)
from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph, PrunedGraph, column_of
from lingam_core.model.messages import Caveat, InputError, listed
from lingam_core.model.sample import Sample
from lingam_core.model.screening import require_sample


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class WhatIf(Displayed):
    """How the mean of every other variable shifts when one is set to a value, or seen at it."""

    graph: Graph
    variable: str
    value: float
    usual: float  # the variable's mean
    # One row for each other variable: its mean and sd, its shift by `doing` and by `seeing`, and
    # the `truth` of doing if a true graph was given.
    table: pd.DataFrame
    caveats: tuple[Caveat, ...]

    _shown = ("table",)

    @property
    def sentence(self) -> str:
        table = self.table
        moved = table.reindex((table.doing / table.sd).abs().nlargest(3).index).query("doing != 0")
        shifts = listed(f"{row.variable} by {_signed(row.doing)}" for row in moved.itertuples())
        if more := np.count_nonzero(table.doing) - len(moved):
            shifts += f" (and {more} more)"
        text = f"Setting {self.variable} to {amount(self.value)}, from a mean of "
        text += f"{amount(self.usual)}, moves {shifts}."
        gap = ((table.seeing - table.doing) / table.sd).abs()
        if gap.max() > 0.1:
            row = table.loc[gap.idxmax()]
            text += (
                f" Merely seeing that value predicts {_signed(row.seeing)} for {row.variable}, "
                f"where setting it gives {_signed(row.doing)}."
            )
        return text

    def __repr__(self) -> str:
        return f"<WhatIf: {self.sentence}>"


def what_if(
    graph: Graph,
    variable: str,
    value: float,
    *,
    truth: Graph | None = None,
    data: pd.DataFrame | None = None,
) -> WhatIf:
    """Set a variable to a value. What seeing that value predicts is a least-squares line.

    Parameters
    ----------
    truth : a known graph with weights, whose shifts are shown beside these.
    data : the table that gives means and correlations. A fitted graph has its own; for any other
        graph, the default is errors with mean 0 and variance 1.

    >>> fork = Graph.from_edges([("sun", "ice cream", 1), ("sun", "burns", 1)])
    >>> what_if(fork, "ice cream", 2).table[["variable", "doing", "seeing"]].round(9)
      variable  doing  seeing
    0      sun    0.0     1.0
    1    burns    0.0     1.0
    """
    column, totals = column_of(graph.names, variable), responses(graph)
    if not np.isfinite(value):
        raise InputError(f"{variable!r} cannot be set to {value}. Choose a finite number.")
    if sample := _sample_of(graph, data):
        mean, covariance = sample.mean, sample.correlation * np.outer(sample.sd, sample.sd)
    else:
        mean, covariance = np.zeros(len(totals)), totals @ totals.T
    change, name = value - mean[column], graph.names[column]
    table = pd.DataFrame(
        {
            "variable": graph.names,
            "mean": mean,
            "sd": np.sqrt(covariance.diagonal()),
            "doing": totals[:, column] * change + 0.0,
            "seeing": covariance[column] / covariance[column, column] * change + 0.0,
        }
    )
    if truth is not None and has_weights(truth, name):
        table["truth"] = table.variable.map(total_effects(truth)[name]) * change + 0.0
    return WhatIf(
        graph=graph,
        variable=name,
        value=float(value),
        usual=float(mean[column]),
        table=table.drop(index=column).reset_index(drop=True),
        caveats=direction_caveats(graph, column) + _outside_data(sample, column, value),
    )


def most_misleading(graph: PrunedGraph) -> str:
    """Where seeing a value differs most from setting it; if possible, a variable with effects."""
    doing = standardised_totals(graph) + np.eye(len(graph.names))
    gap = np.abs(graph.fit.sample.correlation - doing).sum(axis=0)
    return graph.names[np.argmax(gap * (1 + 2 * graph.adjacency.any(axis=0)))]


def observed_range(sample: Sample, column: int) -> tuple[float, float]:
    """The least and the greatest value of a variable."""
    values = sample.standardised[:, column] * sample.sd[column] + sample.mean[column]
    return float(values.min()), float(values.max())


def _sample_of(graph: Graph, data: pd.DataFrame | None) -> Sample | None:
    if data is None:
        return graph.fit.sample if isinstance(graph, PrunedGraph) else None
    names = list(map(str, data.columns))
    return require_sample(data.iloc[:, [column_of(names, name) for name in graph.names]])


def _outside_data(sample: Sample | None, column: int, value: float) -> tuple[Caveat, ...]:
    if sample is None:
        return ()
    low, high = observed_range(sample, column)
    if abs(value - np.clip(value, low, high)) < 1e-9 * (high - low):
        return ()
    text = (
        f"In the table {sample.names[column]} runs from {amount(low)} to {amount(high)}. Nothing "
        f"shows that the straight lines go on as far as {amount(value)}."
    )
    return (Caveat("extrapolation", text),)


def _signed(shift: float) -> str:
    return f"+{amount(shift)}" if shift > 0 else amount(shift)
