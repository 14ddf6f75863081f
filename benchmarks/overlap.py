"""Each pruner's false edges on independent rows, and on windows without and with the correction."""

import lingam_core as lc
from lingam_core.timeseries.false_edges import false_edge_rates

TRIALS = 100
DESIGNS = {  # coefficients, window, α
    "AR(1), window 5, α = 0.05": ([0.7], 5, 0.05),
    "AR(1), window 10, α = 0.001": ([0.7], 10, 0.001),
    "Seasonal, window 5, α = 0.05": ([0.0] * 11 + [0.7], 5, 0.05),
}


def main() -> None:
    tables = [
        false_edge_rates(coefficients, window, alpha=alpha, trials=TRIALS, seed=7)
        for coefficients, window, alpha in DESIGNS.values()
    ]
    print("| Pruner |", " | ".join(DESIGNS), "|")
    print("|---" * (len(DESIGNS) + 1) + "|")
    for name, pruner in lc.PRUNERS.items():
        cells = [" / ".join(f"{100 * rate:.1f}" for rate in table.loc[name]) for table in tables]
        print(f"| {pruner.label} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
