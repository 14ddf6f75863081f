"""The numbers that a model is fitted to."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from lingam_core.stats.arrays import FloatArray, freeze


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Sample:
    """A numeric table, standardised once, with the moments that every method needs."""

    names: tuple[str, ...]
    standardised: FloatArray  # (n_rows, n_variables), column-major; mean 0 and sd 1
    mean: FloatArray
    sd: FloatArray  # divisor n − 1
    correlation: FloatArray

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

    def in_units(self, standardised_weights: FloatArray) -> FloatArray:
        """Convert an [effect, cause] matrix from standard deviations to the table's units."""
        return standardised_weights * self.sd[:, None] / self.sd

    def __repr__(self) -> str:
        return f"<Sample: {self.n_rows} rows, {self.n_variables} variables>"
