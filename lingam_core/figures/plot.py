"""`plot`: the figure of any result. A figure's module, and plotly with it, loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lingam_core.model.messages import InputError

if TYPE_CHECKING:
    import plotly.graph_objects as go

# A result's type, and the function in this package that draws it.
FIGURES = {
    "Table": "overviews.table_figure",
    "DataFrame": "overviews.frame_figure",
    "Simulation": "overviews.truth_figure",
    "Observations": "overviews.truth_figure",
    "Knowledge": "overviews.own_knowledge_figure",
    "Fit": "overviews.fit_figure",
    "Graph": "dag.graph_figure",
    "PruningPath": "overviews.path_figure",
    "Score": "overviews.score_figure",
    "Agreement": "agreement.agreement_figure",
    "Check": "checks.check_figure",
    "Checks": "checks.checks_figure",
    "Stability": "stability.stability_figure",
    "Effect": "effects.effect_figure",
    "EffectIntervals": "effects.intervals_figure",
    "WhatIf": "effects.what_if_figure",
    "Series": "series.series_figure",
    "Timeline": "series.series_figure",
    "SimulatedSeries": "overviews.simulated_series_figure",
    "Correlogram": "series.correlogram_figure",
    "Autoregression": "overviews.autoregression_figure",
    "Diagnosis": "overviews.diagnosis_figure",
    "ArrowStability": "series_graphs.verdicts_figure",
    "Confounding": "series_graphs.confounding_figure",
    "VarFit": "overviews.var_fit_figure",
    "VarGraph": "series_graphs.var_figure",
    "Results": "experiments.experiment_figure",
}


def plot(result: object, **options: Any) -> "go.Figure":
    """A result's plotly figure. `options` go to its function in `FIGURES`.

    A graph takes `truth=`, to mark right and wrong edges, and `around=`, to show one variable's
    neighbourhood. A bootstrap takes `threshold=`.
    """
    for kind in type(result).__mro__:
        if kind.__name__ in FIGURES and kind.__module__.startswith(("lingam_core", "pandas")):
            module, function = FIGURES[kind.__name__].split(".")
            return getattr(import_module(f"{__package__}.{module}"), function)(result, **options)
    raise InputError(
        f"There is no figure for a {type(result).__name__}. Pass one of the library's results: "
        f"{', '.join(FIGURES)}."
    )
