"""How often 95% intervals hold the true effect, when the graph comes from the same rows."""

from typing import Any

import numpy as np

import lingam_core as lc
from lingam_core.analysis.resampling import percentile_interval
from lingam_core.stats.arrays import BoolArray

SEEDS = range(1000, 1040)
DESIGNS: list[dict[str, Any]] = [
    {"variables": 5, "rows": 200},
    {"variables": 5, "rows": 2000},
    {"variables": 10, "rows": 1000},
    {"variables": 10, "rows": 1000, "generator": "2011"},
]
COLUMNS = ("Direct effects", "Total effects", "Total effects of 0", "Weights in `bootstrap`")


def covered(options: dict[str, Any], seed: int) -> list[BoolArray]:
    simulation = lc.simulate(**options, seed=seed)
    graph = lc.prune(lc.fit(simulation.frame))
    intervals, stability = lc.effect_intervals(graph), lc.bootstrap(graph)
    direct, total = simulation.graph.matrix, lc.total_effects(simulation.graph).to_numpy()
    cases = [
        (direct, intervals.direct, direct != 0),
        (total, intervals.total, total != 0),
        (total, intervals.total, (total == 0) & ~np.eye(len(total), dtype=bool)),
        (direct, np.array(percentile_interval(stability.weights, 0.95)), direct != 0),
    ]
    return [((low <= true) & (true <= high))[chosen] for true, (low, high), chosen in cases]


def main() -> None:
    print("| Data |", " | ".join(COLUMNS), "|\n" + "|---" * (len(COLUMNS) + 1) + "|")
    for options in DESIGNS:
        results = zip(*(covered(options, seed) for seed in SEEDS), strict=True)
        rates = " | ".join(f"{np.concatenate(hits).mean():.1%}" for hits in results)
        label = ", ".join(f"{name}={value}" for name, value in options.items())
        print(f"| {label} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
