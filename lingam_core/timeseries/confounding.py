"""What a window leaves out.

In AR(r), the first r columns of a window have causes that lie before it. Those hidden values act
on several columns at once, so the weights among the first r columns are biased, however long the
series is. Later columns have all their causes in the window, and their weights are right.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError
from lingam_core.model.screening import MAX_VARIABLES
from lingam_core.model.whole import require_whole
from lingam_core.simulate.series import persistence, simulate_ar
from lingam_core.stats.arrays import BoolArray, FloatArray, freeze
from lingam_core.stats.autocorrelation import implied_acf, levinson
from lingam_core.stats.regression import regress_in_order
from lingam_core.timeseries.autoregression import window_graph
from lingam_core.timeseries.windows import embed, step_name, window_names

LENGTHS = tuple(int(length) for length in np.geomspace(100, 100_000, 19).round())


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Confounding(Displayed):
    """An autoregression seen through a window. Matrices are [effect, cause], oldest first."""

    coefficients: FloatArray
    limit: FloatArray  # the weights from an endless series, given the order of time

    _shown = ("summary", "table")

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def window(self) -> int:
        return len(self.limit)

    @property
    def true(self) -> FloatArray:
        return window_graph(self.coefficients, self.window).matrix

    @property
    def biased(self) -> BoolArray:
        """The weights that more data does not bring to their true value."""
        return np.abs(self.limit - self.true) > 1e-8

    @property
    def hidden(self) -> tuple[str, ...]:
        """The steps before the window that act on it, oldest first."""
        return window_names(self.window + len(self.coefficients))[: len(self.coefficients)]

    @property
    def graph(self) -> Graph:
        """The true edges into the window's steps, from those steps and from the hidden ones."""
        whole = window_graph(self.coefficients, self.window + len(self.hidden))
        matrix = whole.matrix.copy()
        matrix[: len(self.hidden)] = 0
        return Graph(names=whole.names, adjacency=matrix != 0, matrix=matrix)

    @property
    def table(self) -> pd.DataFrame:
        """One row for each weight that is not 0, in truth or in the limit."""
        effects, causes = np.nonzero(self.biased | (self.true != 0))
        names = pd.array(window_names(self.window), dtype="str")
        values = {
            name: getattr(self, name)[effects, causes] for name in ("true", "limit", "biased")
        }
        return pd.DataFrame({"cause": names[causes], "effect": names[effects]} | values)

    @property
    def summary(self) -> str:
        order, table = len(self.coefficients), self.table
        if not self.biased.any():
            if order < 2:
                return "No weight is biased: the past acts on the window's first column at most."
            return "The hidden values happen to bias no weight in this window."
        worst = table.loc[(table["limit"] - table["true"]).abs().idxmax()]
        example = (
            f"Values before the window are hidden causes, so {worst['cause']} → {worst['effect']} "
            f"tends to {worst['limit']:.2f} where the truth is {worst['true']:.2f}, however long "
            "the series."
        )
        if order >= self.window:
            return (
                f"{example} Even the last column has hidden causes: AR({order}) needs a window of "
                f"{order + 1}, to reach back to {step_name(order)}."
            )
        return f"{example} The last column has all its causes in view, so its weights are right."

    def __repr__(self) -> str:
        return f"<Confounding: AR({len(self.coefficients)}) in a window of {self.window}>"


def confounding(coefficients: ArrayLike, window: int = 3) -> Confounding:
    """The hidden causes of a stationary autoregression's window, and the bias that they bring.

    For AR(2), the weight of the first column on the second tends to φ₁ / (1 − φ₂), not φ₁:

    >>> confounding([0.4, 0.5]).table.round(2).values.tolist()[0]
    ['t-2', 't-1', 0.4, 0.8, True]
    """
    require_whole("window's length", window, 2, MAX_VARIABLES)
    weights = np.trim_zeros(np.atleast_1d(np.asarray(coefficients, dtype=float)), "b")
    if not np.isfinite(weights).all() or persistence(weights) >= 1:
        raise InputError(
            "This autoregression is not stationary, so its weights have no limit to show. "
            "Difference the series, or choose smaller coefficients."
        )
    best = levinson(implied_acf(weights, window - 1))
    limit = np.zeros((window, window))
    for column in range(1, window):
        limit[column, :column] = best[column, :column][::-1]
    return Confounding(coefficients=weights, limit=limit)


def weights_by_length(model: Confounding, *, noise: str = "laplace", seed: int = 0) -> pd.DataFrame:
    """The weights of `model.table`, estimated from ever longer starts of one simulated series.

    They are least-squares weights, given the order of time: all that LiNGAM can hope to find.
    """
    values = simulate_ar(model.coefficients, LENGTHS[-1] + model.window, noise=noise, seed=seed)
    rows, table = embed(values.series, model.window).to_numpy(), model.table
    cells, tables = np.nonzero(model.biased | (model.true != 0)), []
    for length in (length for length in LENGTHS if length > 2 * model.window):
        weights, _ = regress_in_order(np.cov(rows[:length].T), np.arange(model.window))
        tables.append(table.assign(length=length, weight=weights[cells]))
    return pd.concat(tables, ignore_index=True)
