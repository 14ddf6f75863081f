"""Independent component analysis by symmetric FastICA with g = tanh (Hyvärinen 1999).

A sum of independent variables is more Gaussian than its parts. So, once the data is white,
the rotation that makes every coordinate least Gaussian recovers the independent sources.

Plain FastICA can oscillate for ever when a source is near-Gaussian or rows are few, and can stop
at a saddle point. A slow run is therefore finished by L-BFGS on the same equations (the idea of
Ablin, Cardoso and Gramfort 2018), and every answer gets the 45° test of Tichavský, Koldovský and
Oja (2006).
"""

from collections import deque
from collections.abc import Callable, Iterator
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


def inverse_root(matrix: FloatArray) -> FloatArray:
    """M^(−1/2) of a positive definite M. For a covariance, this is symmetric whitening."""
    values, vectors = np.linalg.eigh(matrix)
    return (vectors / np.sqrt(np.maximum(values, values[-1] * 1e-16))) @ vectors.T


def whiten(centred: FloatArray, whitening: FloatArray) -> list[FloatArray]:
    """White data as cache-sized blocks of shape (n_variables, rows).

    Single precision halves the time of every iteration, and its rounding is far below the
    sampling error.
    """
    blocks = row_blocks(*centred.shape)
    return [(whitening @ centred[rows].T).astype(np.float32) for rows in blocks]


def log_cosh(values: FloatArray) -> FloatArray:
    """log cosh u, without overflow."""
    size = np.abs(values)
    return size + np.log(1 + np.exp(-2 * size)) - size.dtype.type(np.log(2))


def non_gaussianity(sources: FloatArray) -> FloatArray:
    """FastICA's contrast for each unit-variance row: (mean log cosh y − its Gaussian value)²."""
    return (log_cosh(sources).mean(axis=-1) - GAUSSIAN_LOG_COSH) ** 2


def source_moments(white: list[FloatArray], rotation: FloatArray) -> FloatArray:
    """mean(g(y) yᵀ) − diag(mean g′(y)) for y = rotation · z: all that an iteration needs."""
    single = rotation.astype(np.float32)
    pull, slope, n_rows = np.zeros_like(rotation), np.zeros(len(rotation)), 0
    for block in white:
        squashed = single @ block
        np.tanh(squashed, out=squashed)
        pull += squashed @ block.T
        slope += np.vecdot(squashed, squashed)
        n_rows += block.shape[1]
    moments = pull @ rotation.T / n_rows
    moments.flat[:: len(moments) + 1] -= 1 - slope / n_rows
    return moments


def fastica_step(white: list[FloatArray], rotation: FloatArray) -> FloatArray:
    """One fixed-point update, w ← mean(z g(wᵀz)) − mean(g′(wᵀz)) w, made orthogonal again.

    Rows keep their signs, so that successive rotations can be compared.
    """
    moments = source_moments(white, rotation)
    moments *= np.copysign(1.0, moments.diagonal())[:, None]
    return inverse_root(moments @ moments.T) @ moments @ rotation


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
    history: deque[tuple[FloatArray, FloatArray]] = deque(maxlen=7)
    step: FloatArray = np.zeros(1)
    old_gradient = old_signs = step
    for _ in range(MAX_ITERATIONS - FIXED_POINT_ITERATIONS):
        moments = source_moments(white, rotation)
        signs = np.copysign(1.0, moments.diagonal())
        moments *= signs[:, None]
        gradient = moments.T - moments
        curvature = np.maximum(moments.diagonal()[:, None] + moments.diagonal(), 0.01)
        if (signs != old_signs).any():
            history.clear()  # a source changed from flat to peaked, and the objective with it
        elif np.vdot(step, gradient - old_gradient) > 0:
            history.append((step, gradient - old_gradient))
        old_gradient, old_signs = gradient, signs
        step = -_quasi_newton(gradient, curvature, history)
        step *= LARGEST_TURN / max(_largest_turn(step), LARGEST_TURN)
        # The Cayley transform of an antisymmetric step is exactly a rotation.
        rotation = np.linalg.solve(identity - step / 2, (identity + step / 2) @ rotation)
        yield rotation, _largest_turn(gradient / curvature)


def _quasi_newton(
    gradient: FloatArray, curvature: FloatArray, history: deque[tuple[FloatArray, FloatArray]]
) -> FloatArray:
    """The L-BFGS two-loop recursion, seeded with FastICA's own curvature."""
    direction, shares = gradient.copy(), []
    for step, change in reversed(history):
        shares.append(np.vdot(step, direction) / np.vdot(step, change))
        direction -= shares[-1] * change
    direction /= curvature
    for (step, change), share in zip(history, reversed(shares), strict=True):
        direction += (share - np.vdot(change, direction) / np.vdot(step, change)) * step
    return direction


def _largest_turn(change: FloatArray) -> float:
    return float(np.vecdot(change, change).max()) ** 0.5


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
