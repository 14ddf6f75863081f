"""Are the errors independent, and are the links straight?

The two are entangled: a curve leaves dependent errors, and a hidden cause bends regressions. What
tells them apart is size, for a hidden cause bends a regression only slightly.
"""

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.errors import Errors, names_in, scatter
from lingam_core.analysis.checks.result import LEVEL, Check, Picture
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import p_text
from lingam_core.model.sample import Sample

STRONG_CURVE = 0.15  # of an error's variance
FAR_OUT = 8  # standard deviations


def check_independence(graph: PrunedGraph, errors: Errors, curves: pd.DataFrame) -> Check:
    tests = errors.table(errors.dependence, graph.adjacency).drop(columns="share")
    found, worst = tests[tests.adjusted < LEVEL], tests.iloc[0]
    is_curved = ((curves.adjusted < LEVEL) & (curves.share > STRONG_CURVE)).any()
    seen = (
        f"The errors of {worst.earlier} and {worst.later} depend on each other "
        f"({p_text(worst.adjusted)}){_more(found, 'pair')}."
    )
    if found.empty:
        verdict = f"No pair of errors shows dependence ({_tested(tests)})."
        advice = (
            "Nothing to do, but this is no proof: a hidden cause that is weak, or Gaussian like "
            "the errors it joins, leaves no trace."
        )
    elif is_curved:
        verdict = f"{seen} A curved link was found too, and that alone can do this."
        advice = "Deal with the curve. If dependence remains, suspect a hidden common cause."
    else:
        verdict = f"{seen} A cause of both may be missing from the table."
        advice = (
            f"Ask what could drive both {worst.earlier} and {worst.later}, and add it as a "
            "column. Until then, distrust any edge between them. Feedback, a wrong order or a "
            "spread that grows with the level (try logs) can look the same."
        )
    return Check(
        code="independence",
        title="Independent errors",
        status="passed" if found.empty else "failed",
        verdict=verdict,
        advice=advice if found.empty else _outlier_advice(graph.fit.sample) + advice,
        problem="dependent errors",
        variables=names_in(found),
        p_value=float(tests.adjusted.min()),
        tests=tests,
        picture=Picture(
            "The most dependent pair of errors",
            f"Error of {worst.earlier}, in standard deviations",
            f"Error of {worst.later}",
            "For independent errors, the mean (line) and the spread (band) are the same from "
            "left to right.",
            *scatter(errors.error_of(worst.earlier), errors.error_of(worst.later)),
        ),
    )


def check_linearity(graph: PrunedGraph, errors: Errors) -> Check:
    tests = errors.table(errors.curves, graph.adjacency)
    found, worst = tests[tests.adjusted < LEVEL], tests.iloc[0]
    if found.empty:
        verdict = f"No curve fits better than a straight line ({_tested(tests)})."
        advice = "Nothing to do: straight lines describe these links."
    else:
        verdict = (
            f"{worst.later} follows {worst.earlier} along a curve ({p_text(worst.adjusted)})"
            f"{_more(found, 'link')}. The curve explains {worst.share:.1%} of what straight lines "
            f"leave of {worst.later}."
        )
        advice = (
            f"Transform {worst.earlier} or {worst.later}, say by logs if it is positive, or "
            "keep to a range where the link is straight. A curve can hide an edge or turn it round."
        )
        if worst.share <= STRONG_CURVE:
            advice += " A bend this slight can also come from a hidden common cause."
        advice = _outlier_advice(graph.fit.sample) + advice
    sample, column = errors.sample, graph.names.index(worst.earlier)
    cause = sample.standardised[:, column] * sample.sd[column] + sample.mean[column]
    return Check(
        code="linearity",
        title="Straight lines",
        status="passed" if found.empty else "failed",
        verdict=verdict,
        advice=advice,
        problem="a curved link" if len(found) < 2 else "curved links",
        variables=names_in(found),
        p_value=float(tests.adjusted.min()),
        tests=tests,
        picture=Picture(
            "The most curved link",
            worst.earlier,
            f"Error of {worst.later}",
            "This is what straight lines leave over. For a straight link, its mean (line) stays "
            "at 0.",
            *scatter(cause, errors.error_of(worst.later)),
        ),
    )


def _tested(tests: pd.DataFrame) -> str:
    return "1 pair tested" if len(tests) == 1 else f"{len(tests):,} pairs tested"


def _more(found: pd.DataFrame, noun: str) -> str:
    if len(found) < 2:
        return ""
    if len(found) == 2:
        return f", and 1 more {noun} fails the test"
    return f", and {len(found) - 1:,} more {noun}s fail the test"


def _outlier_advice(sample: Sample) -> str:
    """Name a value that stands far apart from the rest of its column, unlike a heavy tail."""
    sizes = np.abs(sample.standardised)
    row, column = divmod(int(sizes.argmax()), sample.n_variables)
    if sizes[row, column] < max(FAR_OUT, 4 * np.quantile(sizes[:, column], 0.99, method="lower")):
        return ""
    value = sample.standardised[row, column] * sample.sd[column] + sample.mean[column]
    return (
        f"First look at the value {value:.6g} of {sample.names[column]}, {sizes[row, column]:.0f} "
        "standard deviations from its mean: a few misrecorded values can fail this check. "
    )
