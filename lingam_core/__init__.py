"""LiNGAM: find a causal graph in a table whose errors are not Gaussian.

>>> import lingam_core as lc
>>> simulation = lc.simulate(5, 2000, generator="2011", noise="laplace", seed=1)
>>> graph = lc.prune(lc.fit(simulation.frame), "pac", alpha=0.01)
>>> lc.score(graph, simulation.graph).shd
0
"""

from lingam_core.analysis.agreement import compare_pruners
from lingam_core.analysis.checks import check
from lingam_core.analysis.effects import effect, total_effects
from lingam_core.analysis.intervals import effect_intervals
from lingam_core.analysis.scores import score
from lingam_core.analysis.stability import bootstrap
from lingam_core.analysis.what_if import what_if
from lingam_core.data import EXAMPLES, prepare, read_graph, read_table
from lingam_core.estimators import ESTIMATORS, fit
from lingam_core.export import Analysis, open_analysis, write_graph, write_report
from lingam_core.figures.plot import plot
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import Caveat, InputError
from lingam_core.model.path import ALPHAS, PruningPath
from lingam_core.model.settings import Settings
from lingam_core.model.table import Table
from lingam_core.pruners import PRUNERS, prune, pruning_path
from lingam_core.simulate import Simulation, simulate, simulate_from
from lingam_core.simulate.series import simulate_ar, simulate_seasonal, simulate_var
from lingam_core.timeseries.arrow import arrow_of_time, arrow_stability
from lingam_core.timeseries.autoregression import fit_ar
from lingam_core.timeseries.confounding import confounding
from lingam_core.timeseries.correlogram import correlogram
from lingam_core.timeseries.diagnosis import diagnose
from lingam_core.timeseries.examples import load_series
from lingam_core.timeseries.reading import read_series
from lingam_core.timeseries.timeline import in_time_order
from lingam_core.timeseries.transform import Transform
from lingam_core.timeseries.var import fit_var
from lingam_core.timeseries.windows import embed, fit_windows

__all__ = [
    "ALPHAS",
    "ESTIMATORS",
    "EXAMPLES",
    "PRUNERS",
    "Analysis",
    "Caveat",
    "Fit",
    "Graph",
    "InputError",
    "Knowledge",
    "PrunedGraph",
    "PruningPath",
    "Settings",
    "Simulation",
    "Table",
    "Transform",
    "arrow_of_time",
    "arrow_stability",
    "bootstrap",
    "check",
    "compare_pruners",
    "confounding",
    "correlogram",
    "diagnose",
    "effect",
    "effect_intervals",
    "embed",
    "fit",
    "fit_ar",
    "fit_var",
    "fit_windows",
    "in_time_order",
    "load_series",
    "open_analysis",
    "plot",
    "prepare",
    "prune",
    "pruning_path",
    "read_graph",
    "read_series",
    "read_table",
    "score",
    "simulate",
    "simulate_ar",
    "simulate_from",
    "simulate_seasonal",
    "simulate_var",
    "total_effects",
    "what_if",
    "write_graph",
    "write_report",
]
