"""ICA-LiNGAM (Shimizu, Hoyer, Hyvärinen and Kerminen 2006).

If x = Bx + e with independent non-Gaussian errors, then e = (I − B)x, so ICA's unmixing matrix
W is I − B with its rows shuffled and rescaled. Only one shuffle leaves no zero on the diagonal,
and that diagonal gives the scales.

The published row matching and ordering depend on the columns' units. By default they run on W
with each column scaled to length 1, which does not.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lingam_core.estimators.contract import Estimate, Request
from lingam_core.model.messages import Caveat
from lingam_core.stats.arrays import FloatArray, IntArray, earlier, freeze, rank_of
from lingam_core.stats.ica import Rotation, find_rotation, inverse_root, whiten
from lingam_core.stats.ordering import LARGEST_EXACT, exact_order, match_rows, peeled_order

DOUBTFUL_SHARE, BAD_SHARE = 0.05, 0.2
# The tutorial's guide: (variables, rows), with straight lines between on log scales.
ROWS_GUIDE = ((10, 200), (20, 1000), (100, 5000), (200, 10_000))


@dataclass(frozen=True, kw_only=True, eq=False)
class IcaSteps:
    """Every intermediate matrix. They act on the standardised table, in its column order."""

    whitening: FloatArray
    rotation: Rotation
    unmixing: FloatArray  # W = rotation · whitening, its rows in no meaningful order
    rows: IntArray  # the row of W matched to each variable
    sequence: IntArray
    unit_free: bool

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def matched(self) -> FloatArray:
        return self.unmixing[self.rows]

    @property
    def scaled(self) -> FloatArray:
        """W′, with ones on the diagonal."""
        return self.matched / self.matched.diagonal()[:, None]

    @property
    def effects(self) -> FloatArray:
        """B = I − W′, before the entries against the order are zeroed."""
        return np.eye(len(self.rows)) - self.scaled

    @property
    def upper_share(self) -> float:
        """The authors' triangularity diagnostic: the share of ΣB² against the order."""
        squares = self.effects**2
        return float(squares[~earlier(self.sequence)].sum() / max(squares.sum(), 1e-300))


def estimate(request: Request) -> Estimate:
    sample, after = request.sample, request.constraints.after
    # Sorting by a unit-free statistic keeps even the rounding independent of the column order.
    columns = np.argsort(np.ptp(sample.standardised, axis=0))
    # With divisor n, as in the authors' package, the mean square of each source is exactly 1.
    whitening = inverse_root(sample.correlation * (1 - 1 / sample.n_rows))
    rotation = find_rotation(
        whiten(sample.standardised, whitening[columns]), progress=request.progress
    )
    rotation = rotation._replace(matrix=rotation.matrix[:, rank_of(columns)])
    unmixing = rotation.matrix @ whitening

    if request.unit_free:
        size = np.abs(unmixing) / np.linalg.norm(unmixing, axis=0)
        rows = match_rows(-np.log(np.maximum(size, 1e-300)))
        size = size[rows]
    else:
        size = np.abs(unmixing) / sample.sd
        rows = match_rows(1 / np.maximum(size, 1e-300))
        size = size[rows] / size[rows].diagonal()[:, None]
    np.fill_diagonal(size, 0)
    if sample.n_variables <= LARGEST_EXACT:
        sequence = exact_order(size, after)
    else:
        sequence = peeled_order(size, after, first_free=not request.unit_free)

    steps = IcaSteps(
        whitening=whitening,
        rotation=rotation,
        unmixing=unmixing,
        rows=rows,
        sequence=sequence,
        unit_free=request.unit_free,
    )
    caveats = _caveats(steps, sample.n_rows, constrained=bool(after.any()))
    return Estimate(sequence=sequence, steps=steps, unmixing=steps.matched, caveats=caveats)


@cache
def _rows_wanted(n_variables: int) -> float:
    return round(float(np.exp(np.interp(np.log(n_variables), *np.log(ROWS_GUIDE).T))), -1)


def _caveats(steps: IcaSteps, n_rows: int, *, constrained: bool) -> tuple[Caveat, ...]:
    caveats, n_variables = [], len(steps.rows)
    if not steps.rotation.converged:
        text = (
            f"ICA did not converge in {len(steps.rotation.turns)} iterations, so the order is "
            "unreliable. Use more rows or another estimator."
        )
        caveats.append(Caveat("no-convergence", text))
    if (share := steps.upper_share) > DOUBTFUL_SHARE:
        remedy = (
            "Either the data breaks an assumption, or it disagrees with the order you gave."
            if constrained
            else "Try the search, or add prior knowledge."
        )
        text = (
            f"The causal order {'fits badly' if share > BAD_SHARE else 'is doubtful'}: {share:.0%} "
            f"of the effects that ICA found run against it, by squared weight. {remedy}"
        )
        caveats.append(Caveat("not-triangular", text))
    if n_rows < (wanted := _rows_wanted(n_variables)):
        text = (
            f"ICA usually needs about {wanted:,.0f} rows for {n_variables} variables, and this "
            f"table has {n_rows:,}. Use more rows, fewer variables or another estimator."
        )
        caveats.append(Caveat("few-rows", text))
    return tuple(caveats)
