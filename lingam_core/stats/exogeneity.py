"""Which variable is most likely to have no causes? (Hyvärinen and Smith 2013)

For standardised u, the negentropy is about

    J(u) = 79.047 (mean log cosh u − 0.37457)² + 7.4129 (mean u·exp(−u²/2))².

With r_j|i the standardised residual of j on i, D_ij = J(x_i) + J(r_j|i) − J(x_j) − J(r_i|j) is
the log-likelihood ratio, per row, of i → j against j → i. The evidence against i being a root is
Σ_j min(0, D_ij)², and the variable with the least is taken out and regressed from the rest.

Only the least sum matters, so a candidate is dropped once a few of its terms pass a complete
sum. The terms that were largest in the last round are tried first, which leaves most pairs
untouched. They are computed in single precision, and a close finish is redone in double.
"""

from collections.abc import Callable
from functools import partial
from math import log

import numpy as np

from lingam_core.stats.arrays import BLOCK_CELLS, BoolArray, FloatArray, IntArray, reorder
from lingam_core.stats.ica import sum_log_cosh

EVEN_WEIGHT, GAUSSIAN_EVEN, ODD_WEIGHT = 79.047, 0.37457, 7.4129
ROUNDING = 1e-6  # a generous bound on the single-precision error of one D, while J is small
FEW_CELLS = 100_000  # below this, all pairs at once cost less than choosing among them
STRIP = 1 << 13  # rows at a time


def peel_roots(
    standardised: FloatArray,
    after: BoolArray,
    progress: Callable[[float], None] = lambda done: None,
) -> IntArray:
    """DirectLiNGAM's order, with i placed after j wherever `after[i, j]`."""
    size = standardised.shape[1]
    pool, order = Pool(standardised), np.empty(size, dtype=int)
    for place in range(size):
        pool.tick = partial(progress, 1 - (1 - place / size) ** 2)
        winner = _Round(pool).winner(reorder(after, pool.columns).sum(axis=1) == 0)
        order[place] = pool.columns[winner]
        pool.take_out(winner)
    return order


def likelihood_ratios(
    standardised: FloatArray, placed: IntArray, tick: Callable[[], None]
) -> FloatArray:
    """Every D_ij once the `placed` variables are regressed out; NaN in their rows and columns."""
    size = standardised.shape[1]
    pool, ratios = Pool(standardised), np.full((size, size), np.nan)
    pool.tick = tick
    for column in placed:
        pool.take_out(pool.columns.tolist().index(column))
    first, second = np.triu_indices(len(pool.columns), 1)
    found = pool.ratios(first, second, exact=False)
    ratios[pool.columns[first], pool.columns[second]] = found
    ratios[pool.columns[second], pool.columns[first]] = -found
    return ratios


class Pool:
    """The variables not yet placed, with the placed ones regressed out, at variance 1."""

    def __init__(self, standardised: FloatArray) -> None:
        n_rows, size = standardised.shape
        self.columns = np.arange(size)
        self.double = np.multiply(standardised.T, np.sqrt(n_rows / (n_rows - 1)), order="C")
        self.single = self.double.astype(np.float32)
        self.correlation = self.double @ self.double.T / n_rows
        self.terms = np.zeros((size, size))  # each min(0, D)², as last computed
        self.tick: Callable[[], None] = lambda: None
        self._own: dict[bool, FloatArray] = {}

    def take_out(self, index: int) -> None:
        """Regress one variable out of the others, and let the last take its place."""
        root, last = self.double[index].copy(), len(self.columns) - 1
        kept = np.arange(last)
        kept[index : index + 1] = last
        self.double[index] = self.double[last]
        self.double, self.single = self.double[:last], self.single[:last]
        slope = self.correlation[kept, index]
        scale = 1 / np.sqrt(1 - slope**2)
        for some in _groups(last, len(root)):
            block = self.double[some]
            block -= slope[some, None] * root
            block *= scale[some, None]
            self.single[some] = block
        self.columns, self.terms = self.columns[kept], self.terms[kept[:, None], kept]
        shared = self.correlation[kept[:, None], kept] - slope[:, None] * slope
        self.correlation = shared * scale * scale[:, None]
        self._own = {}

    def own(self, exact: bool) -> FloatArray:
        """J of each variable."""
        if exact not in self._own:
            every = np.arange(len(self.columns))
            self._own[exact] = self._negentropy(every, every, np.zeros(len(every)), exact)
        return self._own[exact]

    def ratios(self, first: IntArray, second: IntArray, *, exact: bool) -> FloatArray:
        """D for these pairs."""
        targets, causes = np.concatenate([second, first]), np.concatenate([first, second])
        both = self._negentropy(targets, causes, self.correlation[targets, causes], exact)
        both += self.own(exact)[causes]
        return both[: len(first)] - both[len(first) :]

    def _negentropy(
        self, targets: IntArray, causes: IntArray, slope: FloatArray, exact: bool
    ) -> FloatArray:
        """J of each target's standardised residual on its cause."""
        values = self.double if exact else self.single
        scale = 1 / np.sqrt(1 - slope**2)
        weights = np.array([slope, scale], dtype=values.dtype)[:, :, None]
        n_rows, sums = values.shape[1], np.zeros((2, len(targets)))
        for start in range(0, n_rows, STRIP):
            strip = values[:, start : start + STRIP]
            for some in _groups(len(targets), strip.shape[1]):
                self.tick()
                residual, spare = strip[targets[some]], strip[causes[some]]
                spare *= weights[0, some]
                residual -= spare
                residual *= weights[1, some]
                sums[:, some] += _contrasts(residual, spare)
        even, odd = sums / n_rows
        found = EVEN_WEIGHT * (even - GAUSSIAN_EVEN) ** 2 + ODD_WEIGHT * odd**2
        # Single precision loses the small difference of two near-copies.
        if not exact and (close := scale > 100).any():
            found[close] = self._negentropy(targets[close], causes[close], slope[close], True)
        return found


