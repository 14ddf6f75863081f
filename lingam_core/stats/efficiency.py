"""Regression that makes use of the errors' shape.

Least squares is the best only for Gaussian errors. With density f and score function ψ = −f′/f,
maximum likelihood has 1 / (σ² E ψ²) times its variance. One Newton step towards that maximum is
least squares on the working response

    y = fitted value + ψ(residual) / mean ψ′,

so ordinary t-tests on y are efficient tests, and for a variable outside the fit they are score
tests, which hold their level whether or not ψ is right.

ψ is estimated by score matching (Hyvärinen 2005): E ψ·b = E b′ for every smooth b, which is a
linear system once ψ is a sum of steps.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, reorder, row_blocks
from lingam_core.stats.entropy import grain
from lingam_core.stats.stepwise import Stepwise

STEP_COUNTS = (1, 3, 7, 15)  # each set of steps sits at the quantiles between the last set's
NARROWEST = 0.01  # of the residual's sd
SHAPE_ROWS = 10_000  # more would not change ψ
NEWTON_STEPS = 4
SETTLED = 1.0  # a step of less than one standard error is the last
CLEAR = 1e-3  # only parents that pass at this level enter the fit that ψ is estimated from
WARINESS = 4  # times the optimism of a fit; 2 would be unbiased, but a spiky ψ costs more


class ScoreFunction(NamedTuple):
    """ψ(u) = a + b·u + Σ c_k tanh((u − centre_k) / width_k), for u with sd 1."""

    centres: FloatArray
    widths: FloatArray
    weights: FloatArray  # a, b, then the c_k
    information: float  # mean ψ′: 1 for a Gaussian, and more for any other shape

    def __call__(self, u: FloatArray) -> FloatArray:
        psi = self.weights[0] + self.weights[1] * u
        # Single precision makes tanh several times as fast.
        values, centres, widths, heights = (
            array.astype(np.float32) for array in (u, self.centres, self.widths, self.weights[2:])
        )
        for rows in row_blocks(len(u), len(heights)):
            psi[rows] += heights @ _steps(values[rows], centres, widths)
        return psi


def fit_score_function(u: FloatArray, narrowest: float = NARROWEST) -> ScoreFunction:
    """Fit ψ with ever finer steps, and average the fits by how well they would do on new rows."""
    n_rows = len(u)
    counts = [count for count in STEP_COUNTS if 2 * count**2 <= n_rows]
    centres, widths = _place_steps(np.sort(u), counts)
    widths = np.maximum(widths, narrowest)
    basis, slopes = np.ones((2, len(centres) + 2, n_rows))
    basis[1], basis[2:] = u, _steps(u, centres, widths)
    slopes[0], slopes[2:] = 0, (1 - basis[2:] ** 2) / widths[:, None]
    gram, target = basis @ basis.T / n_rows, slopes.mean(axis=1)
    ridged = gram + np.diag(np.arange(len(gram)) >= 2) / n_rows
    fits, merit = np.zeros((len(counts) + 1, len(gram))), np.zeros(len(counts) + 1)
    for level, size in enumerate(np.cumsum([2, *counts])):
        inverse = np.linalg.inv(ridged[:size, :size])
        fit = fits[level]
        fit[:size] = inverse @ target[:size]
        # Takeuchi's estimate of how much the fit flatters itself.
        pulls = slopes[:size] - basis[:size] * (fit[:size] @ basis[:size])
        optimism = np.vdot(inverse, pulls @ pulls.T) / n_rows**2
        merit[level] = 2 * fit @ target - fit @ gram @ fit - WARINESS * optimism
    # Relative information times n is on the scale of a log-likelihood; 8 blends close fits.
    shares = np.exp((merit - merit.max()) / max(merit.max(), 1) * n_rows / 8)
    weights = shares @ fits / shares.sum()
    return ScoreFunction(centres, widths, weights, float(weights @ target))


def _place_steps(ordered: FloatArray, counts: list[int]) -> tuple[FloatArray, FloatArray]:
    """Steps at evenly spaced quantiles, each as wide as its share of the values."""
    middle = np.concatenate([np.arange(1, count + 1) / (count + 1) for count in counts])
    half = np.repeat([0.5 / (count + 1) for count in counts], counts)
    # Interpolating keeps the steps the same when the column changes sign.
    ranks = (middle + half * [[-1], [0], [1]]) * (len(ordered) - 1)
    low, centres, high = np.interp(ranks, np.arange(len(ordered)), ordered)
    return centres, 1.2 * (high - low)


def _steps(u: FloatArray, centres: FloatArray, widths: FloatArray) -> FloatArray:
    steps = u - centres[:, None]
    steps *= 1 / widths[:, None]
    return np.tanh(steps, out=steps)


class Responses(NamedTuple):
    """Every variable's working response, reduced to what its tests need."""

    cross: FloatArray  # [i, j]: the correlation of i's response with variable j
    clear: list[int]  # each variable's clear parents, as bits
    information: FloatArray  # how many rows of least squares one row is worth


def working_responses(
    columns: FloatArray,
    correlation: FloatArray,
    allowed: BoolArray,
    required: BoolArray,
    effects: Sequence[int],
    progress: Callable[[float], None],
) -> Responses:
    """Fit these effects on their clear parents. `columns` holds one standardised variable a row."""
    size, n_rows = columns.shape
    stepwise = Stepwise(correlation, correlation.copy(), n_rows, CLEAR, required, ~allowed)
    clear, information = list(stepwise.required), np.ones(size)
    for done, effect in enumerate(effects):
        progress(done / len(effects))
        clear[effect], information[effect] = _newton(stepwise, columns, effect)
    return Responses(stepwise.cross, clear, information)


def _newton(stepwise: Stepwise, columns: FloatArray, effect: int) -> tuple[int, float]:
    """Fit ψ and the parents in turn. The last response stays in `stepwise`."""
    column, n_rows = columns[effect], columns.shape[1]
    family = stepwise.refine(effect, stepwise.from_both_ends(effect).bits)
    step = grain(column[:: -(-n_rows // SHAPE_ROWS)])
    weights = family.weights
    for _ in range(NEWTON_STEPS):
        response, information = _respond(column, _combine(columns, family.parents, weights), step)
        scale = float(np.sqrt(response @ response / (n_rows - 1)))
        stepwise.replace_response(effect, columns @ response / (scale * (n_rows - 1)))
        last, family = family, stepwise.refine(effect, family.bits)
        last_weights, weights = weights, scale * family.weights
        if family.bits == last.bits:
            move = weights - last_weights
            shift = move @ reorder(stepwise.correlation, family.parents) @ move
            if shift * n_rows < SETTLED * scale**2 * family.unexplained:
                break
    return family.bits, information


def _combine(columns: FloatArray, parents: IntArray, weights: FloatArray) -> FloatArray:
    blocks = row_blocks(columns.shape[1], len(parents) + 1)
    return np.concatenate([weights @ columns[parents, rows] for rows in blocks])


def _respond(column: FloatArray, fitted: FloatArray, step: float) -> tuple[FloatArray, float]:
    """The centred working response, and the information of the residual's shape."""
    residual = column - fitted
    sd = float(np.sqrt(residual @ residual / len(residual)))
    residual /= sd
    shape = fit_score_function(
        residual[:: -(-len(residual) // SHAPE_ROWS)], max(NARROWEST, step / sd)
    )
    response = fitted + sd / shape.information * shape(residual)
    return response - response.mean(), shape.information
