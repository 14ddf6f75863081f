"""Search for the causal order whose best graph costs least.

An order's cost is a sum over variables, each with its parents chosen among its predecessors.
Sliding one variable past a neighbour changes the choices of those two alone, so every place for
it can be priced in one pass (as in BOSS, Andrews et al. 2023, and FLOP, Wienöbst et al. 2025).
When no single move helps, the order is shaken and the climb repeated.

Every choice goes by position in the order or by the data, never by column number.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray
from lingam_core.stats.stepwise import Family, Stepwise, to_bits

TIE = 1e-5  # costs closer than this differ by rounding
HOPELESS = 0.1  # nats a row, above a base of 30: a slide that has cost this much seldom recovers
OVERRUN = 10  # the first climb may take this many times the effort allowed


class State(NamedTuple):
    order: list[int]
    families: list[Family]  # by column

    @property
    def cost(self) -> float:
        return sum(family.cost for family in self.families)

    @property
    def bits(self) -> list[int]:
        return [family.bits for family in self.families]

    @property
    def adjacency(self) -> BoolArray:
        adjacency = np.zeros((len(self.order),) * 2, dtype=bool)
        for effect, family in enumerate(self.families):
            adjacency[effect, family.parents] = True
        return adjacency


class Slide(NamedTuple):
    """One variable tried at every place."""

    variable: int
    order: tuple[int, ...]  # before it moved
    changes: dict[int, float]  # in cost, at each place where the graph differs from the last place
    change: float  # that of the place chosen; 0 if it stayed


class _Move(NamedTuple):
    change: float
    place: int
    families: dict[int, Family]


class Progression(NamedTuple):
    """The course of one search."""

    start: State
    climbed: State  # where single moves ran out
    end: State
    slides: list[Slide]  # those of the first climb, if it was thorough
    shakes: list[float]  # the cost that each shake came to, kept or not
    finished: bool  # false if the effort ran out in the middle of a climb


class OrderSearch:
    """Iterated local search over the orders that put i after j wherever `after[i, j]`."""

    def __init__(
        self,
        stepwise: Stepwise,
        after: BoolArray,
        *,
        bonus: Callable[[int, Family], float] = lambda effect, family: 0.0,
        tick: Callable[[], None] = lambda: None,
    ) -> None:
        self._stepwise, self._bonus, self._tick = stepwise, bonus, tick
        self._after = [to_bits(row) for row in after]
        self._leaders = [np.flatnonzero(row).tolist() for row in after]
        self._size = len(after)
        self._limit, self._hopeless = inf, 30 + HOPELESS * stepwise.n_rows

    def start(self, order: list[int], hints: list[int] | None = None) -> State:
        """Choose parents for an order, starting from the hinted ones if there are any."""
        families, before = {}, 0
        for effect in order:
            self._tick()
            bits = hints[effect] if hints else self._stepwise.from_both_ends(effect, before).bits
            families[effect] = self._family(effect, bits & before, before)
            before |= 1 << effect
        return State(list(order), [families[effect] for effect in range(self._size)])

    def improve(
        self,
        start: State,
        rng: np.random.Generator,
        patience: float,
        effort: float,
        *,
        thorough: bool,
    ) -> Progression:
        """Climb, then shake until `patience` shakes in a row fail or the `effort` is spent.

        A `thorough` first climb tries every place, and is logged; others stop hopeless slides.
        Effort is counted and not timed, so that the answer does not depend on the machine.
        """
        slides: list[Slide] = []
        shakes: list[float] = []
        self._limit = self._stepwise.effort + OVERRUN * effort
        state = climbed = self._climb(start, -1, slides if thorough else None)
        enough, failures = self._stepwise.effort + effort, 0
        while failures < patience and self._stepwise.effort < min(enough, self._limit):
            shaken = self._shake(state, rng)
            shakes.append(shaken.cost)
            failures = 0 if shaken.cost < state.cost - TIE else failures + 1
            if shaken.cost < state.cost + TIE:
                state = shaken
        end = self._climb(state, -1)
        return Progression(start, climbed, end, slides, shakes, self._stepwise.effort < self._limit)

    def _climb(self, state: State, todo: int, log: list[Slide] | None = None) -> State:
        """Move variables to their best places until none is left `todo`."""
        state = State(list(state.order), list(state.families))
        todo &= (1 << self._size) - 1
        while todo and self._stepwise.effort < self._limit:
            for variable in list(state.order):
                if todo >> variable & 1:
                    todo = (todo | self._reinsert(state, variable, log)) & ~(1 << variable)
        return state

    def _shake(self, state: State, rng: np.random.Generator) -> State:
        """Turn one family back to front, and climb from there."""
        self._stepwise.effort += 40 + 5 * self._size
        order = _reshuffled(state, rng)
        sizes = np.array([len(state.families[effect].parents) for effect in order]) ** 2 + 0.01
        effect = order[rng.choice(self._size, p=sizes / sizes.sum())]
        members = state.families[effect].bits | 1 << effect
        place = {variable: place for place, variable in enumerate(order)}
        turned = [variable for variable in order if members >> variable & 1]
        place.update(zip(turned, [place[variable] for variable in reversed(turned)], strict=True))
        for variable in state.order:
            place[variable] = max(place[other] for other in [variable, *self._leaders[variable]])
        hints = state.bits
        shaken, todo = self.start(sorted(state.order, key=place.__getitem__), hints), 0
        for effect, (old, new) in enumerate(zip(hints, shaken.families, strict=True)):
            if old != new.bits:
                todo |= 1 << effect | old | new.bits
        return self._climb(shaken, todo)

    def _family(self, effect: int, start: int, allowed: int) -> Family:
        family = self._stepwise.settle(effect, start, allowed)
        if not family.priced:
            family.cost -= self._bonus(effect, family)
            family.priced = True
        return family

    def _reinsert(self, state: State, variable: int, log: list[Slide] | None) -> int:
        """Move one variable to its best place. Returns the variables whose families changed."""
        self._tick()
        self._stepwise.effort += 5 + self._size / 4
        home = state.order.index(variable)
        before = sum(1 << other for other in state.order[:home])
        most = self._hopeless if log is None else inf
        moves = self._slide(state, variable, before, range(home - 1, -1, -1), most)
        moves += self._slide(state, variable, before, range(home + 1, self._size), most)
        best = _Move(0.0, home, {})
        for move in moves:
            if move.change < best.change - TIE:
                best = move
        if log is not None:
            changes = {move.place: move.change for move in moves}
            log.append(Slide(variable, tuple(state.order), changes, best.change))
        state.order.insert(best.place, state.order.pop(home))
        touched = 0
        for effect, family in best.families.items():
            touched |= 1 << effect | family.bits | state.families[effect].bits
            state.families[effect] = family
        return touched

    def _slide(
        self, state: State, variable: int, before: int, places: range, most: float
    ) -> list[_Move]:
        """Pass the variables at these places one by one, and list the moves that matter."""
        order, families = state
        own, bit, earlier = families[variable], 1 << variable, places.step < 0
        change, changed, moves = -own.cost, {}, []
        for place in places:
            other = order[place]
            theirs, other_bit = families[other], 1 << other
            before ^= other_bit
            if earlier:
                if self._after[variable] & other_bit:
                    break
                mine_moves, theirs_move = own.bits & other_bit > 0, variable in theirs.wanted
            else:
                if self._after[other] & bit:
                    break
                mine_moves, theirs_move = other in own.wanted, theirs.bits & bit > 0
            if mine_moves:
                own = self._family(variable, own.bits & before, before)
            if theirs_move:
                choices = before | bit if earlier else before ^ other_bit
                changed[other] = self._family(other, theirs.bits & choices, choices)
                change += changed[other].cost - theirs.cost
            if mine_moves or theirs_move:
                moves.append(_Move(change + own.cost, place, changed | {variable: own}))
                if change + own.cost > most:
                    break
        return moves


def _reshuffled(state: State, rng: np.random.Generator) -> list[int]:
    """A random order that allows the same graph."""
    key = dict(zip(state.order, rng.random(len(state.order)).tolist(), strict=True))
    if rng.random() < 0.5:
        for effect in state.order:
            for cause in state.families[effect].parents.tolist():
                key[effect] = max(key[effect], key[cause])
    else:
        for effect in reversed(state.order):
            for cause in state.families[effect].parents.tolist():
                key[cause] = min(key[effect], key[cause])
    return sorted(state.order, key=key.__getitem__)
