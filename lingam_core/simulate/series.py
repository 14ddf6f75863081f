"""Simulated time series. The true weights are kept beside the table, never inside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.messages import InputError, choose
from lingam_core.model.whole import require_whole
from lingam_core.simulate.noise import NOISES
from lingam_core.stats.arrays import FloatArray, freeze

MOST_POINTS = 2_000_000
MOST_VAR_POINTS, MOST_SERIES, MOST_LAGS = 100_000, 20, 50
WARM_UP = 2000  # steps thrown away, so that a series does not start at rest
SLOWEST_DECAY = 0.9  # of a random VAR, per step


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class SimulatedSeries(Displayed):
    """One or more series, oldest row first, and the model that made them."""

    frame: pd.DataFrame
    effects: FloatArray | None  # [lag, effect, cause] from lag 0; None if it is no autoregression

    _shown = ("frame",)

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def series(self) -> pd.Series:
        """The first series."""
        return self.frame.iloc[:, 0]

    @property
    def coefficients(self) -> FloatArray | None:
        """The weights of a single series on its own past, from lag 1."""
        if self.effects is None or self.frame.shape[1] > 1:
            return None
        return self.effects[1:, 0, 0]

    def __repr__(self) -> str:
        return f"<SimulatedSeries: {len(self.frame)} steps of {self.frame.shape[1]} series>"


def persistence(lagged: FloatArray) -> float:
    """The share of a shock that is left after each step, in the long run: below 1 if it fades.

    `lagged` is [lag, effect, cause] from lag 1, or the coefficients of a single series.

    >>> persistence(np.array([0.0, 0.25]))
    0.5
    """
    if not len(lagged):
        return 0.0
    top = np.atleast_2d(np.hstack(list(lagged)))
    companion = np.eye(top.shape[1], k=-len(top))
    companion[: len(top)] = top
    return round(float(np.abs(np.linalg.eigvals(companion)).max()), 7)


def simulate_ar(
    coefficients: Sequence[float] | FloatArray,
    points: int = 3000,
    *,
    noise: str = "laplace",
    seed: int = 0,
) -> SimulatedSeries:
    """x(t) = φ₁ x(t−1) + … + φ_r x(t−r) + e(t). `[]` is white noise and `[1]` a random walk.

    >>> simulate_ar([0.5, 0.3], 100).frame.shape
    (100, 1)
    """
    from scipy.signal import lfilter

    weights = np.atleast_1d(np.asarray(coefficients, dtype=float))
    require_whole("number of coefficients", weights.size, 0, MOST_LAGS)
    require_whole("number of points", points, 1, MOST_POINTS)
    if not np.isfinite(weights).all() or (growth := persistence(weights)) > 1:
        raise InputError(
            f"With the coefficients {', '.join(f'{w:g}' for w in weights)} the series explodes. "
            "Choose smaller ones: it is safe if their sizes add up to 1 or less."
        )
    warm_up = WARM_UP if growth < 1 else 0
    shocks = _draw(noise, _generator(seed), warm_up + points)
    values = lfilter([1], [1, *-weights], shocks)[warm_up:]
    return SimulatedSeries(
        frame=_frame(values[:, None], ["x"]), effects=np.append(0, weights)[:, None, None]
    )


def simulate_seasonal(
    points: int = 384, *, period: int = 12, noise: str = "laplace", seed: int = 0
) -> SimulatedSeries:
    """A straight trend, a repeating wave and a little noise. No value causes another."""
    require_whole("number of points", points, 1, MOST_POINTS)
    require_whole("period", period, 2, 1000)
    cycles = np.arange(points) / period
    wave = 3 * np.sin(2 * np.pi * cycles) - np.sin(4 * np.pi * cycles)
    values = 1.2 * cycles + wave + 0.4 * _draw(noise, _generator(seed), points)
    return SimulatedSeries(frame=_frame(values[:, None], ["x"]), effects=None)


def simulate_var(
    variables: int = 3, points: int = 2000, *, lags: int = 1, noise: str = "laplace", seed: int = 0
) -> SimulatedSeries:
    """x(t) = B₀ x(t) + B₁ x(t−1) + … + e(t), with sparse random weights and an acyclic B₀.

    >>> simulate_var(3, 100, lags=2).effects.shape
    (3, 3, 3)
    """
    require_whole("number of series", variables, 2, MOST_SERIES)
    require_whole("number of points", points, 1, MOST_VAR_POINTS)
    require_whole("number of lags", lags, 1, 12)
    model_rng, *noise_rngs = _generator(seed).spawn(variables + 1)
    effects = _random_effects(model_rng, variables, lags)
    mixing = np.linalg.inv(np.eye(variables) - effects[0])
    shocks = np.column_stack([_draw(noise, rng, WARM_UP + points) for rng in noise_rngs])
    values, step = shocks @ mixing.T, np.hstack(list(mixing @ effects[:0:-1]))
    for now in range(lags, len(values)):
        values[now] += step @ values[now - lags : now].ravel()
    names = [f"x{number}" for number in range(1, variables + 1)]
    return SimulatedSeries(frame=_frame(values[WARM_UP:], names), effects=effects)


def _random_effects(rng: np.random.Generator, size: int, lags: int) -> FloatArray:
    effects = np.zeros((lags + 1, size, size))
    order = rng.permutation(size)
    for place in range(1, size):
        effects[0, order[place], rng.choice(order[:place])] = rng.uniform(0.4, 0.9)
    for lag in range(1, lags + 1):
        cells = rng.choice(size * size, -(-size // 2), replace=False)
        effects[lag].flat[cells] = rng.uniform(0.25, 0.5, cells.size)
    effects *= rng.choice([-1, 1], effects.shape)
    np.fill_diagonal(effects[1], rng.uniform(0.3, 0.6, size))
    while persistence(np.linalg.solve(np.eye(size) - effects[0], effects[1:])) > SLOWEST_DECAY:
        effects[1:] *= 0.9
    return effects + 0.0


def _generator(seed: int) -> np.random.Generator:
    require_whole("seed", seed, 0, 2**63 - 1)
    return np.random.default_rng(seed)


def _draw(noise: str, rng: np.random.Generator, points: int) -> FloatArray:
    return choose(NOISES, noise, kind="noise")(rng, points)


def _frame(values: FloatArray, names: list[str]) -> pd.DataFrame:
    return pd.DataFrame(values, columns=names).rename_axis("step")
