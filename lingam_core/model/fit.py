"""A fitted model: a causal order, and the weight of every edge that the order allows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.knowledge import Constraints, Knowledge
from lingam_core.model.messages import Caveat
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, earlier, freeze


class Doubts(NamedTuple):
    near_gaussian: BoolArray
    caveats: tuple[Caveat, ...]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Fit(Displayed):
    """What an estimator found, before any edge is pruned.

    Arrays follow the table's column order, matrices are [effect, cause], and
    `coefficients`, `error_sd` and `unmixing` describe the standardised table.
    """

    sample: Sample
    method: str
    sequence: IntArray  # column numbers, causes first
    coefficients: FloatArray  # B of the full model; still holds edges that knowledge forbids
    error_sd: FloatArray
    unmixing: FloatArray | None  # ICA's W with matched rows, if the estimator has one
    steps: object  # the estimator's own record of its intermediate results
    knowledge: Knowledge
    constraints: Constraints
    seed: int
    find_doubts: Callable[[], Doubts]  # on first use, which spares resamples and trials the tests

    _shown = ("weights",)

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def names(self) -> tuple[str, ...]:
        return self.sample.names

    @property
    def order(self) -> list[str]:
        """Column names, causes first."""
        return [self.names[column] for column in self.sequence]

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        return self._doubts.caveats

    @property
    def near_gaussian(self) -> BoolArray:
        """Which errors cannot be told from Gaussian ones."""
        return self._doubts.near_gaussian

    @cached_property
    def _doubts(self) -> Doubts:
        return self.find_doubts()

    @cached_property
    def allowed(self) -> BoolArray:
        """The edges that both the order and the knowledge allow."""
        allowed = earlier(self.sequence) & ~self.constraints.forbidden
        allowed.flags.writeable = False
        return allowed

    @property
    def weights(self) -> pd.DataFrame:
        """The estimator's unpruned weights in the table's units; rows are effects."""
        weights = self.sample.in_units(self.coefficients * self.allowed) + 0.0
        return pd.DataFrame(weights, index=list(self.names), columns=list(self.names))

    def __repr__(self) -> str:
        return f"<Fit by {self.method}: order {', '.join(self.order)}>"
