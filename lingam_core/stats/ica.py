"""Independent component analysis by symmetric FastICA with g = tanh (Hyvärinen 1999).

A sum of independent variables is more Gaussian than its parts. So, once the data is white,
the rotation that makes every coordinate least Gaussian recovers the independent sources.

Plain FastICA can oscillate for ever when a source is near-Gaussian or rows are few, and can stop
at a saddle point. A slow run is therefore finished by L-BFGS on the same equations (the idea of
Ablin, Cardoso and Gramfort 2018), and every answer gets the 45° test of Tichavský, Koldovský and
Oja (2006).

On small tables the time goes on calls, not arithmetic: hence `dot` for `@`. SciPy's LAPACK has
cheaper calls still, but its threads fight NumPy's, which makes 100 variables five times slower.
"""

from collections import deque
from collections.abc import Callable, Iterator
from math import log
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import FloatArray, row_blocks

GAUSSIAN_LOG_COSH = 0.374567207491438  # E log cosh z for standard normal z
TOLERANCE = 1e-4  # radians; the sampling error at 1000 rows is 300 times this
MAX_ITERATIONS = 400
FIXED_POINT_ITERATIONS = 7  # after these, plain FastICA is either nearly there or oscillating
LARGEST_TURN = 0.3  # radians a quasi-Newton step
SADDLE_ROUNDS = 4
SADDLE_GAIN = 1.2  # a 45° turn must raise a pair's contrast by this factor


class Rotation(NamedTuple):
    """The rotation of white data that FastICA settled on, and how it got there."""

    matrix: FloatArray  # rows are components
    converged: bool
    turns: tuple[float, ...]  # the largest turn of any component at each iteration, in radians
    saddles: int  # pairs of components that had to be pushed off a saddle point


class Secant(NamedTuple):
    """One step of L-BFGS, the change in the gradient over it, and their inner product."""

    step: FloatArray
    change: FloatArray
    product: float


def inverse_root(matrix: FloatArray) -> FloatArray:
    """M^(−1/2) of a positive definite M. For a covariance, this is symmetric whitening."""
    values, vectors = np.linalg.eigh(matrix)
    return (vectors / np.sqrt(np.maximum(values, values[-1] * 1e-16))).dot(vectors.T)


def whiten(centred: FloatArray, whitening: FloatArray) -> list[FloatArray]:
    """White data as cache-sized blocks of shape (n_variables, rows).

    Single precision halves the time of every iteration, and its rounding is far below the
    sampling error.
    """
    blocks = row_blocks(*centred.shape)
    return [(whitening @ centred[rows].T).astype(np.float32) for rows in blocks]


def sum_log_cosh(values: FloatArray, spare: FloatArray | None = None) -> FloatArray:
    """Σ log cosh u along the last axis, using `spare` as working space."""
    # Logarithms of 2, and a dot product for the sum, are NumPy's fastest.
    with np.errstate(over="ignore"):
        spare = np.cosh(values, out=spare)
    sums = np.vecdot(np.log2(spare, out=spare), np.ones(values.shape[-1], values.dtype))
    if np.isinf(sums.sum()):
        return (np.logaddexp(values, -values) - log(2)).sum(axis=-1)
    return sums * np.float64(log(2))


def non_gaussianity(sources: FloatArray) -> FloatArray:
    """FastICA's contrast for each unit-variance row: (mean log cosh y − its Gaussian value)²."""
    return (sum_log_cosh(sources) / sources.shape[-1] - GAUSSIAN_LOG_COSH) ** 2


def source_moments(white: list[FloatArray], rotation: FloatArray) -> FloatArray:
    """mean(g(y) yᵀ) − diag(mean g′(y)) for y = rotation · z: all that an iteration needs."""
    single, size = rotation.astype(np.float32), len(rotation)
    pull, squares, n_rows = np.zeros((size, size)), np.zeros(size), 0
    for block in white:
        squashed = single @ block
        np.tanh(squashed, out=squashed)
        pull += squashed @ block.T
        squares += np.vecdot(squashed, squashed)
        n_rows += block.shape[1]
    moments = pull.dot(rotation.T)
    moments.ravel()[:: size + 1] += squares - n_rows  # g′ = 1 − g²
    return moments / n_rows


def fastica_step(white: list[FloatArray], rotation: FloatArray) -> FloatArray:
    """One fixed-point update, w ← mean(z g(wᵀz)) − mean(g′(wᵀz)) w, made orthogonal again.

    Rows keep their signs, so that successive rotations can be compared.
    """
    moments = source_moments(white, rotation)
    moments *= np.copysign(1.0, moments.diagonal())[:, None]
    return inverse_root(moments.dot(moments.T)).dot(moments).dot(rotation)


