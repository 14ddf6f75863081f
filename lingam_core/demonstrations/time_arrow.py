"""When LiNGAM finds the arrow of time in windows of three steps, and when it guesses."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.pruners import prune
from lingam_core.simulate.series import simulate_ar
from lingam_core.timeseries.arrow import arrow_of_time
from lingam_core.timeseries.autoregression import window_graph
from lingam_core.timeseries.windows import fit_windows


class Process(NamedTuple):
    coefficients: tuple[float, ...]
    noise: str = "laplace"


PROCESSES = {
    "ar1": Process((0.6,)),
    "ar2": Process((0.4, 0.4)),
    "gaussian": Process((0.6,), "gaussian"),
    "walk": Process((1.0,)),
}
WINDOW, SERIES, ALPHA = 3, 20, 0.01


@dataclass(frozen=True, kw_only=True, eq=False)
class TimeArrow:
    """One series to look at, and how many of it and the next ones came out forward."""

    series: pd.Series
    graph: PrunedGraph
    truth: Graph
    forward: int

    @property
    def finding(self) -> str:
        verdict = arrow_of_time(self.graph)
        text = f"The verdict here: {verdict}. Of {SERIES} such series, {self.forward} go forward."
        first, true = self.graph.matrix[1, 0], self.truth.matrix[1, 0]
        if verdict == "forward" and abs(first - true) > 0.15:
            text += f" But its first weight is {first:.2f}, where the truth is {true:.2f}."
        return text


def time_arrow(process: str, points: int, seed: int = 0) -> TimeArrow:
    coefficients, noise = PROCESSES[process]
    drawn = [simulate_ar(coefficients, points, noise=noise, seed=seed + at) for at in range(SERIES)]
    graphs = [prune(fit_windows(each.series, WINDOW), "pac", ALPHA) for each in drawn]
    return TimeArrow(
        series=drawn[0].series,
        graph=graphs[0],
        truth=window_graph(np.array(coefficients), WINDOW),
        forward=sum(arrow_of_time(graph) == "forward" for graph in graphs),
    )
