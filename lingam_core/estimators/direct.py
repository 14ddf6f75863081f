"""DirectLiNGAM (Shimizu et al. 2011), with the pairwise measure of Hyvärinen and Smith (2013).

A variable with no causes is independent of the residuals that it leaves in the others. Find the
variable that comes closest, put it next in the order, regress it out of the rest, and repeat.
"""

from dataclasses import dataclass

from lingam_core.estimators.contract import Estimate, Request
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, freeze, rank_of
from lingam_core.stats.exogeneity import likelihood_ratios, peel_roots


@dataclass(frozen=True, kw_only=True, eq=False)
class DirectSteps:
    """The rounds of DirectLiNGAM. Round k, from 0, places `sequence[k]`."""

    sample: Sample
    sequence: IntArray
    after: BoolArray

    def __post_init__(self) -> None:
        freeze(self)

    def candidates(self, place: int) -> BoolArray:
        """The variables that the knowledge lets go next."""
        left = rank_of(self.sequence) >= place
        return left & ~self.after[:, left].any(axis=1)

    def ratios(self, place: int) -> FloatArray:
        """D[i, j] in this round: positive where i → j is likelier than j → i, NaN once placed.

        The fit skips most pairs, so these are computed on request.
        """
        return likelihood_ratios(self.sample.standardised, self.sequence[:place])


def estimate(request: Request) -> Estimate:
    sample, after = request.sample, request.constraints.after
    sequence = request.given_order
    if sequence is None:
        sequence = peel_roots(sample.standardised, after, request.progress)
    steps = DirectSteps(sample=sample, sequence=sequence, after=after)
    return Estimate(sequence=sequence, steps=steps)


def seconds(n_rows: int, n_variables: int) -> float:
    return 3e-4 * n_variables + 1e-8 * n_rows * n_variables**2
