"""The search at the heart of the PC algorithm: which small set best separates two variables?"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import FloatArray, IntArray, reorder


class Separation(NamedTuple):
    """One entry for each neighbour."""

    strength: FloatArray  # the least atanh |partial correlation|; infinite if no set was tried
    given: IntArray  # the set that gave it


def weakest_links(
    correlation: FloatArray, centre: int, neighbours: IntArray, pool: int, set_size: int
) -> Separation:
    """Relate `centre` to each neighbour, given every set of this size among the first `pool`.

    >>> chain = np.array([[1, 0.5, 0.25], [0.5, 1, 0.5], [0.25, 0.5, 1]])
    >>> weakest_links(chain, 0, np.array([1, 2]), 2, 1).strength.round(2).tolist()
    [0.48, 0.0]
    """
    local = reorder(correlation, np.append(neighbours, centre))
    sets = _subsets(min(pool, neighbours.size), set_size)
    each = np.arange(len(sets))
    # Gram-Schmidt on all the sets at once: what each member explains of every variable.
    parts: list[FloatArray] = []
    shared, variance = local[-1], np.ones(1)
    for member in sets.T:
        part = local[member]
        for earlier in parts:
            part -= earlier * earlier[each, member, None]
        part /= np.sqrt(np.maximum(part[each, member, None], 1e-16))
        shared, variance = shared - part * part[:, -1:], variance - part * part
        parts.append(part)
    squares = shared**2 / np.maximum(variance * variance[:, -1:], 1e-32)
    squares[each[:, None], sets] = np.inf  # a set cannot separate one of its own members
    best = squares[:, :-1].argmin(axis=0)
    least = squares[best, np.arange(best.size)]
    strength = np.where(least < np.inf, np.arctanh(np.sqrt(np.minimum(least, 1 - 1e-15))), np.inf)
    return Separation(strength, neighbours[sets[best]])


@cache
def _subsets(count: int, size: int) -> IntArray:
    return np.array(list(combinations(range(count), size)))
