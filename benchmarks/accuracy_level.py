"""The share of absent edges that the efficient pruner keeps, and the search's time.

`python -m benchmarks.accuracy_level` needs none of the peers.
"""

from time import process_time

import numpy as np
from threadpoolctl import threadpool_limits

import lingam_core as lc
from benchmarks.accuracy_designs import Design

ALPHAS = (0.001, 0.01, 0.05, 0.2)
SEEDS = range(1000, 1150)
LEVEL_DESIGNS = (
    Design("2006", 10, 100, 2),
    Design("2006", 10, 100, 2, "other noise"),
    Design("2011", 10, 100, 2),
    Design("2011", 10, 100, 2, "other noise"),
    Design("2011", 10, 100, 2, "half Gaussian"),
    Design("hubs", 10, 100, 2),
    Design("2006", 10, 1000, 2),
    Design("2011", 10, 1000, 2, "other noise"),
)
TIMED_DESIGNS = tuple(
    Design(generator, 50, 1000, density)
    for generator, density in (("2006", 2), ("2006", 5), ("2011", 2), ("2011", 5), ("hubs", 4))
)


def false_share(design: Design, pruner: str, *, searched: bool) -> list[float]:
    """Among pairs with no edge either way, at each of `ALPHAS`."""
    kept, absent = np.zeros(len(ALPHAS)), 0
    for case in map(design.draw, SEEDS):
        depth = np.linalg.inv(np.eye(design.variables) - case.truth).sum(axis=1)
        true_order = [f"x{column + 1}" for column in depth.round().argsort()]
        fit = lc.fit(case.values, "search", order=None if searched else true_order)
        apart = fit.allowed & ~case.truth & ~case.truth.T
        kept += (lc.pruning_path(fit, pruner, alphas=ALPHAS).kept & apart).sum(axis=(1, 2))
        absent += apart.sum()
    return list(kept / absent)


def main() -> None:
    threadpool_limits(1)
    print(f"| Design | Pruner | Order | {' | '.join(f'α = {alpha}' for alpha in ALPHAS)} |")
    print(f"|---|---|---|{'---:|' * len(ALPHAS)}")
    runs = [(design, "efficient", False) for design in LEVEL_DESIGNS]
    runs += [(LEVEL_DESIGNS[0], "pac", False)]
    runs += [(LEVEL_DESIGNS[at], "efficient", True) for at in (0, 2)]
    for design, pruner, searched in runs:
        cells = " | ".join(f"{s:.4f}" for s in false_share(design, pruner, searched=searched))
        print(f"| {design.label} | {pruner} | {'search' if searched else 'true'} | {cells} |")
    print("\n| Design | Search and efficient, median seconds | Slowest of 5 |\n|---|---:|---:|")
    for design in TIMED_DESIGNS:
        times = []
        for case in map(design.draw, SEEDS[:5]):
            started = process_time()
            lc.prune(lc.fit(case.values, "search"), "efficient")
            times.append(process_time() - started)
        print(f"| {design.label} | {np.median(times):.2f} | {max(times):.2f} |")


if __name__ == "__main__":
    main()
