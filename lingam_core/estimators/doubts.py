"""The doubts that every estimator shares: suspect values, and errors that look Gaussian."""

from lingam_core.model.fit import Doubts
from lingam_core.model.messages import Caveat, listed
from lingam_core.model.sample import Sample
from lingam_core.model.suspects import suspects
from lingam_core.stats.arrays import IntArray
from lingam_core.stats.normality import error_normality, near_gaussian
from lingam_core.stats.regression import regress_in_order


def find_doubts(sample: Sample, sequence: IntArray, own: tuple[Caveat, ...]) -> Doubts:
    """Which errors look Gaussian, and every caveat, with the estimator's `own` last.

    The errors are least-squares residuals, not ICA's sources: ICA turns even Gaussian data to its
    least Gaussian-looking axes, and its sources would too often pass for non-Gaussian.
    """
    coefficients, _ = regress_in_order(sample.correlation, sequence)
    gaussian = near_gaussian(error_normality(sample.standardised, coefficients))
    names = [name for name, flagged in zip(sample.names, gaussian, strict=True) if flagged]
    if len(names) < 2:
        return Doubts(gaussian, suspects(sample) + own)
    text = (
        f"The errors of {listed(names)} cannot be told from Gaussian ones in {sample.n_rows:,} "
        "rows, so the data may not decide the direction of edges between them."
    )
    return Doubts(gaussian, (*suspects(sample), Caveat("gaussian", text), *own))
