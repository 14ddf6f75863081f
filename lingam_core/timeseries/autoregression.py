"""The autoregression x(t) = φ₁ x(t−1) + … + φ_r x(t−r) + e(t), fitted knowing the order of time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError
from lingam_core.model.whole import require_whole
from lingam_core.stats.arrays import FloatArray, freeze
from lingam_core.timeseries.correlogram import correlogram
from lingam_core.timeseries.timeline import SeriesLike, Timeline, one_series
from lingam_core.timeseries.windows import window_names, window_starts, windows_of

MOST_ORDER = 50
MOST_ROWS = 100_000


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Autoregression(Displayed):
    """A least-squares fit, with an intercept."""

    coefficients: FloatArray  # from lag 1
    innovations: FloatArray  # the residuals

    _shown = ("table",)

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def order(self) -> int:
        return len(self.coefficients)

    @property
    def table(self) -> pd.DataFrame:
        lags = pd.RangeIndex(1, self.order + 1, name="lag")
        return pd.DataFrame({"coefficient": self.coefficients}, index=lags)

    def __repr__(self) -> str:
        return f"<Autoregression: order {self.order}>"


def fit_ar(series: SeriesLike | Timeline, order: int | None = None) -> Autoregression:
    """Regress a series on its own past, leaving out every window with a gap.

    The default order is the correlogram's suggestion, lowered if too few windows are that long.
    Of a very long series, 100,000 evenly spaced windows are used.

    >>> from lingam_core.simulate.series import simulate_ar
    >>> fit_ar(simulate_ar([0.5, 0.3], 20_000).series).coefficients.round(1).tolist()
    [0.5, 0.3]
    """
    values = one_series(series).to_numpy()
    if order is None:
        order = correlogram(values).order
        while order and window_starts(values, order + 1).size < 3 * order + 10:
            order -= 1
    require_whole("AR order", order, 0, MOST_ORDER)
    starts = window_starts(values, order + 1)
    if starts.size < 2 * order + 5:
        raise InputError(
            f"AR({order}) needs {2 * order + 5} windows with no gap, but the series has "
            f"{starts.size}. Choose a lower order."
        )
    rows = windows_of(values, order + 1, starts[:: -(-starts.size // MOST_ROWS)])
    rows = rows - rows.mean(axis=0)
    past, present = rows[:, :-1][:, ::-1], rows[:, -1]
    coefficients = np.linalg.lstsq(past, present)[0]
    return Autoregression(coefficients=coefficients, innovations=present - past @ coefficients)


def window_graph(coefficients: FloatArray, window: int) -> Graph:
    """The true graph of an autoregression over `window` successive steps.

    >>> window_graph(np.array([0.5]), 3).edges.values.tolist()
    [['t-2', 't-1', 0.5], ['t-1', 't', 0.5]]
    """
    matrix = np.zeros((window, window))
    for lag, weight in enumerate(coefficients, start=1):
        matrix += weight * np.eye(window, k=-lag)
    return Graph(names=window_names(window), adjacency=matrix != 0, matrix=matrix)


def beside_coefficients(graph: Graph, coefficients: FloatArray) -> pd.DataFrame:
    """Every edge of a window's graph or of the autoregression, with its weight in each.

    A negative lag is an edge that runs against time. `confounded` marks the edges into a column
    that has causes before the window.
    """
    model = window_graph(coefficients, len(graph.names))
    effects, causes = np.nonzero(graph.adjacency | model.adjacency)
    names = pd.array(graph.names, dtype="str")
    order = len(np.trim_zeros(coefficients, "b"))
    table = {
        "cause": names[causes],
        "effect": names[effects],
        "lag": effects - causes,
        "weight": graph.matrix[effects, causes],
        "coefficient": model.matrix[effects, causes],
        "confounded": (causes < effects) & (effects < order),
    }
    return pd.DataFrame(table)
