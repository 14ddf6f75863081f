"""Draw rows from a model, keeping LiNGAM's assumptions or breaking chosen ones.

Each switch has its own random stream and leaves the errors as they were, so two
tables drawn with one seed differ by the broken assumption alone.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lingam_core.model.messages import InputError
from lingam_core.simulate.graphs import Model
from lingam_core.simulate.noise import NOISES, Noise
from lingam_core.stats.arrays import FloatArray, IntArray

HIDDEN_STRENGTH = 1.0  # the hidden cause's pull, in sds of the variable that it pulls
OUTLIER_SHARE = 0.01  # of the rows
OUTLIER_SDS = (15, 30)

Pair = tuple[int, int]


class Switches(NamedTuple):
    hidden_cause: bool
    nonlinear: bool
    outliers: bool


class Draw(NamedTuple):
    columns: FloatArray  # (n_variables, n_rows), in causal order
    confounded: Pair | None
    curved: Pair | None  # (cause, effect)
    outlier_rows: IntArray


def draw_rows(
    model: Model,
    n_rows: int,
    noise: Noise,
    switches: Switches,
    rngs: Sequence[np.random.Generator],
) -> Draw:
    """Solve x = Bx + e + c in causal order. `rngs` has one stream a variable, then two more."""
    *noise_rngs, hidden_rng, outlier_rng = rngs
    confounded = _least_related_pair(model) if switches.hidden_cause else None
    curved = _strongest_edge(model) if switches.nonlinear else None
    hidden = NOISES["laplace"](hidden_rng, n_rows) if confounded else np.zeros(0)
    columns = np.empty((len(noise_rngs), n_rows))
    for effect, rng in enumerate(noise_rngs):
        parents = np.flatnonzero(model.weights[effect])
        error = model.error_sd[effect] * noise(rng, n_rows) + model.intercept[effect]
        columns[effect] = model.weights[effect, parents] @ columns[parents] + error
        if curved and effect == curved[1]:
            cause = columns[curved[0]]
            columns[effect] += model.weights[effect, curved[0]] * (_bend(cause) - cause)
        if confounded and effect in confounded:
            columns[effect] += HIDDEN_STRENGTH * columns[effect].std() * hidden
    spoiled = _spoil(columns, outlier_rng) if switches.outliers else np.zeros(0, dtype=int)
    return Draw(columns, confounded, curved, spoiled)


def _covariance(model: Model) -> FloatArray:
    loadings = np.linalg.solve(np.eye(len(model.weights)) - model.weights, np.diag(model.error_sd))
    return loadings @ loadings.T


def _least_related_pair(model: Model) -> Pair:
    """Two variables with no edge and little correlation, where a false edge shows best."""
    covariance = _covariance(model)
    sd = np.sqrt(covariance.diagonal())
    later, earlier = np.tril_indices(len(sd), -1)
    relation = np.abs(covariance / sd / sd[:, None]) + (model.weights != 0)
    # Rounding lets the first of several unrelated pairs win on every machine.
    best = relation[later, earlier].round(9).argmin()
    return int(earlier[best]), int(later[best])


def _strongest_edge(model: Model) -> Pair:
    if not model.weights.any():
        raise InputError("A non-linear link needs an edge to bend. Give the model at least one.")
    sd = np.sqrt(_covariance(model).diagonal())
    effect, cause = divmod(int(np.abs(model.weights * sd / sd[:, None]).argmax()), len(sd))
    return cause, effect


def _bend(cause: FloatArray) -> FloatArray:
    """A parabola in the cause, with the cause's own mean and sd."""
    square = (cause - cause.mean()) ** 2
    return cause.mean() + (square - square.mean()) * cause.std() / (square.std() or 1)


def _spoil(columns: FloatArray, rng: np.random.Generator) -> IntArray:
    """Misrecord one value in a few rows. Its effects still follow the true value."""
    size, n_rows = columns.shape
    count = max(1, round(OUTLIER_SHARE * n_rows))
    rows = np.sort(rng.choice(n_rows, count, replace=False))
    hit = rng.integers(size, size=count)
    jumps = rng.choice([-1, 1], count) * rng.uniform(*OUTLIER_SDS, count)
    columns[hit, rows] += jumps * columns.std(axis=1)[hit]
    return rows
