"""The results of experiments, with 95% error bars. Unfinished runs draw what they have."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from lingam_core.experiments import Results
from lingam_core.experiments.shimizu_weights import ROWS, VARIABLES
from lingam_core.figures import theme

MEASURES = {
    "f1": "F1",
    "precision": "Precision",
    "recall": "Recall",
    "shd": "SHD",
    "seconds": "Seconds",
    "rms_error": "RMS error of the weights",
    "true_positive_rate": "True edges found",
    "false_positive_rate": "Absent edges kept",
}
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "hexagon")
WEIGHT_LIMIT, WEIGHT_GRID = 3, 0.06


def experiment_figure(results: Results, measure: str | None = None) -> go.Figure:
    """An experiment's main picture. `measure` chooses among a comparison's scores."""
    if "method" in results.summary:
        return comparison_figure(results, measure or results.study.measures[0])
    return weights_figure(results) if results.study.arrays else rates_figure(results)


def comparison_figure(results: Results, measure: str) -> go.Figure:
    """One line a method. A cross at the foot of a panel marks where a method cannot run."""
    summary, x, split = results.summary, results.study.x, list(results.study.panels)
    panels = dict(list(summary.groupby(split, sort=False))) if split else {(): summary}
    drawn = _grid(split, list(panels)) if split else theme.styled(make_subplots(), height=400)
    places, methods = list(summary[x].unique()), list(summary.method.unique())
    for (number, panel), (at, method) in product(enumerate(panels.values()), enumerate(methods)):
        line, cell = panel[panel.method == method], {"row": number // 2 + 1, "col": number % 2 + 1}
        # Methods stand a little apart, so that their error bars do not hide each other.
        across = line[x].map(places.index).to_numpy(float) + 0.3 * ((at + 0.5) / len(methods) - 0.5)
        trace = _line(across, line, measure, at) | {"name": method, "legendgroup": method}
        drawn.add_scatter(**trace, showlegend=number == 0, **cell)
        for place in across[line.trials == 0]:
            _cross(drawn, place, number, method, trace["line"]["color"])
    drawn.update_xaxes(_ordinal_axis(places)).update_xaxes(title=x, row=2 if split else 1)
    drawn.update_yaxes(title=MEASURES[measure], col=1)
    if measure == "seconds":
        drawn.update_yaxes(type="log", dtick="D2", minorloglabels="complete", exponentformat="none")
    return drawn.update_layout(showlegend=True)


def _grid(split: list[str], keys: list[tuple[Any, ...]]) -> go.Figure:
    """Two by two panels on one scale, each titled by its values of the two `split` columns."""
    titles = [f"{first} {split[0]}, {second} {split[1]}" for first, second in keys]
    spacing = {"vertical_spacing": 0.14, "horizontal_spacing": 0.03}
    drawn = make_subplots(2, 2, shared_yaxes="all", subplot_titles=titles, **spacing)
    legend = {"y": 1, "yref": "container", "yanchor": "top"}
    return theme.styled(drawn, height=620, legend=legend, margin={"t": 70})


def rates_figure(results: Results) -> go.Figure:
    """Our pooled rates beside the published ones."""
    summary, rates = results.summary, results.study.measures
    drawn = make_subplots(1, 2, horizontal_spacing=0.1)
    places = [
        f"{size}<br>{rows:,}" for size, rows in zip(summary.variables, summary.rows, strict=True)
    ]
    across = np.arange(len(places))
    for column, rate in enumerate(rates, start=1):
        shared = {"mode": "markers", "showlegend": column == 1, "row": 1, "col": column}
        ours = _line(across - 0.08, summary, rate, 0)
        drawn.add_scatter(**ours | shared, name="this run", legendgroup="ours")
        marker = {"color": theme.ORANGE, "symbol": "diamond", "size": 10}
        published = {"x": across + 0.08, "y": summary[f"{rate}_published"], "marker": marker}
        drawn.add_scatter(
            **published | shared, name="published", legendgroup="theirs", hovertemplate="%{y:.1%}"
        )
        drawn.update_yaxes(title=MEASURES[rate], tickformat=".0%", col=column)
    return theme.styled(drawn, height=400).update_xaxes(
        _ordinal_axis(places), title="variables, and rows"
    )


def weights_figure(results: Results) -> go.Figure:
    """One panel a size, with the points that would overlap drawn once."""
    drawn = make_subplots(
        len(ROWS),
        len(VARIABLES),
        shared_xaxes=True,
        shared_yaxes=True,
        column_titles=[f"{size} variables" for size in VARIABLES],
        horizontal_spacing=0.015,
        vertical_spacing=0.03,
    )
    ends = [-WEIGHT_LIMIT, WEIGHT_LIMIT]
    diagonal = {"x": ends, "y": ends, "mode": "lines", "line": {"color": theme.GREY, "width": 1}}
    for (row, rows), (column, size) in product(enumerate(ROWS, 1), enumerate(VARIABLES, 1)):
        drawn.add_scatter(**diagonal, hoverinfo="skip", row=row, col=column)
        panel = results.trials[(results.trials.rows == rows) & (results.trials.variables == size)]
        if len(panel):
            drawn.add_scatter(**_cloud(panel), row=row, col=column)
        if column == 1:
            drawn.update_yaxes(title=f"{rows} rows<br>estimated", row=row, col=1)
    theme.styled(drawn, height=520, showlegend=False)
    drawn.update_xaxes(range=ends, dtick=2).update_yaxes(range=ends, dtick=2)
    return drawn.update_xaxes(title="true weight", row=len(ROWS))


def weight_errors_figure(results: Results) -> go.Figure:
    """The scatter of each panel of `weights_figure`, as one number."""
    sizes = enumerate(results.summary.groupby("variables"))
    traces = [
        _line(line.rows.map(ROWS.index) + 0.04 * (at - 2), line, "rms_error", at)
        | {"name": f"{size} variables"}
        for at, (size, line) in sizes
    ]
    return theme.figure(
        traces,
        height=320,
        xaxis=_ordinal_axis(list(ROWS)) | {"title": "rows"},
        yaxis={"title": MEASURES["rms_error"], "rangemode": "nonnegative"},
        showlegend=True,
    )


def _line(across: Any, summary: pd.DataFrame, measure: str, style: int) -> dict[str, Any]:
    colour, margins = theme.SERIES[style % len(theme.SERIES)], summary[f"{measure}_margin"]
    return {
        "x": across,
        "y": summary[measure],
        "error_y": {"array": margins, "thickness": 1.5, "width": 0},
        "customdata": np.column_stack([margins.fillna(0), summary.trials]),
        "hovertemplate": "%{y:.3g} ± %{customdata[0]:.2g}, %{customdata[1]} trials",
        "mode": "lines+markers",
        "line": {"color": colour, "width": 3 if style == 0 else 1.8},
        "marker": {"symbol": SYMBOLS[style % len(SYMBOLS)], "size": 9, "color": colour},
    }


def _cross(drawn: go.Figure, place: float, panel: int, method: str, colour: str) -> None:
    axis = str(panel + 1) if panel else ""
    drawn.add_annotation(
        x=place,
        y=0,
        xref=f"x{axis}",
        yref=f"y{axis} domain",
        yanchor="middle",
        text="<b>✕</b>",
        hovertext=f"{method} cannot run here",
        font={"color": colour, "size": 14},
        showarrow=False,
    )


def _cloud(panel: pd.DataFrame) -> dict[str, Any]:
    points = np.concatenate(list(panel["true"])) + 1j * np.concatenate(list(panel["estimated"]))
    points = points[np.unique((points / WEIGHT_GRID).round(), return_index=True)[1]]
    return {
        "x": points.real.astype(np.float32),
        "y": points.imag.astype(np.float32),
        "mode": "markers",
        "marker": {"color": theme.BLUE, "size": 4, "opacity": 0.7},
        "hovertemplate": "true %{x:.2f}, estimated %{y:.2f}<extra></extra>",
    }


def _ordinal_axis(places: list[Any]) -> dict[str, Any]:
    labels = ["full" if place == np.inf else str(place).removesuffix(".0") for place in places]
    ticks = {"tickvals": list(range(len(places))), "ticktext": labels}
    return ticks | {"range": [-0.4, len(places) - 0.6], "zeroline": False, "showgrid": False}
