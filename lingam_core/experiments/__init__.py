"""The experiments of the two papers, computed when asked. Each is one file and one line here.

>>> results = run(experiment("hao-figure-1", trials=1), workers=1)
>>> len(results.summary)
42
"""

from dataclasses import replace
from typing import NamedTuple

from lingam_core.experiments import (
    hao_density,
    hao_sizes,
    hao_times,
    shimizu_rates,
    shimizu_weights,
)
from lingam_core.experiments.runner import run, stream
from lingam_core.experiments.study import Results, Study
from lingam_core.experiments.sweeps import sweep
from lingam_core.model.messages import InputError, choose

__all__ = ["EXPERIMENTS", "Results", "Study", "experiment", "run", "stream", "sweep"]


class Experiment(NamedTuple):
    label: str
    full_seconds: int  # roughly, on two cores
    quick: Study  # about 10 s on two cores
    full: Study  # the paper's size where that is known


EXPERIMENTS = {
    "2006-figure-2": Experiment(
        "2006, Figure 2: weights", 3, shimizu_weights.study(5), shimizu_weights.study(5)
    ),
    "2006-table-1": Experiment(
        "2006, Table 1: error rates", 25, shimizu_rates.study(250), shimizu_rates.study(1000)
    ),
    "hao-figure-1": Experiment(
        "Hao, Figure 1: in-degree", 40, hao_density.study(80), hao_density.study(500)
    ),
    "hao-figures-2-3": Experiment(
        "Hao, Figures 2–3: 10 variables",
        60,
        hao_sizes.study(30, variables=10, rows=(200, 500, 1000, 2000)),
        hao_sizes.study(200, variables=10, rows=(100, 200, 500, 1000, 2000, 5000)),
    ),
    "hao-figures-4-5": Experiment(
        "Hao, Figures 4–5: 100 variables",
        180,
        hao_sizes.study(3, variables=100, rows=(600, 1200, 1800)),
        hao_sizes.study(30, variables=100, rows=(500, 1200, 2000, 5000)),
    ),
    "hao-table-1": Experiment(
        "Hao, Table 1: time",
        60,
        hao_times.study(8, variables=(5, 10, 20, 30, 50, 100)),
        hao_times.study(30, variables=(5, 10, 15, 20, 25, 30, 35, 50, 75, 100)),
    ),
}


def experiment(name: str, *, full: bool = False, trials: int | None = None) -> Study:
    """One of `EXPERIMENTS`, at its quick or its full size, or with any number of trials."""
    sizes = choose(EXPERIMENTS, name, kind="experiment")
    study = sizes.full if full else sizes.quick
    if trials is not None and trials < 1:
        raise InputError(f"An experiment cannot have {trials} trials. Choose at least one.")
    return replace(study, trials=trials or study.trials)
