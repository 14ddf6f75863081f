"""DirectLiNGAM, one round at a time."""

from functools import partial
from typing import Any

import lingam_core as lc
from lingam_core.estimators.direct import DirectSteps
from lingam_core.figures import direct_steps as draw
from lingam_core.figures import theme
from lingam_core.model.messages import listed
from pages._ui import jobs
from pages._ui.walks.stepper import PICTURE_HEIGHT as HEIGHT
from pages._ui.walks.stepper import Step, full_graph_pictures

ROUNDS_SHOWN = 3


def steps(fit: lc.Fit) -> list[Step]:
    rounds = [_round(fit, place) for place in range(min(ROUNDS_SHOWN, len(fit.names) - 1))]
    return [_two_ways(fit), rounds[0], _regress_out(fit), *rounds[1:], full_graph_step(fit)]


def full_graph_step(fit: lc.Fit) -> Step:
    """The last step of any estimator that finds only an order."""
    edges = int(fit.allowed.sum())
    return Step(
        "Full graph",
        r"x_i = \sum_{j \text{ before } i} B_{ij}\, x_j + e_i",
        f"The order comes out as {listed(fit.order)}. Regressing each variable on all those before "
        f"it gives a DAG with {edges:,} possible edges, and it is a pruner's job to cut the noise.",
        lambda: full_graph_pictures(fit),
    )


def _two_ways(fit: lc.Fit) -> Step:
    root, other = draw.telling_pair(fit)
    first, second = fit.names[root], fit.names[other]
    return Step(
        "Two ways",
        r"D_{ij} = J(x_i) + J(r_{j \mid i}) - J(x_j) - J(r_{i \mid j})",
        "Regress an effect on its cause, and the residual r is independent of the cause; the other "
        "way round, the cloud is slanted and its axes are more Gaussian. J measures "
        "non-Gaussianity, so D is positive when i → j is the likelier direction.",
        lambda: {
            f"Suppose {first} → {second}": draw.residual_cloud(
                fit, root, other, theme.BLUE, HEIGHT
            ),
            f"Suppose {second} → {first}": draw.residual_cloud(
                fit, other, root, theme.ORANGE, HEIGHT
            ),
        },
    )


def _round(fit: lc.Fit, place: int) -> Step:
    record, winner = fit.steps, fit.order[place]
    assert isinstance(record, DirectSteps)

    def pictures() -> dict[str, Any]:
        work = partial(record.round, place)
        turn = jobs.run(("direct round", fit, place), "Comparing every pair", work)
        return {
            "100 × D: blue says that the row causes the column": draw.ratio_matrix(
                fit, turn, HEIGHT
            ),
            "The evidence against being a root": draw.evidence_bars(fit, turn, HEIGHT),
        }

    opening = (
        f"With {listed(fit.order[:place])} regressed out, the same contest is held among the rest."
        if place
        else "A variable with no causes should lose to no other, so its row of D has no orange."
    )
    among = " among those that your knowledge allows" if record.after.any() else ""
    return Step(
        f"Round {place + 1}",
        r"\text{next} = \arg\min_i \sum_j \min(0, D_{ij})^2",
        f"{opening} The least evidence{among} is against {winner}, which takes place {place + 1}.",
        pictures,
    )


def _regress_out(fit: lc.Fit) -> Step:
    root = fit.order[0]
    return Step(
        "Regress out",
        r"x_j \leftarrow x_j - \frac{\operatorname{cov}(x_j, x_k)}{\operatorname{var}(x_k)}\, x_k",
        f"Every other variable is replaced by its residual on {root}. The residuals obey the same "
        "model with one variable fewer, so one of them now has no causes.",
        lambda: {
            "Correlations before": draw.correlations(fit, HEIGHT, without_root=False),
            f"After: nothing is left of {root}": draw.correlations(fit, HEIGHT, without_root=True),
        },
    )
