"""ICA-LiNGAM, from the table to the full graph."""

import lingam_core as lc
from lingam_core.estimators.ica import BAD_SHARE, DOUBTFUL_SHARE, IcaSteps
from lingam_core.figures.ica_steps import IcaPictures
from lingam_core.figures.scatter import MOST_POINTS
from lingam_core.model.messages import listed
from pages._ui.walks.stepper import PICTURE_HEIGHT, Step, full_graph_pictures


def steps(fit: lc.Fit) -> list[Step]:
    record, draw = fit.steps, IcaPictures(fit, PICTURE_HEIGHT)
    assert isinstance(record, IcaSteps)
    outcome = "settled after" if record.rotation.converged else "had not settled after"
    sample = f" (at most {MOST_POINTS:,} evenly spaced rows)" * (fit.sample.n_rows > MOST_POINTS)
    edges = int(fit.allowed.sum())
    matching = (
        r"\max_{\pi} \sum_i \log |W_{\pi(i),i}|"
        if record.unit_free
        else r"\min_{\pi} \sum_i 1 / |W_{\pi(i),i}|"
    )
    return [
        Step(
            "Whiten",
            r"z = R^{-1/2}\,x, \quad R = \operatorname{corr}(x)",
            "Whitening stretches the standardised cloud until no two columns are correlated. "
            "That uses up everything correlation can tell, and leaves only a rotation to find.",
            lambda: {
                f"Before: the two most correlated variables{sample}": draw.data(),
                "After: uncorrelated, but not yet independent": draw.whitened(),
            },
        ),
        Step(
            "Rotate",
            r"w \leftarrow \overline{z \tanh(w^\top z)} - \overline{\tanh'(w^\top z)}\; w",
            "A mixture of independent errors is more Gaussian than any one of them, so ICA turns "
            f"the cloud until every axis is as non-Gaussian as it can be. Here FastICA {outcome} "
            f"{len(record.rotation.turns)} iterations.",
            lambda: {
                "The same two axes, after the rotation": draw.rotated(),
                "Every axis, before and after": draw.contrast(),
            },
        ),
        Step(
            "W",
            r"W = Q\,R^{-1/2}, \quad Wx = \text{the errors}",
            "Whitening and the rotation Q together give the unmixing matrix W, in which each row "
            "recovers one error. ICA does not say whose error that is, nor its scale.",
            lambda: {"Whitening alone": draw.whitening(), "W: then rotated": draw.unmixing()},
        ),
        Step(
            "Match rows",
            matching,
            "A variable's error always involves that variable, so the right order of rows has no "
            "zero on the diagonal. In a graph without cycles only one order of rows does.",
            lambda: {
                "Before: the chosen entries are outlined": draw.unmixing(outline=True),
                "After: they lie on the diagonal": draw.matched(),
            },
        ),
        Step(
            "Scale",
            r"W'_{ij} = W_{ij} / W_{ii}",
            "Each row is divided by its diagonal entry, which fixes its sign and scale. A row now "
            "reads: error = the variable minus a weighted sum of the others.",
            lambda: {"Before": draw.matched(), "After: ones on the diagonal": draw.scaled()},
        ),
        Step(
            "B",
            r"B = I - W', \quad x = Bx + e",
            "Moving the other variables to the right-hand side gives B, the standardised direct "
            "effect of each column on each row. Sampling noise leaves no entry exactly zero.",
            lambda: {"Before: W′": draw.scaled(), "After: B": draw.effects()},
        ),
        Step(
            "Order",
            r"\min_{\text{order}} \sum_{i \le j} B_{ij}^2",
            "The causal order is the one that makes B nearest to lower triangular: "
            f"{listed(fit.order)}. It leaves {record.upper_share:.1%} of the squared weights above "
            f"the line, where over {DOUBTFUL_SHARE:.0%} is doubtful and over {BAD_SHARE:.0%} bad.",
            lambda: {"Before: the table's order": draw.effects(), "After": draw.ordered()},
        ),
        Step(
            "Full graph",
            r"B_{ij} = 0 \ \text{ unless } j \text{ comes before } i",
            f"The entries above the line are set to zero, which leaves a DAG with {edges:,} "
            "edges. Cutting those that are only noise is the job of a pruner.",
            lambda: full_graph_pictures(fit),
        ),
    ]