def _contrasts(u: FloatArray, spare: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Σ log cosh u and Σ u·exp(−u²/2) along each row, using `spare` as working space."""
    even = sum_log_cosh(u, spare)
    np.square(u, out=spare)
    spare *= -0.5 / log(2)
    return even, np.vecdot(np.exp2(spare, out=spare), u)


def _groups(count: int, length: int) -> list[slice]:
    step = max(BLOCK_CELLS // length, 1)
    return [slice(start, start + step) for start in range(0, count, step)]


class _Round:
    """One choice of root, by branch and bound."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.known = np.eye(len(pool.columns), dtype=bool)

    def winner(self, free: BoolArray) -> int:
        """The free variable with the least evidence against it."""
        if np.count_nonzero(free) == 1:
            return int(free.argmax())
        pool, size = self.pool, len(free)
        if size * pool.single.size < FEW_CELLS:
            self._learn(~self.known, exact=False)
        # Square roots of the sums are norms, so rounding moves them by no more than this.
        margin = ROUNDING * (0.3 + 3 * np.sqrt(pool.own(False).max()))
        batch = 1
        while True:
            sums = np.where(free, np.vecdot(pool.terms, self.known), np.inf)
            complete = self.known.all(axis=1)
            close = free & (np.sqrt(sums) <= np.sqrt(sums[complete].min(initial=np.inf)) + margin)
            if not (open_rows := np.flatnonzero(close & ~complete)).size:
                break
            self._learn(self._next_terms(open_rows, batch), exact=False)
            batch *= 2
        if np.count_nonzero(close) > 1:
            self._learn(close[:, None] & (pool.terms > 0), exact=True)
            sums = np.vecdot(pool.terms, self.known)
        return int(np.where(close, sums, np.inf).argmin())

    def _next_terms(self, rows: IntArray, batch: int) -> BoolArray:
        """The likeliest large terms of these candidates, and all terms of the favourite."""
        pool, wanted = self.pool, np.zeros_like(self.known)
        promise = pool.terms[rows] + 1e-6 * pool.correlation[rows] ** 4
        best = np.argsort(np.where(self.known[rows], 1, -promise), axis=1)[:, :batch]
        wanted[rows[:, None], best] = True
        totals = pool.terms.sum(axis=1)
        favourite = rows[totals[rows].argmin()]
        if totals[favourite] < totals[self.known.all(axis=1)].min(initial=np.inf):
            wanted[favourite] = True
        return wanted & ~self.known

    def _learn(self, wanted: BoolArray, *, exact: bool) -> None:
        wanted = wanted | wanted.T
        first, second = np.nonzero(wanted)
        first, second = first[first < second], second[first < second]
        ratios = self.pool.ratios(first, second, exact=exact)
        self.pool.terms[first, second] = np.minimum(ratios, 0) ** 2
        self.pool.terms[second, first] = np.maximum(ratios, 0) ** 2
        self.known |= wanted
