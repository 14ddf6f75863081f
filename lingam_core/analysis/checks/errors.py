"""The errors that the checks look at.

Each variable is regressed on all that come before it, not on its kept parents alone. An edge that
the pruner missed then leaves no trace in the errors, and cannot pass for a hidden cause.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lingam_core.analysis.checks.result import LEVEL
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, reorder
from lingam_core.stats.dependence import PairTests, curve_tests, independence_tests
from lingam_core.stats.multiple import holm_in_halves

MOST_POINTS = 1500  # in a picture


@dataclass(frozen=True, eq=False)
class Errors:
    """A sample's errors under one order. Arrays have one row a variable, in that order."""

    sample: Sample
    sequence: IntArray

    @property
    def names(self) -> list[str]:
        return [self.sample.names[column] for column in self.sequence]

    @cached_property
    def unmixing(self) -> FloatArray:
        """Turns rows of the standardised table into errors of variance 1."""
        factor = np.linalg.cholesky(reorder(self.sample.correlation, self.sequence))
        return np.linalg.inv(factor)[:, np.argsort(self.sequence)]

    @property
    def values(self) -> FloatArray:
        return self.unmixing @ self.sample.standardised.T

    @cached_property
    def dependence(self) -> PairTests:
        return independence_tests(self.values)

    @cached_property
    def curves(self) -> PairTests:
        return curve_tests(self.sample.standardised.T[self.sequence], self.values)

    def table(self, tests: PairTests, adjacency: BoolArray) -> pd.DataFrame:
        """One row a pair, the worst first. Edges, the likeliest trouble, get half of the level."""
        later, earlier = np.tril_indices(len(self.sequence), -1)
        joined = reorder(adjacency | adjacency.T, self.sequence)[later, earlier]
        names, p_values = pd.array(self.names, dtype="str"), tests.p_value[later, earlier]
        table = {
            "earlier": names[earlier],
            "later": names[later],
            "statistic": tests.statistic[later, earlier],
            "share": tests.share[later, earlier],
            "p_value": p_values,
            "adjusted": holm_in_halves(p_values, joined),
        }
        return worst_first(pd.DataFrame(table), by="share")

    def error_of(self, name: str) -> FloatArray:
        return self.sample.standardised @ self.unmixing[self.names.index(name)]


def worst_first(tests: pd.DataFrame, *, by: str) -> pd.DataFrame:
    """The failed tests by the size of the column `by`, then the others by p-value."""
    order = np.lexsort((-tests[by].abs(), tests.adjusted.clip(lower=LEVEL)))
    return tests.iloc[order].reset_index(drop=True)


def names_in(pairs: pd.DataFrame) -> tuple[str, ...]:
    """The variables of some pairs, in the order of the pairs."""
    return tuple(dict.fromkeys(pairs[["earlier", "later"]].to_numpy().ravel()))


def scatter(x: FloatArray, y: FloatArray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A bounded number of points, and the mean and sd of y in equal-sized slices along x."""
    points = pd.DataFrame({"x": x, "y": y})
    slices = int(np.clip(len(x) // 60, 3, 16))
    # Equal values share a rank, and so a slice.
    groups = points.groupby((points.x.rank() - 0.5) * slices // len(x))
    guide = groups.mean().assign(sd=groups.y.std()).reset_index(drop=True)
    return points.iloc[:: -(-len(x) // MOST_POINTS)], guide