def find_rotation(
    white: list[FloatArray],
    *,
    tolerance: float = TOLERANCE,
    progress: Callable[[float], None] = lambda done: None,
) -> Rotation:
    """Rotate white data to its least Gaussian axes, starting from the identity."""
    rotation: FloatArray = np.eye(len(white[0]))
    saddles = 0
    turns: list[float] = []
    for rounds_left in reversed(range(SADDLE_ROUNDS)):
        for latest, turn in _iterate(white, rotation):
            rotation = latest
            turns.append(turn)
            progress(min(len(turns) / MAX_ITERATIONS, 1))
            if turn < tolerance:
                break
        else:
            return Rotation(rotation, False, tuple(turns), saddles)
        pairs = _saddle_pairs(white, rotation)
        if not pairs or not rounds_left:
            break
        saddles += len(pairs)
        for pair in pairs:
            rotation[pair] = np.array([[1, 1], [-1, 1]]) @ rotation[pair] / np.sqrt(2)
    return Rotation(rotation, True, tuple(turns), saddles)


def _iterate(white: list[FloatArray], rotation: FloatArray) -> Iterator[tuple[FloatArray, float]]:
    """Successive rotations, each with the turn that was still called for."""
    for _ in range(FIXED_POINT_ITERATIONS):
        previous, rotation = rotation, fastica_step(white, rotation)
        yield rotation, _largest_turn(rotation - previous)

    identity = np.eye(len(rotation))
    history: deque[Secant] = deque(maxlen=7)
    step: FloatArray = np.zeros(1)
    old_gradient, old_signs = step, list[float]()
    for _ in range(MAX_ITERATIONS - FIXED_POINT_ITERATIONS):
        moments = source_moments(white, rotation)
        signs = np.copysign(1.0, moments.diagonal())
        moments *= signs[:, None]
        gradient = moments.T - moments
        curvature = np.maximum(moments.diagonal()[:, None] + moments.diagonal(), 0.01)
        if signs.tolist() != old_signs:
            history.clear()  # a source changed from flat to peaked, and the objective with it
        elif (bend := np.vdot(step, change := gradient - old_gradient)) > 0:
            history.append(Secant(step, change, float(bend)))
        old_gradient, old_signs = gradient, signs.tolist()
        step = -_quasi_newton(gradient, curvature, history)
        step *= LARGEST_TURN / max(_largest_turn(step), LARGEST_TURN)
        # The Cayley transform of an antisymmetric step is exactly a rotation.
        rotation = 2 * np.linalg.solve(identity - step / 2, rotation) - rotation
        yield rotation, _largest_turn(gradient / curvature)


def _quasi_newton(
    gradient: FloatArray, curvature: FloatArray, history: deque[Secant]
) -> FloatArray:
    """The L-BFGS two-loop recursion, seeded with FastICA's own curvature."""
    direction, shares = gradient.copy(), []
    for step, change, product in reversed(history):
        shares.append(np.vdot(step, direction) / product)
        direction -= shares[-1] * change
    direction /= curvature
    for (step, change, product), share in zip(history, reversed(shares), strict=True):
        direction += (share - np.vdot(change, direction) / product) * step
    return direction


def _largest_turn(change: FloatArray) -> float:
    return float(max(np.vecdot(change, change).tolist())) ** 0.5


def _saddle_pairs(white: list[FloatArray], rotation: FloatArray) -> list[list[int]]:
    """Disjoint pairs of components that are less Gaussian after a turn of 45°.

    Two sources that are still mixed have correlated magnitudes, so each component is tried
    only with the one whose magnitude it follows most.
    """
    sources = np.hstack([rotation.astype(np.float32) @ block for block in white[:4]])
    magnitude = np.abs(sources)
    magnitude -= magnitude.mean(axis=1, keepdims=True)
    dependence = np.abs(magnitude @ magnitude.T)
    np.fill_diagonal(dependence, -1)
    partner = dependence.argmax(axis=1)
    own = np.eye(len(sources), dtype=np.float32)
    mixes = np.concatenate([own, (own + own[partner]) * 0.5**0.5, (own - own[partner]) * 0.5**0.5])
    before, summed, subtracted = non_gaussianity(mixes @ sources).reshape(3, -1)
    # The last term is the contrast of pure sampling noise, within which no turn means anything.
    gain = summed + subtracted - SADDLE_GAIN * (before + before[partner]) - 0.03 / sources.shape[1]
    pairs: list[list[int]] = []
    for first in np.argsort(-gain)[: np.count_nonzero(gain > 0)]:
        pair = [int(first), int(partner[first])]
        if not any(set(pair) & set(other) for other in pairs):
            pairs.append(pair)
    return pairs
