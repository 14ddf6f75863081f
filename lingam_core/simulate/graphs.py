"""Random linear models, x = Bx + e + c, with the variables in causal order."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray


class Model(NamedTuple):
    weights: FloatArray  # [effect, cause]
    error_sd: FloatArray
    intercept: FloatArray


def shimizu_2006(rng: np.random.Generator, size: int, density: float) -> Model:
    """Each variable has `density` parents where it can, and their summed pull has a set sd.

    Weights can be tiny, so no method finds every edge.
    """
    weights = np.zeros((size, size))
    error_sd, pull_sd = rng.uniform(0.5, 1.5, (2, size))
    error_sd[0] = np.hypot(error_sd[0], pull_sd[0])
    loadings = np.diag(error_sd)  # each variable as a sum of unit-variance errors
    for effect in range(1, size):
        parents = rng.choice(effect, int(min(effect, density)), replace=False)
        if parents.size:
            draws = rng.standard_normal(parents.size)
            draws *= pull_sd[effect] / np.linalg.norm(draws @ loadings[parents])
            weights[effect, parents] = draws
            loadings[effect] += draws @ loadings[parents]
    return Model(weights, error_sd, 2 * rng.standard_normal(size))


def shimizu_2011(rng: np.random.Generator, size: int, density: float) -> Model:
    """Each edge is present by chance, so that a variable has `density` neighbours on average."""
    return _strong_weights(rng, np.tril(rng.random((size, size)) < density / (size - 1), -1))


def hubs(rng: np.random.Generator, size: int, density: float) -> Model:
    """Each variable picks `density` parents, preferring those with many edges already."""
    adjacency = np.zeros((size, size), dtype=bool)
    for effect in range(1, size):
        degree = 1 + (adjacency.sum(axis=0) + adjacency.sum(axis=1))[:effect]
        count = int(min(effect, density))
        adjacency[effect, rng.choice(effect, count, replace=False, p=degree / degree.sum())] = True
    return _strong_weights(rng, adjacency)


def _strong_weights(rng: np.random.Generator, adjacency: BoolArray) -> Model:
    weights = rng.uniform(0.5, 1.5, adjacency.shape) * rng.choice([-1, 1], adjacency.shape)
    size = len(adjacency)
    return Model(
        np.where(adjacency, weights, 0.0), np.sqrt(rng.uniform(1, 3, size)), np.zeros(size)
    )


class Generator(NamedTuple):
    label: str
    draw: Callable[[np.random.Generator, int, float], Model]
    noise: str  # the errors that its paper used
    density_means: str


GENERATORS = {
    "2006": Generator("Shimizu 2006", shimizu_2006, "2006", "parents per variable"),
    "2011": Generator("Shimizu 2011", shimizu_2011, "2011", "neighbours per variable, on average"),
    "hubs": Generator("Hubs", hubs, "2011", "parents per variable"),
}
