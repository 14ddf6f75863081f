"""Mean SHD of our methods and of the other packages, design by design.

Run it in the peers' environment: `python -m benchmarks.accuracy`. The search and the efficient
pruner were tuned on seeds below 1000, and never on the "other noise" suite.
"""

import argparse
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Memory
from threadpoolctl import threadpool_limits

import lingam_core as lc
from benchmarks.accuracy_designs import AS_PUBLISHED, MISSPECIFIED, OTHER_NOISE, Case
from benchmarks.peers import PEERS
from lingam_core.analysis.scores import aligned, score_adjacency
from lingam_core.stats.arrays import BoolArray, FloatArray

FIRST_SEED = 1000
SUITES = {"as published": AS_PUBLISHED, "other noise": OTHER_NOISE, "misspecified": MISSPECIFIED}
OURS = (("ica", "pac"), ("direct", "efficient"), ("search", "efficient"))
BEST = "search + efficient"
REAL = {"light_tunnel_small": "light_tunnel_small_truth", "sachs_observational": "sachs_truth_17"}
TABLES = Path(__file__).parents[2] / "shared" / "data" / "tables"

Method = Callable[[FloatArray], BoolArray]


def shd(adjacency: BoolArray, truth: BoolArray) -> float:
    """Structural Hamming distance. A true edge that is left undirected costs ½."""
    undirected = adjacency & adjacency.T
    directed = score_adjacency(adjacency & ~undirected, truth & ~undirected).shd
    return directed + ((undirected & truth).sum() + (undirected & ~truth & ~truth.T).sum()) / 2


def peer_graph(name: str, values: FloatArray) -> BoolArray:
    with warnings.catch_warnings(action="ignore"):
        return PEERS[name](values).adjacency


def our_graph(method: str, pruner: str, values: FloatArray) -> BoolArray:
    return lc.prune(lc.fit(values, method), pruner).adjacency


def real_cases(folder: Path) -> Iterator[tuple[str, list[Case]]]:
    for table, edges in REAL.items():
        frame, known = pd.read_csv(folder / f"{table}.csv"), pd.read_csv(folder / f"{edges}.csv")
        graph = lc.Graph.from_edges((cause, effect, 1) for cause, effect in known.to_numpy())
        case = Case(frame.to_numpy(dtype=float), aligned(graph, tuple(frame.columns)))
        yield table, [case]
        halves = (np.random.default_rng(FIRST_SEED + k).random(len(frame)) < 0.5 for k in range(10))
        yield f"{table}, random halves", [case._replace(values=case.values[r]) for r in halves]


def report(title: str, rows: Iterable[tuple[str, list[Case]]], methods: dict[str, Method]) -> None:
    print(f"\n| {title} | {' | '.join(methods)} |\n|---|{'---:|' * len(methods)}")
    means = {}
    for label, cases in rows:
        means[label] = {
            name: np.mean([shd(method(case.values), case.truth) for case in cases])
            for name, method in methods.items()
        }
        print(f"| {label} | {' | '.join(f'{mean:.1f}' for mean in means[label].values())} |")
    table = pd.DataFrame(means).T
    sums, best_each = table.sum(), table[list(PEERS)].min(axis=1)
    print(f"| **Sum** | {' | '.join(f'{total:.1f}' for total in sums)} |\n")
    best = sums[list(PEERS)].idxmin()
    losses = table.index[table[BEST] > best_each]
    print(
        f"{BEST} makes {sums[BEST] / sums[best]:.2f} of the errors of the best peer ({best}), and "
        f"{sums[BEST] / best_each.sum():.2f} of those of the best peer on each line. "
        f"A peer is ahead on: {'; '.join(losses) or 'none'}.",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10, help="tables for each design")
    parser.add_argument("--cache", help="a folder in which to keep the peers' graphs between runs")
    parser.add_argument("--tables", type=Path, default=TABLES, help="the folder of real data")
    options = parser.parse_args()
    threadpool_limits(1)
    remembered = Memory(options.cache, verbose=0).cache(peer_graph)
    methods: dict[str, Method] = {name: partial(remembered, name) for name in PEERS}
    methods |= {" + ".join(pair): partial(our_graph, *pair) for pair in OURS}
    seeds = range(FIRST_SEED, FIRST_SEED + options.seeds)
    for title, designs in SUITES.items():
        rows = ((design.label, [design.draw(seed) for seed in seeds]) for design in designs)
        report(title.capitalize(), rows, methods)
    if options.tables.is_dir():
        report("Real", real_cases(options.tables), methods)
    else:
        print(f"\nThe real tables are skipped: there is no folder {options.tables}.")


if __name__ == "__main__":
    main()
