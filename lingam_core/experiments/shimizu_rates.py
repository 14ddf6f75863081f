"""Shimizu et al. (2006), Table 1: how many true and false edges MODELFIT keeps."""

from functools import partial

import pandas as pd

from lingam_core.analysis.scores import score
from lingam_core.estimators import fit
from lingam_core.experiments.intervals import pooled_rate
from lingam_core.experiments.shimizu_weights import full_or_sparse
from lingam_core.experiments.study import Row, Study
from lingam_core.pruners import prune

# (variables, rows): the paper's TP / (TP + FN) and FP / (TN + FP).
PUBLISHED = {
    (5, 1000): (0.905, 0.123),
    (5, 5000): (0.956, 0.102),
    (5, 10_000): (0.971, 0.074),
    (10, 1000): (0.806, 0.220),
    (10, 5000): (0.916, 0.108),
    (10, 10_000): (0.941, 0.096),
}
RATES = {"true_positive_rate": ("tp", "fn"), "false_positive_rate": ("fp", "tn")}


def study(trials: int) -> Study:
    return Study(
        title="2006, Table 1: true and false edges after MODELFIT",
        design=(
            "ICA-LiNGAM by the published steps, then MODELFIT at α = 0.05. Half the graphs are "
            "full, and the rest have 1 to 5 parents a variable. Counts are pooled over trials, and "
            "a reversed edge is both a missed and a false one."
        ),
        points=tuple(partial(_trial, *size) for size in PUBLISHED),
        trials=trials,
        summarise=_summarise,
        x="rows",
        measures=tuple(RATES),
        panels=("variables",),
    )


def _trial(variables: int, rows: int, seed: int) -> list[Row]:
    design, simulation = full_or_sparse(variables, rows, 5, seed)
    graph = prune(fit(simulation.frame, unit_free=False), "modelfit", 0.05)
    edges = score(graph, simulation.graph)
    counts = {
        "tp": edges.right,
        "fn": edges.missed + edges.reversed,
        "fp": edges.false + edges.reversed,
    }
    # The paper's definition. It can be negative in one trial, and clipping would bias the pool.
    return [design | counts | {"tn": variables * (variables - 1) // 2 - sum(counts.values())}]


def _summarise(trials: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for size, group in trials.groupby(["variables", "rows"]):
        row = {"variables": size[0], "rows": size[1], "trials": len(group)}
        for (rate, (hit, miss)), published in zip(RATES.items(), PUBLISHED[size], strict=True):
            row[rate], row[f"{rate}_margin"] = pooled_rate(group[hit], group[hit] + group[miss])
            row[f"{rate}_published"] = published
        rows.append(row)
    return pd.DataFrame(rows)
