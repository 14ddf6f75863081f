"""Regress two variables both ways, as their noise goes from flat to heavy-tailed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from lingam_core.model.graph import Graph
from lingam_core.stats.arrays import FloatArray

ROWS, WEIGHT, CLEAR_Z = 1500, 1.0, 3.3
# Densities exp(−|u|^(1/tail)): uniform as tail → 0, Gaussian at 0.5 and Laplace at 1.
TAILS = np.r_[np.linspace(0.02, 0.5, 16), np.linspace(0.5, 1.4, 16)[1:]]
GAUSSIAN_STOP = 15
TRUTH = Graph.from_edges([("x", "y", WEIGHT)])


@dataclass(frozen=True, kw_only=True, eq=False)
class OneWay:
    """One regression. Least squares always leaves the residual uncorrelated with the predictor."""

    predictor: FloatArray
    residual: FloatArray  # standardised

    @property
    def z(self) -> float:
        """How clearly the residual's size follows the predictor's; N(0, 1) if independent."""
        sizes = np.corrcoef(np.abs(self.predictor), np.abs(self.residual))
        return float(sizes[0, 1] * np.sqrt(len(self.residual)))

    @property
    def independent(self) -> bool:
        return abs(self.z) < CLEAR_Z

    def spread(self, groups: int = 7) -> tuple[FloatArray, FloatArray]:
        """The predictor's mean, and twice the residual's sd, in groups of equal size."""
        parts = np.array_split(np.argsort(self.predictor), groups)
        return (
            np.array([self.predictor[rows].mean() for rows in parts]),
            np.array([2 * self.residual[rows].std() for rows in parts]),
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class BothWays:
    """x causes y. Both are standardised."""

    stop: int
    x: FloatArray
    y: FloatArray
    forward: OneWay
    backward: OneWay

    @property
    def noise(self) -> str:
        if self.stop in (0, GAUSSIAN_STOP):
            return "Gaussian" if self.stop else "uniform"
        if abs(self.stop - GAUSSIAN_STOP) <= 3:
            return "nearly Gaussian"
        return "flat" if self.stop < GAUSSIAN_STOP else "heavy-tailed"

    @property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame({"x": self.x, "y": self.y})

    @property
    def finding(self) -> str:
        if self.forward.independent == self.backward.independent:
            seen = "Both residuals look" if self.forward.independent else "Neither residual looks"
            return (
                f"{seen} independent of what predicts it, so this sample cannot tell the direction."
            )
        cause, effect = ("x", "y") if self.forward.independent else ("y", "x")
        return (
            f"Predicting {effect} from {cause} leaves an even band, and the other way does not. "
            f"So this sample says {cause} → {effect}."
        )


def both_ways(seed: int = 0) -> list[BothWays]:
    """One result for each of `TAILS`, from the same random ranks, so that points glide."""
    ranks = np.random.default_rng(seed).uniform(-1, 1, (2, ROWS))
    # Interpolating a table of quantiles is twenty times as fast as inverting each value.
    grid = 1 - np.geomspace(1, 1e-7, 400)
    results = []
    for stop, tail in enumerate(TAILS):
        sizes = np.interp(np.abs(ranks), grid, special.gammaincinv(tail, grid) ** tail)
        x, error = map(_standardised, np.sign(ranks) * sizes)
        y = _standardised(WEIGHT * x + error)
        forward, backward = (
            OneWay(predictor=a, residual=_standardised(b - a * (a @ b) / ROWS))
            for a, b in ((x, y), (y, x))
        )
        results.append(BothWays(stop=stop, x=x, y=y, forward=forward, backward=backward))
    return results


def _standardised(values: FloatArray) -> FloatArray:
    return (values - values.mean()) / values.std()
