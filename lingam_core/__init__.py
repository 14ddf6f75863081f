"""LiNGAM: find a causal graph in a table whose errors are not Gaussian.

>>> import lingam_core as lc
>>> simulation = lc.simulate(5, 2000, generator="2011", noise="laplace", seed=1)
>>> graph = lc.prune(lc.fit(simulation.frame), "pac", alpha=0.01)
>>> lc.score(graph, simulation.graph).shd
0
"""

from lingam_core.analysis.scores import score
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
    "fit",
    "prune",
    "pruning_path",
    "score",
    "simulate",
    "simulate_from",
]
