"""False alarms and power of the checks, on graphs estimated with the defaults (ICA and PaC)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import lingam_core as lc
from lingam_core.simulate import Simulation

SEEDS = range(1000, 1200)
CODES = ("gaussian", "independence", "linearity", "rows", "fit")
TRUE_MODELS: list[dict[str, Any]] = [
    {"variables": 2, "rows": 1000},
    {"variables": 5, "rows": 1000},
    {"variables": 10, "rows": 1000},
    {"variables": 10, "rows": 1000, "generator": "2011"},
    {"variables": 10, "rows": 1000, "generator": "hubs"},
    {"variables": 10, "rows": 1000, "noise": "student-t"},
    {"variables": 10, "rows": 1000, "noise": "exponential"},
    {"variables": 5, "rows": 10_000},
    {"variables": 20, "rows": 1000},
    {"variables": 10, "rows": 200},
    {"variables": 30, "rows": 100},
]
BROKEN_MODELS: list[dict[str, Any]] = [
    {"variables": 2, "noise": "gaussian"},
    {"variables": 10, "noise": "gaussian"},
    {"hidden_cause": True},
    {"hidden_cause": True, "rows": 5000},
    {"nonlinear": True},
    {"outliers": True},
]


def alarms(simulation: Simulation, frame: pd.DataFrame) -> list[bool]:
    graph = lc.prune(lc.fit(frame))
    checks = lc.check(graph)
    is_whole = lc.score(graph, simulation.graph).recall == 1
    failed = [not checks[code].passed for code in CODES]
    return [*failed, failed[-1] and is_whole, checks.order_is_doubtful]


def carried_over(frame: pd.DataFrame) -> pd.DataFrame:
    """Each row keeps 0.2 of the one before it."""
    return frame.ewm(alpha=0.8).mean()


def cases() -> Iterator[tuple[str, list[list[bool]]]]:
    for options in TRUE_MODELS + BROKEN_MODELS:
        simulations = (lc.simulate(**options, seed=seed) for seed in SEEDS)
        label = ", ".join(f"{name}={value}" for name, value in options.items())
        yield label, [alarms(simulation, simulation.frame) for simulation in simulations]
    simulations = (lc.simulate(seed=seed) for seed in SEEDS)
    yield "sorted by x1", [alarms(s, s.frame.sort_values("x1")) for s in simulations]
    simulations = (lc.simulate(seed=seed) for seed in SEEDS)
    yield "rows with autocorrelation 0.2", [alarms(s, carried_over(s.frame)) for s in simulations]


def main() -> None:
    columns = ["Data", *CODES, "fit, with no true edge missing", "better order"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for label, results in cases():
        rates = " | ".join(f"{rate:.1%}" for rate in np.mean(results, axis=0))
        print(f"| {label} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
