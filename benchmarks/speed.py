"""From a table to a pruned graph, beside the peers in the same run. Needs the peers' environment.

Each figure is the median, over three fresh tables, of the best of a few
runs. The ratio is that of the faster peer's time to ours, table by table.
"""

import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from threadpoolctl import threadpool_limits

import lingam_core as lc
from benchmarks.peers import PEERS
from lingam_core.analysis.scores import score_adjacency
from lingam_core.stats.arrays import BoolArray, FloatArray

SIZES = ((10, 1000), (50, 2000), (100, 5000), (20, 100_000))
RANGE = ((5, 100), (20, 1000), (200, 10_000), (10, 1_000_000))
SEEDS = (7001, 7002, 7003)
# Our method, and the peers that do the same job.
RACES = {
    ("ica", "pac"): ("lingam ICA", "andrey ICA"),
    ("ica", "adaptive-lasso"): ("lingam ICA", "andrey ICA"),
    ("direct", "adaptive-lasso"): ("andrey Direct",),
}


def timed(job: Callable[[], object], *, seconds: float = 0.5) -> float:
    """The best time of as many runs as fit in `seconds`, and at least one."""
    times: list[float] = []
    while sum(times) < seconds:
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return min(times)


def ours(method: str, pruner: str, values: FloatArray) -> BoolArray:
    return lc.prune(lc.fit(values, method), pruner).adjacency


def explained(method: str, pruner: str, values: FloatArray) -> BoolArray:
    """With the caveats, and the table that gives each edge's reason, which no peer makes."""
    graph = lc.prune(lc.fit(values, method), pruner)
    _ = graph.edges, graph.caveats
    return graph.adjacency


def peer(name: str, values: FloatArray) -> BoolArray:
    return PEERS[name](values).adjacency


def time_and_errors(
    job: Callable[[FloatArray], BoolArray], simulation: lc.Simulation
) -> tuple[float, int]:
    found: list[BoolArray] = []
    values = simulation.frame.to_numpy()
    seconds = timed(lambda: found.append(job(values)))
    return seconds, score_adjacency(found[0], simulation.graph.adjacency).shd


def races(generator: str) -> None:
    jobs = {str(race): partial(ours, *race) for race in RACES}
    jobs |= {f"{race} explained": partial(explained, *race) for race in RACES}
    jobs |= {name: partial(peer, name) for names in RACES.values() for name in names}
    for variables, rows in SIZES:
        tables = [lc.simulate(variables, rows, generator=generator, seed=seed) for seed in SEEDS]
        runs = {
            name: np.array([time_and_errors(job, t) for t in tables]) for name, job in jobs.items()
        }
        for race, names in RACES.items():
            times, errors = runs[str(race)].T
            their_times, their_errors = np.min([runs[name] for name in names], axis=0).T
            print(
                f"| {' + '.join(race)} | {generator} | {variables} × {rows:,} "
                f"| {median(times):.2g} s | {median(their_times):.2g} s "
                f"| {median(their_times / times):.0f}× "
                f"| {median(their_times / runs[f'{race} explained'][:, 0]):.0f}× "
                f"| {errors.mean():.1f} | {their_errors.mean():.1f} |",
                flush=True,
            )


def scaling() -> None:
    print("\n| Table | " + " | ".join(lc.ESTIMATORS) + " | Highest peak, of the allowance |")
    print("|---" * (len(lc.ESTIMATORS) + 2) + "|")
    for variables, rows in RANGE:
        frame = lc.simulate(variables, rows, seed=SEEDS[0]).frame
        cells, peaks = [], []
        for method in lc.ESTIMATORS:
            cells.append(f"{timed(partial(lc.fit, frame, method)):.2g} s")
            tracemalloc.start()
            lc.fit(frame, method)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
        memory = f"{max(peaks):.0f} of {5 * frame.size * 8 / 1e6 + 100:.0f} MB"
        print(f"| {variables} × {rows:,} | {' | '.join(cells)} | {memory} |", flush=True)


def paths() -> None:
    print("\n| 1000 rows | MODELFIT, one α | MODELFIT, every α | PaC, every α |\n|---|---|---|---|")
    for variables in (10, 20, 30):
        fits = [lc.fit(lc.simulate(variables, 1000, seed=seed).frame) for seed in SEEDS]
        jobs = (lc.prune, "modelfit"), (lc.pruning_path, "modelfit"), (lc.pruning_path, "pac")
        times = [median(timed(partial(job, fit, name)) for fit in fits) for job, name in jobs]
        print(f"| {variables} variables | " + " | ".join(f"{t:.2g} s" for t in times) + " |")


def main() -> None:
    warnings.simplefilter("ignore")
    warm_up = lc.simulate(10, 1000).frame.to_numpy()
    for name in PEERS:
        peer(name, warm_up)
    # The peers are up to four times slower with two BLAS threads, so everyone gets one.
    threadpool_limits(1)
    times = "Ours | Faster peer | Ratio | With reasons"
    print(f"| Method | Generator | Table | {times} | Our SHD | Best peer's SHD |")
    print("|---" * 9 + "|")
    for generator in ("2006", "2011"):
        races(generator)
    scaling()
    paths()


if __name__ == "__main__":
    main()
