"""Pruners choose edges. A new one is one file and one line in `PRUNERS`."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from lingam_core.model.fit import Fit
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Progress, choose, no_progress
from lingam_core.model.path import ALPHAS, PruningPath
from lingam_core.pruners import (
    adaptive_lasso,
    efficient,
    modelfit,
    olsboot,
    pac,
    pc,
    resampling,
    wald,
)
from lingam_core.pruners.contract import Pruner
from lingam_core.pruners.overlap import allow_for_overlap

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
    "pac-one-step": Pruner(
        "PaCOneStep",
        partial(pac.Pac, second_step=False),
        "PaC without its second test, so it keeps more edges.",
    ),
    "wald": Pruner(
        "Wald",
        wald.Wald,
        "Keeps each weight that is clearly larger than its standard error.",
        seconds=wald.seconds,
        shares_levels=True,
    ),
    "wald-bonferroni": Pruner(
        "Wald, Bonferroni",
        partial(wald.Wald, correction="Bonferroni"),
        "Wald tests that share α between them: α is the chance of any false edge at all.",
        seconds=wald.seconds,
        familywise=True,
        shares_levels=True,
    ),
    "wald-hochberg": Pruner(
        "Wald, Hochberg",
        partial(wald.Wald, correction="Hochberg"),
        "Like Bonferroni, but less strict when many edges are clearly real.",
        seconds=wald.seconds,
        familywise=True,
        shares_levels=True,
    ),
    "resampling": Pruner(
        "Resampling",
        resampling.Resampling,
        "Keeps each weight that stays much the same in ten blocks of rows.",
        default_alpha=lambda fit: resampling.PUBLISHED_ALPHA,
        shares_levels=True,
    ),
    "olsboot": Pruner(
        "OLSBOOT",
        olsboot.Olsboot,
        "Keeps each weight that holds its sign when the rows are resampled.",
        seconds=olsboot.seconds,
        shares_levels=True,
    ),
    "adaptive-lasso": Pruner(
        "Adaptive lasso",
        adaptive_lasso.AdaptiveLasso,
        "Shrinks weak weights to exactly zero. It has no α: BIC sets its penalty.",
        has_alpha=False,
        seconds=adaptive_lasso.seconds,
        shares_levels=True,
    ),
    "pc": Pruner(
        "PC",
        pc.Pc,
        "Cuts an edge if any set of up to three neighbours separates its ends, so it over-prunes.",
        seconds=pc.seconds,
    ),
    "efficient": Pruner(
        "Efficient",
        efficient.Efficient,
        "Uses the shape of each error, and so finds weaker edges than least squares can.",
        default_alpha=efficient.default_alpha,
        seconds=efficient.seconds,
        shares_levels=True,
    ),
}


def open_path(
    fit: Fit, pruner: str, *, alphas: Sequence[float] = ALPHAS, **options: Any
) -> PruningPath:
    """A path with no level computed yet. Raises InputError if the pruner cannot work here."""
    entry = choose(PRUNERS, pruner, kind="pruner")
    judge = allow_for_overlap(
        fit, entry.judge(fit, **options), has_alpha=entry.has_alpha, familywise=entry.familywise
    )
    return PruningPath(fit, pruner, judge, has_alpha=entry.has_alpha, alphas=tuple(alphas))


def prune(fit: Fit, pruner: str = "pac", alpha: float | None = None, **options: Any) -> PrunedGraph:
    """Cut a fit's edges at level α, or at the pruner's own default.

    The weights are least-squares refits on the kept parents, so pruners differ in edges alone.
    `options` go to the pruner: `resamples=` for OLSBOOT, `published=True` for Wald's variance.
    """
    path = open_path(fit, pruner, **options)
    return path.at(PRUNERS[pruner].default_alpha(fit) if alpha is None else alpha)


def pruning_path(
    fit: Fit,
    pruner: str = "pac",
    *,
    alphas: Sequence[float] = ALPHAS,
    progress: Progress = no_progress,
    **options: Any,
) -> PruningPath:
    """Prune at every level of the slider. `path.at(a)` equals `prune(fit, pruner, a)`."""
    path = open_path(fit, pruner, alphas=alphas, **options)
    # Where levels share their work, the first one is nearly the whole job.
    first = 0.9 if PRUNERS[pruner].shares_levels else 1 / max(len(alphas), 1)
    marks = [0.0, *np.linspace(first, 1, len(alphas)).tolist()]
    for alpha, (start, end) in zip(alphas, pairwise(marks), strict=True):
        path.at(alpha, portion(progress, start, end))
        progress(end)
    return path


def portion(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a part of a job, which runs from `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)
