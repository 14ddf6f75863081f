"""Each pruner's time, and the adaptive lasso beside the peers: python -m benchmarks.pruners

Run it in the peers' environment.
"""

from collections.abc import Callable
from functools import partial
from time import process_time
from typing import TypeVar

import numpy as np

import lingam_core as lc
from benchmarks.peers import PEERS
from lingam_core.analysis.scores import score_adjacency
from lingam_core.stats.arrays import BoolArray, FloatArray

T = TypeVar("T")
SIZES = {(10, 1000): 40, (50, 2000): 6, (100, 5000): 3, (20, 100_000): 3}  # and how many tables


def timed(call: Callable[[], T]) -> tuple[T, float]:
    start = process_time()
    return call(), process_time() - start


def ours(values: FloatArray) -> BoolArray:
    return lc.prune(lc.fit(values), "adaptive-lasso").adjacency


def theirs(peer: str, values: FloatArray) -> BoolArray:
    return PEERS[peer](values).adjacency


def beside_the_peers() -> None:
    methods: list[Callable[[FloatArray], BoolArray]] = [
        ours,
        partial(theirs, "lingam ICA"),
        partial(theirs, "andrey ICA"),
    ]
    for method in methods:
        method(lc.simulate(30, 200).frame.to_numpy())  # loads the libraries
    print("| size | ours | `lingam` | `andrey-core` | speed-up |\n|---|---|---|---|---|")
    for (variables, rows), count in SIZES.items():
        results = np.zeros((len(methods), 2))
        for seed in range(count):
            simulation = lc.simulate(variables, rows, seed=seed)
            for row, method in zip(results, methods, strict=True):
                kept, seconds = timed(partial(method, simulation.frame.to_numpy()))
                row += (
                    seconds / count,
                    score_adjacency(kept, simulation.graph.adjacency).shd / count,
                )
        cells = " | ".join(f"{seconds:.3g} s, SHD {shd:.1f}" for seconds, shd in results)
        print(f"| {variables} × {rows} | {cells} | {results[1:, 0].min() / results[0, 0]:.0f} |")


def paths() -> None:
    fits = [lc.fit(lc.simulate(variables, rows).frame) for variables, rows in SIZES]
    print(f"| whole path | {' | '.join(f'{p} × {n}' for p, n in SIZES)} |\n|---|---|---|---|---|")
    for pruner in (key for key in lc.PRUNERS if key != "modelfit"):
        times = (timed(partial(lc.pruning_path, fit, pruner))[1] for fit in fits)
        print(f"| `{pruner}` | {' | '.join(f'{seconds:.2g} s' for seconds in times)} |")


def main() -> None:
    beside_the_peers()
    print()
    paths()


if __name__ == "__main__":
    main()
