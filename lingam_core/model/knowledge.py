"""What the user knows about the graph before seeing the data."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from lingam_core.model.messages import InputError, listed
from lingam_core.stats.arrays import BoolArray

Edge = tuple[str, str]  # (cause, effect)


class Constraints(NamedTuple):
    """Knowledge as [effect, cause] matrices over one table's columns."""

    forbidden: BoolArray
    required: BoolArray
    after: BoolArray  # [i, j]: i must come after j in the order; transitively closed


@dataclass(frozen=True, kw_only=True)
class Knowledge:
    """Prior knowledge, by column name. Edges are (cause, effect) pairs.

    No variable causes one in an earlier tier; a root has no causes and a sink no effects.
    Knowledge that contradicts itself raises InputError, which shows the cycle.

    >>> Knowledge(tiers=[["a"], ["b"]], required=[("b", "a")])  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    lingam_core.model.messages.InputError: The knowledge goes round in a cycle: ...
    """

    tiers: Sequence[Sequence[str]] = ()
    roots: Sequence[str] = ()
    sinks: Sequence[str] = ()
    forbidden: Sequence[Edge] = ()
    required: Sequence[Edge] = ()

    def __post_init__(self) -> None:
        # Tuples make it hashable, and so usable as a cache key.
        tidy = {
            "tiers": tuple(names for tier in self.tiers if (names := _names(tier))),
            "roots": _names(self.roots),
            "sinks": _names(self.sinks),
            "forbidden": _edges(self.forbidden),
            "required": _edges(self.required),
        }
        for field, value in tidy.items():
            object.__setattr__(self, field, value)
        self._refuse_clashes()
        self._refuse_cycles()

    def __bool__(self) -> bool:
        return bool(self.names)

    @property
    def names(self) -> tuple[str, ...]:
        """Every variable that the knowledge mentions."""
        groups = (*self.tiers, self.roots, self.sinks, *self.forbidden, *self.required)
        return tuple(dict.fromkeys(name for group in groups for name in group))

    def about(self, names: Sequence[str]) -> "Knowledge":
        """The part of this knowledge that concerns only these variables."""
        present = set(names)
        return Knowledge(
            tiers=[[name for name in tier if name in present] for tier in self.tiers],
            roots=[name for name in self.roots if name in present],
            sinks=[name for name in self.sinks if name in present],
            forbidden=[edge for edge in self.forbidden if present.issuperset(edge)],
            required=[edge for edge in self.required if present.issuperset(edge)],
        )

    def constraints(self, names: Sequence[str]) -> Constraints:
        """What this knowledge implies for a table with these columns."""
        size = len(names)
        forbidden, required, after = np.zeros((3, size, size), dtype=bool)
        if not self:
            return Constraints(forbidden, required, after)
        index = {name: column for column, name in enumerate(names)}
        if unknown := [repr(name) for name in self.names if name not in index]:
            raise InputError(
                f"The knowledge names {listed(unknown)}, which the table does not have. "
                f"Its columns are {listed(names)}."
            )
        tier = np.full(size, np.nan)
        for level, members in enumerate(self.tiers):
            tier[[index[name] for name in members]] = level
        for matrix, edges in ((forbidden, self.forbidden), (required, self.required)):
            for cause, effect in edges:
                matrix[index[effect], index[cause]] = True
        after = _closure((tier[:, None] > tier) | required)
        root = np.array([name in self.roots for name in names])
        sink = np.array([name in self.sinks for name in names])
        forbidden |= after.T | root[:, None] | sink
        np.fill_diagonal(forbidden, False)
        # Whatever its tier, a variable with no causes can go first and one with no effects last.
        stage = np.where(root, 0, np.where(sink, 2, 1))
        after = (stage[:, None] > stage) | (after & (stage[:, None] == stage))
        return Constraints(forbidden, required, after)

    def _refuse_clashes(self) -> None:
        seen: set[str] = set()
        for tier in self.tiers:
            if twice := seen.intersection(tier):
                raise InputError(f"{min(twice)!r} is in two tiers. Keep it in one.")
            seen.update(tier)
        forbidden = set(self.forbidden)
        for cause, effect in self.required:
            clashes = {
                "it is also forbidden": (cause, effect) in forbidden,
                f"{effect!r} is a root, which has no causes": effect in self.roots,
                f"{cause!r} is a sink, which has no effects": cause in self.sinks,
            }
            for clash, holds in clashes.items():
                if holds:
                    raise InputError(
                        f"The edge {cause} → {effect} is required, but {clash}. Remove one of "
                        "the two."
                    )

    def _refuse_cycles(self) -> None:
        steps = [step for tiers in pairwise(self.tiers) for step in product(*tiers)]
        if cycle := find_cycle([*steps, *self.required]):
            reasons = (
                f"{first} → {second} is required"
                if (first, second) in self.required
                else f"{first} is in an earlier tier than {second}"
                for first, second in pairwise(cycle)
            )
            raise InputError(
                f"The knowledge goes round in a cycle: {' → '.join(cycle)} "
                f"({'; '.join(reasons)}). Remove one of these."
            )


def find_cycle(edges: Sequence[Edge]) -> list[str]:
    """One directed cycle, from cause to effect and back to its start; empty if there is none.

    >>> find_cycle([("a", "b"), ("b", "a")])
    ['b', 'a', 'b']
    """
    sorter: TopologicalSorter[str] = TopologicalSorter()
    for cause, effect in edges:
        sorter.add(effect, cause)
    try:
        sorter.prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _closure(relation: BoolArray) -> BoolArray:
    closed = relation.copy()
    for middle in range(len(closed)):
        closed |= closed[:, middle, None] & closed[middle]
    return closed


def _names(names: Sequence[str]) -> tuple[str, ...]:
    # A bare string is one name, not a list of letters.
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(map(str, names)))


def _edges(edges: Sequence[Edge]) -> tuple[Edge, ...]:
    for edge in edges:
        if isinstance(edge, str) or len(edge) != 2:
            raise InputError(f"An edge is a (cause, effect) pair, but one is {edge!r}.")
    return tuple(dict.fromkeys((str(cause), str(effect)) for cause, effect in edges))
