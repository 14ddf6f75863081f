"""The PC algorithm as a pruner: cut an edge if any set of its ends' neighbours separates them.

An edge must pass many tests, and one chance failure cuts it. That over-pruning is why PaC has
only two. Sets grow from none to three variables, and neighbours are fixed within each round
(Colombo and Maathuis 2014), so the order of the columns does not matter.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import Progress, listed, no_progress, p_text
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray
from lingam_core.stats.separation import Separation, weakest_links
from lingam_core.stats.tails import normal_cutoff, normal_p

# For each size of set, how many of a variable's strongest neighbours its sets are drawn from.
# That is at most 2,024 sets a round, so a dense graph cannot take hours.
POOLS = {1: 200, 2: 64, 3: 24}


class Weakest(NamedTuple):
    """Each pair's weakest test so far. Both matrices are symmetric."""

    z: FloatArray  # |Fisher's z|
    given: IntArray  # [i, j, member], filled up with −1


def seconds(fit: Fit) -> float:
    """A rough time for one level on one core, for a dense graph."""
    size = fit.sample.n_variables
    return 4e-4 * size + 2e-7 * size**3


class Pc:
    """PC on one fit. Levels share the search around every neighbourhood they have in common."""

    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._searched: dict[tuple[int, int, bytes], Separation] = {}

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        fit, cutoff = self._fit, normal_cutoff(alpha)
        size, required = fit.sample.n_variables, fit.constraints.required
        strength = np.arctanh(np.minimum(np.abs(fit.sample.correlation), 1 - 1e-15))
        weakest = Weakest(
            z=strength * np.sqrt(fit.sample.n_rows - 3),
            given=np.full((size, size, len(POOLS)), -1, dtype=np.int16),
        )
        for set_size in POOLS:
            progress((set_size - 1) / len(POOLS))
            kept = fit.allowed & (weakest.z > cutoff) | required
            self._search_round(weakest, kept | kept.T, set_size)
        explain = partial(_explain, fit, alpha, weakest)
        return Ruling(kept=weakest.z > cutoff, explain=explain, trace=weakest)

    def _search_round(self, weakest: Weakest, adjacent: BoolArray, set_size: int) -> None:
        z, given = np.full_like(weakest.z, np.inf), weakest.given.copy()
        for centre in np.flatnonzero(adjacent.sum(axis=1) > set_size).tolist():
            neighbours = adjacent[centre].nonzero()[0]
            if neighbours.size > POOLS[set_size]:
                neighbours = neighbours[np.argsort(-weakest.z[centre, neighbours])]
            found = self._search(centre, neighbours, set_size)
            z[centre, neighbours], given[centre, neighbours, :set_size] = found
        z *= np.sqrt(self._fit.sample.n_rows - set_size - 3)
        for side_z, side_given in ((z, given), (z.T, given.transpose(1, 0, 2))):
            weaker = side_z < weakest.z
            weakest.z[weaker], weakest.given[weaker] = side_z[weaker], side_given[weaker]

    def _search(self, centre: int, neighbours: IntArray, set_size: int) -> Separation:
        key = centre, set_size, neighbours.tobytes()
        if key not in self._searched:
            correlation, pool = self._fit.sample.correlation, POOLS[set_size]
            self._searched[key] = weakest_links(correlation, centre, neighbours, pool, set_size)
        return self._searched[key]


def _explain(fit: Fit, alpha: float, weakest: Weakest, effect: int, cause: int) -> Evidence:
    z = float(weakest.z[effect, cause])
    given = tuple(fit.names[column] for column in weakest.given[effect, cause] if column >= 0)
    p_value = float(normal_p(z))
    test = f"|z| = {z:.2f}, {p_text(p_value)}"
    if z > normal_cutoff(alpha):
        reason = (
            f"Kept: no tested set of up to {len(POOLS)} neighbours separates the two. They are "
            f"least related given {listed(given)}: {test} ≤ α = {alpha:g}."
        )
    else:
        reason = (
            f"Cut: given {listed(given)}, the two are not clearly related: {test} > α = {alpha:g}."
        )
    return Evidence("Fisher z", reason, given, z, p_value)
