"""The level at which an edge is as likely to be real as not, which makes the fewest mistakes.

Absent edges have Gaussian t statistics. Those of real edges are spread about evenly near zero,
at a height that the clear but weak edges reveal. The level is where the two densities cross: it
is strict for a few strong edges among many pairs, and lenient for a dense graph of weak ones.
"""

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.stepwise import Stepwise, to_bits
from lingam_core.stats.tails import normal_p

WEAK = (3.3, 7.0)  # |t|
STRICTEST, LAXEST = 1e-4, 0.05
PRIOR, CAUTION = 0.2, 0.5


def break_even_level(
    correlation: FloatArray, n_rows: int, allowed: BoolArray, required: BoolArray
) -> float:
    """The α for choosing among the `allowed` edges, [effect, cause]."""
    clear = float(normal_p(WEAK[0]))
    stepwise = Stepwise(correlation, correlation, n_rows, clear, required, ~allowed)
    t = np.zeros(allowed.shape)
    for effect, row in enumerate(allowed):
        parents = stepwise.from_both_ends(effect, to_bits(row)).parents
        t[effect, parents] = stepwise.t_statistics(effect, parents)[parents]
    sizes = np.abs(t[allowed & ~required])
    unclear = np.count_nonzero(sizes == 0)
    weak = np.count_nonzero(sizes < WEAK[1]) - unclear
    # Where every edge is strong, as weights bounded away from zero make them, few lie near zero.
    height = (max(weak - clear * unclear, 0) + PRIOR) / (WEAK[1] - WEAK[0])
    absent = max(unclear - height * WEAK[0], 1)
    cutoff_squared = 2 * np.log(absent * np.sqrt(2 / np.pi) / (CAUTION * height))
    return float(np.clip(normal_p(np.sqrt(max(cutoff_squared, 0))), STRICTEST, LAXEST))
