"""The time of each pruner's whole path, and of the checks."""

from functools import partial

from threadpoolctl import threadpool_limits

import lingam_core as lc
from benchmarks.speed import SEEDS, SIZES, timed


def main() -> None:
    threadpool_limits(1)
    fits = [lc.fit(lc.simulate(*size, seed=SEEDS[0]).frame) for size in SIZES]
    jobs = {
        f"`{pruner}`, every α": partial(lc.pruning_path, pruner=pruner)
        for pruner in lc.PRUNERS
        if pruner != "modelfit"  # which has a table of its own
    }
    print(f"| | {' | '.join(f'{p} × {n:,}' for p, n in SIZES)} |\n|---|---|---|---|---|")
    for label, job in jobs.items():
        print(f"| {label} | {' | '.join(f'{timed(partial(job, fit)):.2g} s' for fit in fits)} |")
    # A fit remembers its checks, so these are timed on their one and only run.
    graphs = [lc.prune(fit) for fit in fits]
    times = (timed(partial(lc.check, graph), seconds=1e-9) for graph in graphs)
    print(f"| `check` | {' | '.join(f'{seconds:.2g} s' for seconds in times)} |")


if __name__ == "__main__":
    main()
