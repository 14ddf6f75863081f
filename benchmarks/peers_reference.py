"""Store `lingam.DirectLiNGAM`'s orders, so that the tests can compare without that package.

Run it in the peers' environment: `python -m benchmarks.peers_reference`.
"""

import json
from itertools import product
from pathlib import Path
from typing import Any

import lingam_core as lc
from benchmarks.peers import lingam_direct

STORE = Path(__file__).parents[1] / "tests" / "reference" / "lingam_direct.json"
SIZES = ((2, 50), (5, 200), (10, 1000), (16, 3000), (25, 300), (8, 20_000))


def main() -> None:
    recipes: list[dict[str, Any]] = [
        {"variables": variables, "rows": rows, "generator": generator, "seed": seed}
        for seed, ((variables, rows), generator) in enumerate(
            product(SIZES, ("2006", "2011", "hubs"))
        )
    ]
    recipes += [
        {"variables": 12, "rows": 1500, "noise": "gaussian"},
        {"variables": 12, "rows": 1500, "density": 0},
        {"variables": 12, "rows": 1500, "outliers": True},
        {"variables": 20, "rows": 800, "generator": "2011", "density": 19},
    ]
    lines = (
        json.dumps([recipe, lingam_direct(lc.simulate(**recipe).frame.to_numpy()).order])
        for recipe in recipes
    )
    STORE.write_text("[\n" + ",\n".join(lines) + "\n]\n")


if __name__ == "__main__":
    main()
