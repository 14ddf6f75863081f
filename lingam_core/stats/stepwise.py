"""Choose each variable's parents by adding and dropping one at a time, by t-tests.

Sets of variables are integers with one bit a variable, so that they can key a cache.
"""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray
from lingam_core.stats.tails import t_cutoff

MOST_CACHED = 60_000  # families; about 50 MB
STANDS_OUT = 2  # t


def to_bits(members: BoolArray) -> int:
    """A set of variables as an integer.

    >>> to_bits(np.array([True, False, True])), from_bits(5).tolist()
    (5, [0, 2])
    """
    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")


def from_bits(bits: int) -> IntArray:
    members = []
    while bits:
        members.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return np.array(members, dtype=np.intp)


@dataclass(slots=True, eq=False)
class Family:
    """One response regressed on one set of parents."""

    bits: int
    parents: IntArray
    weights: FloatArray
    unexplained: float
    wanted: list[int]  # the variables that would pass the test if added, strongest first
    spare: int  # the bit of the weakest parent, if it fails the test
    cost: float  # minus the Gaussian log-likelihood, plus the price of the parents
    priced: bool = False  # whether a caller has added its own term to the cost


class _Solution(NamedTuple):
    weights: FloatArray
    unexplained: float
    inflation: FloatArray  # each parent's variance inflation factor
    slopes: FloatArray  # [parent, variable]: every variable regressed on the parents
    own: FloatArray  # the sd that this leaves; infinite for a parent, which adds nothing
    added: FloatArray  # adding variable j would explain added[j]² more

    def dropped_beside(self, others: IntArray) -> FloatArray:
        """[parent, other]: what dropping the parent would lose, once the other has been added."""
        overlap = self.slopes[:, others] / self.own[others]
        weights = self.weights[:, None] - overlap * self.added[others]
        return weights**2 / (self.inflation[:, None] + overlap**2)


