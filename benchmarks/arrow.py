"""How often the arrow of time comes out forward, and how long the time-series tools take."""

from collections.abc import Callable
from itertools import product
from time import process_time

import numpy as np

import lingam_core as lc

TRIALS, POINTS, FIRST_SEED = 100, 3000, 1000
NOISES = ("uniform", "laplace", "exponential", "student-t", "2006", "2011", "gaussian")


def forward(method: str, window: int, noise: str, *, walk: bool = False) -> int:
    """Of `TRIALS` AR(1) series with coefficients from ±[0.2, 0.95], how many come out forward."""
    count = 0
    for seed in range(FIRST_SEED, FIRST_SEED + TRIALS):
        rng = np.random.default_rng([seed, 1])
        weight = 1.0 if walk else rng.uniform(0.2, 0.95) * rng.choice([-1, 1])
        series = lc.simulate_ar([weight], POINTS, noise=noise, seed=seed).series
        graph = lc.prune(lc.fit_windows(series, window, method=method), "pac")
        count += lc.arrow_of_time(graph) == "forward"
    return count


def seconds(work: Callable[[], object]) -> str:
    start = process_time()
    work()
    return f"{process_time() - start:.2f} s"


def both_paths(series: object, window: int) -> None:
    fit = lc.fit_windows(series, window)
    for pruner in ("modelfit", "pac"):
        lc.pruning_path(fit, pruner)


def main() -> None:
    settings = list(product(lc.ESTIMATORS, (3, 7)))
    print("| Noise |", " | ".join(f"{method}, window {window}" for method, window in settings), "|")
    print("|---" * (len(settings) + 1) + "|")
    for noise, walk in [*product(NOISES, [False]), ("laplace", True)]:
        counts = [str(forward(*setting, noise, walk=walk)) for setting in settings]
        print(f"| {'random walk, ' * walk}{noise} |", " | ".join(counts), "|")
    long = lc.simulate_ar([0.7], 1_000_000).series
    gappy, walk = long.mask(long.index % 17 == 0), lc.simulate_ar([1.0], 3333).series
    print("\n| Work | CPU time |\n|---|---|")
    print("| Correlogram of a million points |", seconds(lambda: lc.correlogram(long)), "|")
    print("| The same, with gaps |", seconds(lambda: lc.correlogram(gappy)), "|")
    print(
        "| Window 7 on 3,333 points: fit and both paths |",
        seconds(lambda: both_paths(walk, 7)),
        "|",
    )


if __name__ == "__main__":
    main()
