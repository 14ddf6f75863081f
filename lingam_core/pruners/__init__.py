"""Pruners choose edges. A new one is one file and one line in `PRUNERS`."""

from collections.abc import Sequence

from lingam_core.model.fit import Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Progress, choose, no_progress
from lingam_core.model.path import ALPHAS, PruningPath
from lingam_core.pruners import modelfit, pac
from lingam_core.pruners.contract import Pruner

PRUNERS = {
    "modelfit": Pruner(
        "MODELFIT",
        modelfit.Modelfit,
        "Cuts the weakest edges one at a time, as long as the whole model still fits.",
        seconds=modelfit.seconds,
    ),
    "pac": Pruner(
        "PaC",
        pac.Pac,
        "Keeps an edge only if it passes two tests of conditional independence.",
    ),
}


def open_path(fit: Fit, pruner: str, *, alphas: Sequence[float] = ALPHAS) -> PruningPath:
    """A path with no level computed yet. Raises InputError if the pruner cannot work here."""
    entry = choose(PRUNERS, pruner, kind="pruner")
    judge = entry.judge(fit)
    return PruningPath(fit, pruner, judge, has_alpha=entry.has_alpha, alphas=tuple(alphas))


def prune(fit: Fit, pruner: str = "pac", alpha: float | None = None) -> PrunedGraph:
    """Cut a fit's edges at level α, or at the pruner's own default.

    The weights are least-squares refits on the kept parents, so pruners differ in edges alone.
    """
    path = open_path(fit, pruner)
    return path.at(PRUNERS[pruner].default_alpha(fit) if alpha is None else alpha)


def pruning_path(
    fit: Fit,
    pruner: str = "pac",
    *,
    alphas: Sequence[float] = ALPHAS,
    progress: Progress = no_progress,
) -> PruningPath:
    """Prune at every level of the slider. `path.at(a)` equals `prune(fit, pruner, a)`."""
    path = open_path(fit, pruner, alphas=alphas)
    for done, alpha in enumerate(path.alphas, start=1):
        path.at(alpha)
        progress(done / len(path.alphas))
    return path
