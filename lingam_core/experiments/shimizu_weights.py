"""Shimizu et al. (2006), Figure 2: ICA-LiNGAM's unpruned weights against the true ones."""

from functools import partial
from math import inf

import numpy as np

from lingam_core.estimators import fit
from lingam_core.experiments.intervals import means
from lingam_core.experiments.study import Row, Study
from lingam_core.simulate import Simulation, simulate

VARIABLES, ROWS = (3, 5, 10, 20, 100), (200, 1000, 5000)


def study(trials: int) -> Study:
    return Study(
        title="2006, Figure 2: estimated against true weights",
        design=(
            "ICA-LiNGAM by the published steps, with no pruning. Half the graphs are full, and the "
            "rest have 1 to 3 parents a variable. Points on the diagonal are exact."
        ),
        points=tuple(partial(_trial, size, rows) for size in VARIABLES for rows in ROWS),
        trials=trials,
        summarise=partial(means, by=("variables", "rows"), measures=("rms_error",)),
        x="rows",
        measures=("rms_error",),
        arrays=("true", "estimated"),
    )


def full_or_sparse(
    variables: int, rows: int, most_parents: int, seed: int
) -> tuple[Row, Simulation]:
    """A table as the paper drew them, and the arguments that give it."""
    rng = np.random.default_rng([seed, 1])
    density = inf if rng.random() < 0.5 else int(rng.integers(1, most_parents + 1))
    design = {"variables": variables, "rows": rows, "density": density}
    return design, simulate(variables, rows, density=density, seed=seed)


def _trial(variables: int, rows: int, seed: int) -> list[Row]:
    design, simulation = full_or_sparse(variables, rows, 3, seed)
    fitted, truth = fit(simulation.frame, unit_free=False), simulation.graph
    shown = fitted.allowed | truth.adjacency  # the rest are zero in both
    true, estimated = truth.matrix[shown], fitted.weights.to_numpy()[shown]
    error = float(np.sqrt(np.mean((estimated - true) ** 2)))
    return [design | {"rms_error": error, "true": true, "estimated": estimated}]
