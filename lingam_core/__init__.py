"""LiNGAM: find a causal graph in a table whose errors are not Gaussian.

>>> import lingam_core as lc
>>> simulation = lc.simulate(5, 2000, generator="2011", noise="laplace", seed=1)
>>> graph = lc.prune(lc.fit(simulation.frame), "pac", alpha=0.01)
>>> lc.score(graph, simulation.graph).shd
0
"""

from lingam_core.analysis.checks import check
from lingam_core.analysis.effects import effect, total_effects
from lingam_core.analysis.intervals import effect_intervals
from lingam_core.analysis.scores import score
from lingam_core.analysis.stability import bootstrap
from lingam_core.analysis.what_if import what_if
from lingam_core.data import read_table
from lingam_core.estimators import ESTIMATORS, fit
from lingam_core.model.fit import Fit
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import Caveat, InputError
from lingam_core.model.path import ALPHAS, PruningPath
from lingam_core.pruners import PRUNERS, prune, pruning_path
from lingam_core.simulate import Simulation, simulate, simulate_from

__all__ = [
    "ALPHAS",
    "ESTIMATORS",
    "PRUNERS",
    "Caveat",
    "Fit",
    "Graph",
    "InputError",
    "Knowledge",
    "PrunedGraph",
    "PruningPath",
    "Simulation",
    "bootstrap",
    "check",
    "effect",
    "effect_intervals",
    "fit",
    "prune",
    "pruning_path",
    "read_table",
    "score",
    "simulate",
    "simulate_from",
    "total_effects",
    "what_if",
]
