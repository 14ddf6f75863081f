"""Hao et al. (2016), Figures 2 to 5: both generators, with the true and the estimated order.

The paper's sample sizes and densities are lost, so the rows are swept and the density is ours.
"""

from collections.abc import Sequence

from lingam_core.experiments.claims import GAP, Claim, Difference
from lingam_core.experiments.comparison import Comparison, after_ica, comparison_study
from lingam_core.experiments.hao_density import PAPER_PRUNERS, RIVALS
from lingam_core.experiments.study import Study

FIRST, SECOND = {"generator": ["2006"]}, {"generator": ["2011"]}

CLAIMS = {
    10: (
        Claim(
            "On the 2006 generator, Resampling is the worst.",
            [
                Difference(other, "Resampling", FIRST)
                for other in ("PaC", *RIVALS)
                if other != "Resampling"
            ],
        ),
        Claim(
            "On the 2011 generator, Resampling is slightly better than PaC.",
            [Difference("Resampling", "PaC", SECOND, high=GAP)],
        ),
        Claim(
            "At 10 variables, OLSBOOT is close to PaC.",
            [Difference("PaC", "OLSBOOT", where, low=-GAP, high=GAP) for where in (FIRST, SECOND)],
        ),
    ),
    100: (
        Claim(
            "At 100 variables, OLSBOOT is poor.",
            [Difference("PaC", "OLSBOOT", where, low=GAP) for where in (FIRST, SECOND)],
        ),
        Claim(
            "At 100 variables and given the true order, PaC clearly beats Resampling.",
            [Difference("PaC", "Resampling", {"order": ["true"]}, low=GAP)],
        ),
        Claim(
            "At 100 variables and with an estimated order, Resampling is close to PaC.",
            [Difference("PaC", "Resampling", {"order": ["estimated"]}, low=-GAP, high=GAP)],
        ),
    ),
}


def study(trials: int, *, variables: int, rows: Sequence[int]) -> Study:
    points = [
        Comparison(
            place={"generator": generator, "order": order, "rows": n_rows},
            simulation={"variables": variables, "rows": n_rows, "generator": generator},
            methods=after_ica(PAPER_PRUNERS),
            true_order=order == "true",
        )
        for generator in ("2006", "2011")
        for order in ("true", "estimated")
        for n_rows in rows
    ]
    figures = "2 and 3" if variables == 10 else "4 and 5"
    return comparison_study(
        points,
        title=f"Hao et al., Figures {figures}: F1 at {variables} variables",
        design=(
            f"{variables} variables, with two parents each (2006 generator) or two neighbours on "
            "average (2011). The order is the true one or ICA-LiNGAM's. The paper's sample sizes "
            "are unknown, so the rows are swept, and claims average over them."
        ),
        trials=trials,
        claims=CLAIMS[variables],
    )
