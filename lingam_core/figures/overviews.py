"""The figures that `plot` gives for results that have no page of their own."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lingam_core.analysis.scores import Score
from lingam_core.data.examples import Observations
from lingam_core.figures import theme
from lingam_core.figures.dag import graph_figure
from lingam_core.figures.knowledge import knowledge_figure
from lingam_core.figures.matrix import matrix_figure
from lingam_core.figures.paths import edge_counts
from lingam_core.figures.series import series_figure
from lingam_core.figures.series_graphs import var_figure
from lingam_core.figures.table import histograms
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import InputError
from lingam_core.model.path import PruningPath
from lingam_core.model.table import Table
from lingam_core.simulate import Simulation
from lingam_core.simulate.series import SimulatedSeries
from lingam_core.stats.arrays import reorder
from lingam_core.timeseries.autoregression import Autoregression
from lingam_core.timeseries.diagnosis import Diagnosis
from lingam_core.timeseries.var import VarFit

_AXES: dict[str, Any] = {"row_title": "effect", "column_title": "cause"}


def table_figure(table: Table) -> go.Figure:
    return frame_figure(table.frame)


def frame_figure(frame: pd.DataFrame) -> go.Figure:
    """A heat map of a matrix such as `total_effects`, or histograms of the complete rows."""
    numbers = frame.select_dtypes("number").dropna(axis=1, how="all")
    names = list(map(str, numbers.columns))
    if names and numbers.index.equals(numbers.columns):
        return matrix_figure(numbers.to_numpy(dtype=float), names, names, **_AXES)
    if (complete := numbers[np.isfinite(numbers).all(axis=1)]).empty:
        raise InputError("The table has no complete row of numbers to draw. Choose fewer columns.")
    return histograms(complete)


def truth_figure(data: Simulation | Observations, **options: Any) -> go.Figure:
    return graph_figure(data.graph, **options)


def own_knowledge_figure(knowledge: Knowledge) -> go.Figure:
    if not knowledge:
        raise InputError("This knowledge names no variable, so there is nothing to draw.")
    return knowledge_figure(knowledge, knowledge.names)


def fit_figure(fit: Fit) -> go.Figure:
    """The standardised weights before pruning, in causal order."""
    weights = reorder(fit.coefficients * fit.allowed, fit.sequence)
    return matrix_figure(weights, fit.order, fit.order, limit=1, **_AXES)


def path_figure(path: PruningPath, *, truth: Graph | None = None) -> go.Figure:
    """How many edges are kept at each α."""
    return edge_counts([path], truth=truth)


def score_figure(score: Score) -> go.Figure:
    counts = asdict(score)
    bars = {"type": "bar", "x": list(counts), "y": list(counts.values()), "texttemplate": "%{y}"}
    marker = {"color": [theme.MARKS[mark] for mark in counts]}
    return theme.figure([bars | {"marker": marker}], height=300, yaxis={"title": "edges"})


def simulated_series_figure(simulated: SimulatedSeries, **options: Any) -> go.Figure:
    return series_figure(simulated.frame, **options)


def autoregression_figure(model: Autoregression) -> go.Figure:
    bars = {"type": "bar", "x": np.arange(1, model.order + 1), "y": model.coefficients}
    return theme.figure(
        [bars], height=300, xaxis={"title": "lag", "dtick": 1}, yaxis={"title": "coefficient"}
    )


def diagnosis_figure(diagnosis: Diagnosis) -> go.Figure:
    """The histogram of the innovations, whose shape decides whether LiNGAM can work."""
    return frame_figure(pd.DataFrame({"innovations": diagnosis.autoregression.innovations}))


def var_fit_figure(fitted: VarFit, **options: Any) -> go.Figure:
    """The graph by the default pruner, since the unpruned one has every edge."""
    return var_figure(fitted.prune(), **options)
