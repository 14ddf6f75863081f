"""The time on the clock of each published experiment at its quick size, on every core."""

from time import perf_counter

from lingam_core.experiments import EXPERIMENTS, experiment, run


def main() -> None:
    print("| Quick experiment | Seconds |\n|---|---|")
    for name in EXPERIMENTS:
        start = perf_counter()
        run(experiment(name))
        print(f"| `{name}` | {perf_counter() - start:.0f} |", flush=True)


if __name__ == "__main__":
    main()
