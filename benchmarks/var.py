"""VAR-LiNGAM beside `lingam.VARLiNGAM`. Run it in the peers' environment.

With --store, it rewrites the peer's answers that the tests compare with.
"""

import json
import sys
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from lingam_core.simulate.series import simulate_var
from lingam_core.stats.arrays import FloatArray
from lingam_core.timeseries.var import fit_var

DESIGNS = [(3, 500, 1), (3, 2000, 2), (5, 1000, 2), (10, 2000, 1)]  # series, points, lags
OURS = [("ica", "pac"), ("direct", "adaptive-lasso"), ("search", "efficient")]
TRIALS, MAX_LAGS = 20, 4
REFERENCE = Path(__file__).parents[1] / "tests" / "reference" / "lingam_var.json"


def peer(values: FloatArray, **options: Any) -> Any:
    import lingam

    return lingam.VARLiNGAM(**options).fit(values)


def errors(found: FloatArray, true: FloatArray) -> int:
    """Wrong [lag, effect, cause] entries; a reversed instantaneous edge counts twice."""
    wrong = np.zeros((MAX_LAGS + 1, *true.shape[1:]), dtype=bool)
    for effects in (found, true):
        wrong[: len(effects)] ^= effects != 0
    return int(wrong.sum())


def trial(series: int, points: int, lags: int, seed: int) -> list[tuple[int, float]]:
    made = simulate_var(series, points, lags=lags, noise="2006", seed=seed)
    assert made.effects is not None
    results = []
    for method, pruner in [("", ""), *OURS]:
        start = process_time()
        if method:
            found = fit_var(made.frame, MAX_LAGS, method=method).prune(pruner).effects
        else:
            found = np.array(peer(made.frame.to_numpy(), lags=MAX_LAGS).adjacency_matrices_)
        results.append((errors(found, made.effects), 1000 * (process_time() - start)))
    return results


def store() -> None:
    cases = []
    for seed, (series, points, lags) in enumerate(DESIGNS[:3]):
        values = simulate_var(series, points, lags=lags, seed=seed).frame.to_numpy()
        # The peer fits no intercept.
        model = peer(values - values.mean(axis=0), lags=MAX_LAGS, prune=True)
        cases.append(
            {"variables": series, "points": points, "lags": lags, "seed": seed}
            | {"effects": np.round(model.adjacency_matrices_, 6).tolist()}
        )
    REFERENCE.write_text(json.dumps({"made_by": "lingam 1.13 VARLiNGAM", "cases": cases}) + "\n")


def main() -> None:
    if "--store" in sys.argv:
        return store()
    print("| Series × points, lags | `lingam` |", " | ".join(map(" + ".join, OURS)), "|")
    print("|---" * (len(OURS) + 2) + "|")
    trial(*DESIGNS[0], seed=0)  # the first call pays for imports
    threadpool_limits(1)
    for series, points, lags in DESIGNS:
        means = np.mean([trial(series, points, lags, 100 + seed) for seed in range(TRIALS)], axis=0)
        cells = " | ".join(f"{wrong:.2f} ({ms:.0f} ms)" for wrong, ms in means)
        print(f"| {series} × {points}, {lags} | {cells} |")


if __name__ == "__main__":
    main()
