"""Hao et al. (2016), Table 1: each pruner's time against the number of variables."""

from collections.abc import Sequence

from lingam_core.experiments.claims import Claim, Difference
from lingam_core.experiments.comparison import MOST_SECONDS, Comparison, after_ica, comparison_study
from lingam_core.experiments.hao_density import PAPER_PRUNERS
from lingam_core.experiments.study import Study

ROWS = 2000

CLAIMS = (
    *(
        Claim(f"PaC is faster than {rival}.", [Difference(rival, "PaC", measure="seconds")])
        for rival in ("MODELFIT", "Adaptive lasso")
    ),
    *(
        Claim(f"PaC is slower than {rival}.", [Difference("PaC", rival, measure="seconds")])
        for rival in ("Resampling", "OLSBOOT")
    ),
)


def study(trials: int, *, variables: Sequence[int]) -> Study:
    points = [
        Comparison(
            place={"variables": size},
            simulation={"variables": size, "rows": ROWS},
            methods=after_ica(PAPER_PRUNERS),
            true_order=True,
            timed=("prune",),
            most_seconds=MOST_SECONDS,
        )
        for size in variables
    ]
    return comparison_study(
        points,
        measures=("seconds",),
        title="Hao et al., Table 1: time against the number of variables",
        design=(
            f"Processor time to prune {ROWS} rows at one α, with two parents a variable and the "
            "true order. These are our implementations on this machine; the paper timed its own "
            "in MATLAB."
        ),
        trials=trials,
        claims=CLAIMS,
    )
