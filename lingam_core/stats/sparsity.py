"""How strict to be about edges, judged by how many this table clearly has (empirical Bayes).

`allowed` and `required` are [effect, cause] masks. Both levels come from least squares alone, so
their cost does not depend on the rows.
"""

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.stepwise import Stepwise
from lingam_core.stats.tails import chi2_p, normal_p

CLEAR_T, STRONG_T = 3.3, 7.0
STRICTEST, LAXEST = 1e-4, 0.1
PRIOR_WEAK = 0.2  # weak edges that are assumed before any is seen


def break_even_level(
    correlation: FloatArray, n_rows: int, allowed: BoolArray, required: BoolArray
) -> float:
    """The α at which an edge is as likely to be real as not, which makes the fewest mistakes.

    Absent edges have Gaussian t statistics. Those of real edges are spread about evenly near
    zero, at a height that the clear but weak edges reveal. The level is where the two densities
    cross: strict for a few strong edges among many pairs, lenient for a dense graph of weak ones.
    """
    sizes = _clear_sizes(correlation, n_rows, allowed, required)
    unclear = np.count_nonzero(sizes == 0)
    weak = np.count_nonzero(sizes < STRONG_T) - unclear * (1 + normal_p(CLEAR_T))
    height = (max(weak, 0) + PRIOR_WEAK) / (STRONG_T - CLEAR_T)
    absent = max(unclear - height * CLEAR_T, 1)
    cutoff_squared = 2 * np.log(absent * np.sqrt(2 / np.pi) / height)
    return float(np.clip(chi2_p(max(cutoff_squared, 0), 1), STRICTEST, LAXEST))


def bic_level(
    correlation: FloatArray, n_rows: int, allowed: BoolArray, required: BoolArray
) -> float:
    """The α of the χ² threshold log n + 2 log(the odds against an edge): BIC with a prior."""
    sizes = _clear_sizes(correlation, n_rows, allowed, required)
    edges = np.count_nonzero(sizes)
    odds = (sizes.size - edges + 1) / (edges + 1)
    return float(min(chi2_p(max(np.log(n_rows * odds**2), 0), 1), LAXEST))


def _clear_sizes(
    correlation: FloatArray, n_rows: int, allowed: BoolArray, required: BoolArray
) -> FloatArray:
    """|t| of each edge that is open to choice, or 0 where it is not clear."""
    stepwise = Stepwise(correlation, correlation, n_rows, normal_p(CLEAR_T), required, ~allowed)
    t = np.zeros(allowed.shape)
    for effect in range(len(allowed)):
        parents = stepwise.from_both_ends(effect).parents
        t[effect, parents] = stepwise.t_statistics(effect, parents)[parents]
    return np.abs(t[allowed & ~required])
