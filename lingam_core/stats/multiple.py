"""P-values adjusted for the number of tests."""

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray


def holm(p_values: FloatArray) -> FloatArray:
    """Holm's adjustment: rejecting at α gives any false rejection with chance at most α.

    >>> holm(np.array([0.04, 0.01, 0.5])).tolist()
    [0.08, 0.03, 0.5]
    """
    order, adjusted = np.argsort(p_values), np.empty(p_values.size)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(p_values.size, 0, -1))
    return np.minimum(adjusted, 1)


def holm_in_halves(p_values: FloatArray, favoured: BoolArray) -> FloatArray:
    """Holm's adjustment with half of α for the few favoured tests, and half for all the rest."""
    groups = [group for group in (favoured, ~favoured) if group.any()]
    adjusted = np.empty(p_values.size)
    for group in groups:
        adjusted[group] = len(groups) * holm(p_values[group])
    return np.minimum(adjusted, 1)
