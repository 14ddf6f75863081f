"""The simulated tables of the accuracy comparison: shuffled columns, in random units."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.random import Generator

from lingam_core.simulate.graphs import GENERATORS
from lingam_core.simulate.noise import NOISES
from lingam_core.stats.arrays import BoolArray, FloatArray, reorder

# No setting of the search or the pruner was chosen with these.
OTHER_NOISES: tuple[Callable[[Generator, int], FloatArray], ...] = (
    lambda rng, n: rng.lognormal(0, 0.6, n),
    lambda rng, n: rng.gumbel(size=n),
    lambda rng, n: rng.chisquare(3, n),
    lambda rng, n: rng.logistic(size=n),
    lambda rng, n: rng.triangular(0, 0.2, 1, n),
    lambda rng, n: rng.beta(0.5, 0.5, n),
    lambda rng, n: rng.beta(2, 5, n),
    lambda rng, n: rng.weibull(1.3, n),
    lambda rng, n: rng.pareto(5, n),
    lambda rng, n: rng.poisson(2, n).astype(float),
)


class Case(NamedTuple):
    values: FloatArray
    truth: BoolArray  # [effect, cause]


class Design(NamedTuple):
    generator: str
    variables: int
    rows: int
    density: float
    twist: str = ""

    @property
    def label(self) -> str:
        density = "full" if self.density == inf else f"density {self.density:g}"
        shape = f"{self.generator}, {self.variables} × {self.rows}, {density}"
        return f"{shape}, {self.twist}" if self.twist else shape

    def draw(self, seed: int) -> Case:
        rng = np.random.default_rng([seed, crc32(self.label.encode())])
        columns, truth = (_light_tunnel if self.generator == "tunnel" else _linear)(self, rng)
        columns = RECORDING.get(self.twist, lambda rng, columns: columns)(rng, columns)
        shuffle = rng.permutation(self.variables)
        units = 10 ** rng.uniform(-2, 2, self.variables)
        return Case(columns[shuffle].T * units, reorder(truth, shuffle))


def _linear(design: Design, rng: Generator) -> tuple[FloatArray, BoolArray]:
    recipe = GENERATORS[design.generator]
    model = recipe.draw(rng, design.variables, design.density)
    errors = np.array([_error(design, recipe.noise, rng) for _ in model.weights])
    if design.twist == "hidden causes":
        for _ in range(design.variables // 5):
            errors[rng.choice(design.variables, 2, replace=False)] += _error(design, "2006", rng)
    columns = errors * model.error_sd[:, None]
    for effect, cause in np.argwhere(model.weights):
        pull = _bend(columns[cause], rng) if design.twist == "curved links" else columns[cause]
        columns[effect] += model.weights[effect, cause] * pull
    return columns, model.weights != 0


def _error(design: Design, noise: str, rng: Generator) -> FloatArray:
    if design.twist == "other noise":
        error = OTHER_NOISES[rng.integers(len(OTHER_NOISES))](rng, design.rows)
        return rng.choice([-1, 1]) * (error - error.mean()) / error.std()
    if design.twist == "half Gaussian" and rng.random() < 0.5:
        noise = "gaussian"
    return NOISES[noise](rng, design.rows)


def _bend(cause: FloatArray, rng: Generator) -> FloatArray:
    """A link that saturates or bows a little."""
    z = (cause - cause.mean()) / cause.std()
    bent = 0.6 * z + 0.6 * np.tanh(z) if rng.random() < 0.5 else z + 0.3 * np.hypot(z, 1)
    return bent * cause.std()


def _light_tunnel(design: Design, rng: Generator) -> tuple[FloatArray, BoolArray]:
    """A model of an optical bench: 11 dials and 9 sensors, two of them behind polarisers.

    The sensors share the lamp's curved response, and their noise grows with the light.
    """
    n_rows, truth = design.rows, np.zeros((20, 20), dtype=bool)
    colours, leds = rng.integers(0, 86, (3, n_rows)) / 85, rng.integers(0, 171, (6, n_rows)) / 170
    polarisers = rng.uniform(-1, 1, (2, n_rows)) * rng.uniform(0.2, 1.2)
    light = colours ** rng.uniform(1, 1.3)
    sensors = [rng.uniform(0.7, 1, 3) @ colours + 0.15 * NOISES["laplace"](rng, n_rows)]
    for sensor in range(6):
        seen, near = rng.uniform(0.3, 1, 3) @ light, 2 * (sensor // 2)
        if sensor >= 4:
            seen *= 0.1 + np.cos(polarisers[0] - polarisers[1] + 0.4) ** 2
        seen += rng.uniform(0.02, 0.06, 2) @ np.exp(2 * leds[near : near + 2] - 1)
        sensors.append(seen * (1 + 0.02 * rng.standard_normal(n_rows)))
        truth[12 + sensor, 3 + near : 5 + near] = True
    angles = np.round(100 * polarisers + 0.5 * rng.standard_normal((2, n_rows)))
    truth[11:18, :3] = truth[16:18, 9:11] = truth[18, 9] = truth[19, 10] = True
    return np.vstack([colours, leds, polarisers, sensors, angles]), truth


def _wrong_cells(share: float, least: float) -> Callable[[Generator, FloatArray], FloatArray]:
    """Misrecord one value in a share of the rows, by `least` to twice as many sds."""

    def record(rng: Generator, columns: FloatArray) -> FloatArray:
        size, n_rows = columns.shape
        count = round(share * n_rows)
        hit, jumps = rng.integers(size, size=count), rng.uniform(least, 2 * least, count)
        jumps *= rng.choice([-1, 1], count) * columns.std(axis=1)[hit]
        columns[hit, rng.choice(n_rows, count, replace=False)] += jumps
        return columns

    return record


def _wrong_rows(rng: Generator, columns: FloatArray) -> FloatArray:
    count = columns.shape[1] // 50
    columns[:, :count] += 3 * columns.std(axis=1)[:, None] * rng.normal(size=(len(columns), count))
    return columns


RECORDING: dict[str, Callable[[Generator, FloatArray], FloatArray]] = {
    "gross outliers": _wrong_cells(0.01, 10),
    "mild outliers": _wrong_cells(0.04, 3),
    "outlying rows": _wrong_rows,
    "rounded": lambda rng, columns: np.round(4 * columns / columns.std(axis=1)[:, None]),
    "coarsely rounded": lambda rng, columns: np.round(1.5 * columns / columns.std(axis=1)[:, None]),
}

AS_PUBLISHED = (
    Design("2006", 10, 100, 2),
    Design("2006", 10, 1000, 1),
    Design("2006", 10, 500, inf),
    Design("2006", 20, 200, 2),
    Design("2006", 20, 1000, 5),
    Design("2006", 50, 1000, 2),
    Design("2011", 10, 100, 2),
    Design("2011", 10, 1000, 5),
    Design("2011", 20, 200, 5),
    Design("2011", 20, 1000, 2),
    Design("2011", 50, 200, 2),
    Design("2011", 50, 1000, 5),
    Design("hubs", 10, 300, 3),
    Design("hubs", 20, 100, 2),
    Design("hubs", 30, 500, 4),
    Design("hubs", 50, 1000, 2),
)
OTHER_NOISE = tuple(design._replace(twist="other noise") for design in AS_PUBLISHED)
MISSPECIFIED = (
    *(
        design._replace(twist=twist)
        for twist in (*RECORDING, "curved links", "half Gaussian", "hidden causes")
        for design in (Design("2006", 10, 1000, 2), Design("2011", 20, 500, 3))
    ),
    Design("tunnel", 20, 1000, 2),
    Design("tunnel", 20, 5000, 2),
)
