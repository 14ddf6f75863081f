"""The numbers that a model is fitted to."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from lingam_core.stats.arrays import BoolArray, FloatArray, freeze
from lingam_core.stats.long_run import copied_columns

ROWS_COMPARED = 48


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Sample:
    """A numeric table, standardised once, with the moments that every method needs."""

    names: tuple[str, ...]
    standardised: FloatArray  # (n_rows, n_variables), column-major; mean 0 and sd 1
    mean: FloatArray
    sd: FloatArray  # divisor n − 1
    correlation: FloatArray
    from_series: bool = False  # the rows are known to be windows of a series, in time order

    def __post_init__(self) -> None:
        freeze(self)

    @classmethod
    def of(cls, values: FloatArray, names: tuple[str, ...]) -> Self:
        """Standardise a copy of `values`. Nothing is checked here: see `screening`."""
        columns = np.array(values.T, dtype=np.float64, order="C")
        mean = columns.mean(axis=1)
        columns -= mean[:, None]
        covariance = columns @ columns.T / (len(values) - 1)
        sd = np.sqrt(covariance.diagonal())
        columns *= 1 / sd[:, None]
        correlation = covariance / sd / sd[:, None]
        return cls(names=names, standardised=columns.T, mean=mean, sd=sd, correlation=correlation)

    @property
    def n_rows(self) -> int:
        return len(self.standardised)

    @property
    def n_variables(self) -> int:
        return len(self.names)

    @property
    def frame(self) -> pd.DataFrame:
        """The table in its own units."""
        return pd.DataFrame(self.standardised * self.sd + self.mean, columns=list(self.names))

    @cached_property
    def copies(self) -> BoolArray:
        """Entry [a, b]: column a repeats what column b held a row before."""
        rows = np.arange(0, self.n_rows - 1, max(self.n_rows // ROWS_COMPARED, 1))
        values, following = (self.standardised[at] * self.sd + self.mean for at in (rows, rows + 1))
        return copied_columns(values, following, self.sd)

    @property
    def serial(self) -> bool:
        """Are the rows windows of a series? Overlapping ones are recognised, however made."""
        return self.from_series or bool(self.copies.any())

    def in_units(self, standardised_weights: FloatArray) -> FloatArray:
        """Convert an [effect, cause] matrix from standard deviations to the table's units."""
        return standardised_weights * self.sd[:, None] / self.sd

    def __repr__(self) -> str:
        return f"<Sample: {self.n_rows} rows, {self.n_variables} variables>"