class Stepwise:
    """Stepwise regression at level α, for every variable, from correlations alone.

    `cross[i]` holds the correlations of i's response with every variable. For ordinary least
    squares the response is the variable itself, and `cross` is the correlation matrix.
    """

    def __init__(
        self,
        correlation: FloatArray,
        cross: FloatArray,
        n_rows: float,
        alpha: float,
        required: BoolArray,
        forbidden: BoolArray,
    ) -> None:
        self.correlation, self.cross, self.n_rows = correlation, cross, n_rows
        self.size = len(correlation)
        self.required = [to_bits(row) for row in required]
        self._optional = ~required
        self._open = ~forbidden & ~np.eye(self.size, dtype=bool)
        freedom = np.maximum(n_rows - 2 - np.arange(self.size), 1)
        # Parent number k + 1 must cut the unexplained variance by the factor 1 + hurdle[k].
        hurdle = t_cutoff(alpha, freedom) ** 2 / freedom
        self._hurdle: list[float] = hurdle.tolist()
        self._price: list[float] = [0.0, *(n_rows / 2 * np.log1p(hurdle).cumsum()).tolist()]
        self._families: dict[tuple[int, int], Family] = {}
        self.effort = 0.0  # a count of the work so far, in about microseconds

    def settle(self, effect: int, start: int, allowed: int = -1) -> Family:
        """Add and drop until every parent passes and no other allowed variable would."""
        bits, seen = start | self.required[effect], set()
        while True:
            family = self._families.get((effect, bits)) or self._regress(effect, bits)
            seen.add(bits)
            for cause in family.wanted:
                if allowed >> cause & 1:
                    bits |= 1 << cause
                    break
            else:
                bits ^= family.spare
            if bits in seen:
                return family

    def refine(self, effect: int, start: int, allowed: int = -1) -> Family:
        """Settle, and also swap a parent for another variable while that fits better."""
        family = self.settle(effect, start, allowed)
        choices = from_bits(allowed & to_bits(self._open[effect]))
        while family.bits != self.required[effect]:
            fit = self._solve(effect, family.parents)
            gain = fit.added[choices] ** 2 - fit.dropped_beside(choices)
            gain[~self._optional[effect, family.parents]] = 0
            if gain.max() <= 1e-9 * fit.unexplained:
                break
            out, new = divmod(int(gain.argmax()), len(choices))
            bits = family.bits ^ (1 << int(family.parents[out]) | 1 << int(choices[new]))
            if (swapped := self.settle(effect, bits, allowed)).cost >= family.cost:
                break
            family = swapped
        return family

    def from_both_ends(self, effect: int, allowed: int = -1) -> Family:
        """The better of settling from no parents and from all that stand out among all.

        Two causes whose effects nearly cancel are missed by adding one at a time.
        """
        choices = from_bits(allowed & to_bits(self._open[effect]))
        strong = choices[np.abs(self.t_statistics(effect, choices)[choices]) > STANDS_OUT]
        grown = self.settle(effect, 0, allowed)
        shrunk = self.settle(effect, sum(1 << cause for cause in strong.tolist()), allowed)
        return shrunk if shrunk.cost < grown.cost else grown

    def replace_response(self, effect: int, cross: FloatArray) -> None:
        self.cross[effect] = cross
        self._families.clear()

    def t_statistics(self, effect: int, parents: IntArray) -> FloatArray:
        """The t of each parent given the others, and of each other variable if it were added."""
        fit, freedom = self._solve(effect, parents), self.n_rows - len(parents) - 1
        t = fit.added * np.sqrt((freedom - 1) / np.maximum(fit.unexplained - fit.added**2, 1e-16))
        t[parents] = fit.weights * np.sqrt(freedom / (fit.unexplained * fit.inflation))
        return t

    def rivals(self, effect: int, parents: IntArray) -> tuple[IntArray, FloatArray]:
        """For each parent, the variable that would lower its |t| most, and that |t|."""
        fit, choices = self._solve(effect, parents), np.flatnonzero(self._open[effect])
        left = np.maximum(fit.unexplained - fit.added[choices] ** 2, 1e-16)
        squares = fit.dropped_beside(choices) * (self.n_rows - len(parents) - 2) / left
        return choices[squares.argmin(axis=1)], np.sqrt(squares.min(axis=1))

    def _regress(self, effect: int, bits: int) -> Family:
        parents = from_bits(bits)
        fit, count = self._solve(effect, parents), len(parents)
        gain = fit.added * fit.added * self._open[effect]
        wanted = (gain > fit.unexplained / (1 + 1 / self._hurdle[count])).nonzero()[0]
        spare = 0
        if bits != self.required[effect]:
            loss = fit.weights * fit.weights / fit.inflation
            if self.required[effect]:
                loss[~self._optional[effect, parents]] = np.inf
            weakest = loss.argmin()
            if loss[weakest] < fit.unexplained * self._hurdle[count - 1]:
                spare = 1 << int(parents[weakest])
        if len(self._families) >= MOST_CACHED:
            self._families.clear()
        self.effort += 20 + count**2 * self.size / 3000 + count
        ranked = wanted[(-gain[wanted]).argsort()].tolist()
        cost = self.n_rows / 2 * log(fit.unexplained) + self._price[count]
        family = Family(bits, parents, fit.weights, fit.unexplained, ranked, spare, cost)
        self._families[effect, bits] = family
        return family

    def _solve(self, effect: int, parents: IntArray) -> _Solution:
        rows = self.correlation.take(parents, axis=0)
        precision = np.linalg.inv(rows.take(parents, axis=1))
        cross = self.cross[effect]
        shared = cross.take(parents)
        weights, slopes = precision @ shared, precision @ rows
        unexplained = max(1 - float(weights @ shared), 1e-15)
        own = 1 - np.vecdot(slopes.T, rows.T)
        own[parents] = np.inf
        own = np.sqrt(np.maximum(own, 1e-15))
        added = (cross - weights @ rows) / own
        return _Solution(weights, unexplained, precision.diagonal(), slopes, own, added)
