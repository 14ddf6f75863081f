"""The doubt that every estimator shares: Gaussian errors hide the direction of edges."""

from lingam_core.model.messages import Caveat, listed
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, IntArray
from lingam_core.stats.normality import error_normality, near_gaussian
from lingam_core.stats.regression import regress_in_order


def gaussian_errors(sample: Sample, sequence: IntArray) -> tuple[BoolArray, tuple[Caveat, ...]]:
    """Which errors look Gaussian, and the caveat if more than one does.

    The errors are least-squares residuals, not ICA's sources: ICA turns even Gaussian data to its
    least Gaussian-looking axes, and its sources would too often pass for non-Gaussian.
    """
    coefficients, _ = regress_in_order(sample.correlation, sequence)
    gaussian = near_gaussian(error_normality(sample.standardised, coefficients))
    names = [name for name, flagged in zip(sample.names, gaussian, strict=True) if flagged]
    if len(names) < 2:
        return gaussian, ()
    text = (
        f"The errors of {listed(names)} cannot be told from Gaussian ones in {sample.n_rows:,} "
        "rows, so the data may not decide the direction of edges between them."
    )
    return gaussian, (Caveat("gaussian", text),)
