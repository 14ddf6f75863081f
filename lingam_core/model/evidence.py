"""A pruner's decisions, and its reasons for them."""

from collections.abc import Callable
from dataclasses import dataclass
from math import nan
from typing import NamedTuple

from lingam_core.model.messages import Caveat, Progress
from lingam_core.stats.arrays import BoolArray, freeze


class Evidence(NamedTuple):
    """Why one edge was kept or cut: the test that settled it."""

    test: str
    reason: str  # a plain-text sentence with the numbers, starting "Kept" or "Cut"
    given: tuple[str, ...] = ()  # the variables that the test held fixed
    statistic: float = nan
    p_value: float = nan


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruling:
    """One pruner's decisions at one level.

    Evidence is worded on request, because a path at 100 variables holds 300,000 decisions.
    """

    kept: BoolArray  # [effect, cause], in the table's column order
    explain: Callable[[int, int], Evidence]  # (effect, cause), for an edge the pruner judged
    trace: object = None  # the pruner's own record of its steps
    caveats: tuple[Caveat, ...] = ()

    def __post_init__(self) -> None:
        freeze(self)


# A pruner set up for one fit. It is called with α and a progress callback, may reuse work from
# other levels, and must stay usable after the callback has raised to stop it.
Judge = Callable[[float, Progress], Ruling]
