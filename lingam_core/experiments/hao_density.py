"""Hao et al. (2016), Figure 1: the pruners on sparse to full graphs, given the true order."""

from math import inf

from lingam_core.experiments.claims import GAP, Claim, Difference
from lingam_core.experiments.comparison import Comparison, after_ica, comparison_study
from lingam_core.experiments.study import Study

PAPER_PRUNERS = ("pac", "pac-one-step", "modelfit", "resampling", "olsboot", "adaptive-lasso")
DENSITIES = {"1": 1, "2": 2, "3": 3, "4": 4, "5": 5, "full": inf}
RIVALS = [method.name for method in after_ica(PAPER_PRUNERS[1:])]

CLAIMS = (
    Claim(
        "PaC has the best F1 at every in-degree, except against Resampling at in-degree 1.",
        [
            Difference("PaC", rival, {"in-degree": [degree]})
            for rival in RIVALS
            for degree in DENSITIES
            if (rival, degree) != ("Resampling", "1")
        ],
    ),
    Claim(
        "At in-degree 1, Resampling is slightly better than PaC.",
        [Difference("Resampling", "PaC", {"in-degree": ["1"]}, high=GAP)],
    ),
    *(
        Claim(
            f"{rival} is poor on sparse graphs.",
            [Difference("PaC", rival, {"in-degree": ["1", "2"]}, low=GAP)],
        )
        for rival in ("PaCOneStep", "Adaptive lasso", "MODELFIT")
    ),
    Claim(
        "On full graphs, PaC cuts the fewest true edges.",
        [Difference("PaC", rival, {"in-degree": ["full"]}, "recall") for rival in RIVALS],
    ),
    Claim(
        "The PC algorithm, used as a pruner, cuts too many true edges.",
        [Difference("PaC", "PC", measure="recall", low=GAP)],
    ),
)


def study(trials: int) -> Study:
    points = [
        Comparison(
            place={"in-degree": label},
            simulation={"variables": 10, "rows": 1000, "density": density},
            methods=after_ica([*PAPER_PRUNERS, "pc"]),
            true_order=True,
        )
        for label, density in DENSITIES.items()
    ]
    return comparison_study(
        points,
        title="Hao et al., Figure 1: F1 against in-degree",
        design=(
            "10 variables and 1000 rows from the 2006 generator, with the true order given. Tests "
            "are at α = 0.05, and Resampling uses its published rule. PC is added, because the "
            "paper makes a claim about it."
        ),
        trials=trials,
        claims=CLAIMS,
    )
