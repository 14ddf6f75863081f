"""DirectLiNGAM (Shimizu et al. 2011), with the pairwise measure of Hyvärinen and Smith (2013).

A variable with no causes is independent of the residuals that it leaves in the others. Find the
variable that comes closest, put it next in the order, regress it out of the rest, and repeat.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from lingam_core.estimators.contract import Estimate, Request
from lingam_core.model.messages import Progress, no_progress
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, freeze, rank_of
from lingam_core.stats.exogeneity import likelihood_ratios, peel_roots


class Round(NamedTuple):
    """One choice of root, in full. Arrays follow the table's column order."""

    left: BoolArray  # the variables not yet placed
    candidates: BoolArray  # those of them that the knowledge lets go next
    ratios: FloatArray  # D[i, j]: positive where i → j is likelier than j → i; NaN once placed
    winner: int

    @property
    def against(self) -> FloatArray:
        """The evidence against each variable being a root."""
        return np.nansum(np.minimum(self.ratios, 0) ** 2, axis=1)


@dataclass(frozen=True, kw_only=True, eq=False)
class DirectSteps:
    """The rounds of DirectLiNGAM. The fit skips most pairs, so a round is redone on request."""

    sample: Sample
    sequence: IntArray
    after: BoolArray

    def __post_init__(self) -> None:
        freeze(self)

    def round(self, place: int, progress: Progress = no_progress) -> Round:
        """The round that fills this place in the order, counting from 0."""
        left, placed = rank_of(self.sequence) >= place, self.sequence[:place]
        ratios = likelihood_ratios(self.sample.standardised, placed, partial(progress, 0.5))
        candidates = left & ~self.after[:, left].any(axis=1)
        return Round(left, candidates, ratios, int(self.sequence[place]))


def estimate(request: Request) -> Estimate:
    sample, after = request.sample, request.constraints.after
    sequence = request.given_order
    if sequence is None:
        sequence = peel_roots(sample.standardised, after, request.progress)
    steps = DirectSteps(sample=sample, sequence=sequence, after=after)
    return Estimate(sequence=sequence, steps=steps)


def seconds(n_rows: int, n_variables: int) -> float:
    return 2e-4 * n_variables + 1e-8 * n_rows * n_variables**2
