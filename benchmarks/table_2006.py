"""The 2006 paper's Table 1 at full size: python -m benchmarks.table_2006"""

from lingam_core.experiments import experiment, run
from lingam_core.experiments.shimizu_rates import RATES


def main() -> None:
    print("| variables × rows | true positives | published | false positives | published |")
    print("|---|---|---|---|---|")
    for row in run(experiment("2006-table-1", full=True)).summary.to_dict("records"):
        cells = (
            f"{row[rate]:.1%} ± {100 * row[f'{rate}_margin']:.1f} | {row[f'{rate}_published']:.1%}"
            for rate in RATES
        )
        print(f"| {row['variables']} × {row['rows']} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
