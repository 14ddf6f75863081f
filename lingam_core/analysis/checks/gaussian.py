"""Are the errors non-Gaussian? One Gaussian error is allowed."""

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.errors import Errors
from lingam_core.analysis.checks.result import Check, Picture
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import listed
from lingam_core.stats.normality import error_normality
from lingam_core.stats.regression import regress_in_order

MOST_PANELS = 10
FEW_ROWS = 500  # below this, mildly non-Gaussian errors often pass for Gaussian
REACH = 3.5  # standard deviations either side, in a histogram


def check_gaussian(graph: PrunedGraph, errors: Errors) -> Check:
    """Spell out the fit's own test, so that this check and the `gaussian` caveat always agree."""
    fit = graph.fit
    coefficients, _ = regress_in_order(fit.sample.correlation, fit.sequence)
    tests = pd.DataFrame(
        {
            "variable": graph.names,
            "p_value": error_normality(fit.sample.standardised, coefficients),
            "near_gaussian": fit.near_gaussian,
        }
    ).sort_values("p_value", ascending=False, ignore_index=True)
    names = tuple(tests.variable[tests.near_gaussian])
    failed = len(names) > 1
    return Check(
        code="gaussian",
        title="Non-Gaussian errors",
        status="failed" if failed else "passed",
        verdict=_verdict(graph, names),
        advice=(
            "Read an undecided edge as a link with no direction. To settle it, enter what you "
            "know of the order, or add rows: a slight departure from the bell curve shows only "
            "in a large table. A wrong order also makes errors look Gaussian, so try another "
            "estimator."
            if failed
            else "Nothing to do. These shapes are what lets LiNGAM tell cause from effect."
        ),
        problem="Gaussian errors" + (" (or too few rows)" if fit.sample.n_rows < FEW_ROWS else ""),
        variables=names if failed else (),
        tests=tests,
        picture=_picture(errors, tests),
    )


def _verdict(graph: PrunedGraph, names: tuple[str, ...]) -> str:
    if not names:
        return "Every error is clearly non-Gaussian."
    if len(names) == 1:
        return f"Only the error of {names[0]} looks Gaussian, and one such error is allowed."
    undecided = int(graph.undecided.sum())
    result = (
        f"That leaves the direction of {undecided} of the {graph.n_edges} edges undecided."
        if undecided
        else "No edge of this graph depends on them for its direction."
    )
    return (
        f"In {graph.fit.sample.n_rows:,} rows, the errors of {listed(names)} cannot be told from "
        f"Gaussian ones. {result}"
    )


def _picture(errors: Errors, tests: pd.DataFrame) -> Picture:
    n_rows = errors.sample.n_rows
    edges = np.linspace(-REACH, REACH, int(np.clip(n_rows**0.5, 8, 29)) + 1)
    panels = [
        pd.DataFrame(
            {
                "variable": test.variable,
                "near_gaussian": test.near_gaussian,
                "x": (edges[1:] + edges[:-1]) / 2,
                "y": np.histogram(errors.error_of(test.variable), edges)[0]
                / (n_rows * np.diff(edges)),
            }
        )
        for test in tests.head(MOST_PANELS).itertuples()
    ]
    x = np.linspace(-REACH, REACH, 57)
    shown = "Each error" if len(tests) <= MOST_PANELS else f"The {MOST_PANELS} most Gaussian errors"
    return Picture(
        f"{shown} against the bell curve",
        "Error, in standard deviations",
        "Density",
        "The further the bars are from the curve, the more firmly directions are decided.",
        pd.concat(panels, ignore_index=True),
        pd.DataFrame({"x": x, "y": np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi)}),
    )
