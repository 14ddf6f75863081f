"""CPU time of 200 resamples of 10 variables by 1000 rows. Needs the peers' environment."""

import warnings
from time import process_time

import lingam
from threadpoolctl import threadpool_limits

import lingam_core as lc

RESAMPLES = 200


def main() -> None:
    warnings.simplefilter("ignore")
    frame = lc.simulate(10, 1000, seed=1000).frame
    lc.fit(frame)  # the first call pays for imports
    threadpool_limits(1)
    jobs = {
        "ICA-LiNGAM and PaC": lambda: lc.bootstrap(frame, resamples=RESAMPLES),
        "ICA-LiNGAM and adaptive lasso": lambda: lc.bootstrap(
            frame, pruner="adaptive-lasso", resamples=RESAMPLES
        ),
        "`lingam.ICALiNGAM`": lambda: lingam.ICALiNGAM(random_state=0).bootstrap(frame, RESAMPLES),
    }
    print("| Bootstrap | Seconds |\n|---|---|")
    for label, job in jobs.items():
        start = process_time()
        job()
        print(f"| {label} | {process_time() - start:.2f} |")


if __name__ == "__main__":
    main()
