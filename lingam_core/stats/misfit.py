"""The model-fit statistic T2 of Shimizu et al. (2006), kept up to date as edges are cut.

T2 asks whether each error e_i is uncorrelated with the variables declared not to be its parents.
For each absent edge j → i it takes the products z = e_i · u_ij, and with their mean m,

    F = mᵀ Cov(z)⁻¹ m,    T2 = nF / (1 + F) = n mᵀ (Cov(z) + mmᵀ)⁻¹ m.

Three facts make this cheap enough to run thousands of times:

- The u_ij may be any basis of what the model leaves of the predecessors, given the parents.
  One is u_ij = Σ_{k<i} (I − B)[k, j] e_k / var(e_k), which needs no matrix inverse.
- Every z is linear in the p(p+1)/2 products x_a x_b, so that many pseudo-rows stand for all rows.
- Cutting an edge into c changes only e_c, and so only the u_ij with j = c or a parent of c.

In overlapping windows the products of t-2 with t, and of t-3 with t-1, are the same numbers one
row apart, and T2 would count one piece of chance many times. There Cov(z) is the long-run
covariance of Newey and West (1987), taken from sums of `span` successive rows, and n counts the
independent rows that this estimate is worth.

Variables are in causal order throughout.
"""

from collections.abc import Callable

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, row_blocks


def rows_per_independent_row(span: int) -> float:
    """The sum of the squared Bartlett weights.

    >>> rows_per_independent_row(1), rows_per_independent_row(2)
    (1.0, 1.5)
    """
    return (2 * span**2 + 1) / (3 * span)


def product_rows(
    centred: FloatArray, basis: FloatArray, span: int, progress: Callable[[float], None]
) -> FloatArray:
    """Pseudo-rows with the covariance of the products y_a y_b, for y = basis · x.

    The result has shape (p, p, pseudo-rows + 1), and its last slice is the covariance of y.
    """
    n_rows, n_variables = centred.shape
    first, second = np.triu_indices(n_variables)
    mean = (basis @ (centred.T @ centred) @ basis.T)[first, second] / n_rows

    def products(rows: slice) -> FloatArray:
        progress(rows.start / n_rows)
        values = basis @ centred[rows.start : rows.stop + span - 1].T
        single = values[first] * values[second] - mean[:, None]
        if span == 1:
            return single
        totals = np.pad(single, ((0, 0), (1, 0))).cumsum(axis=1)
        sums = totals[:, span:] - totals[:, :-span]
        return sums / np.sqrt(span * rows_per_independent_row(span))

    if n_rows <= first.size:
        root = products(slice(0, n_rows))
    else:
        scatter = sum(
            (block := products(rows)) @ block.T for rows in row_blocks(n_rows, first.size)
        )
        values, vectors = np.linalg.eigh(scatter)
        root = vectors * np.sqrt(np.maximum(values, 0))
    packed = np.column_stack([root / np.sqrt(n_rows - 1), mean * n_rows / (n_rows - 1)])
    place = np.empty((n_variables, n_variables), dtype=int)
    place[first, second] = place[second, first] = np.arange(first.size)
    return packed[place]


class Misfit:
    """T2 of one full model with any set of its weights zeroed. Nothing is re-estimated."""

    def __init__(
        self,
        centred: FloatArray,
        coefficients: FloatArray,
        error_sd: FloatArray,
        span: int = 1,
        progress: Callable[[float], None] = lambda done: None,
    ) -> None:
        """`coefficients` is strictly lower triangular. `span` is 1 for independent rows."""
        self._n_rows, size = len(centred) / rows_per_independent_row(span), centred.shape[1]
        self._full = (np.eye(size) - coefficients) / error_sd[:, None]
        # The full model's errors are nearly uncorrelated, which keeps the fourth moments
        # well conditioned however collinear the variables are.
        self._to_errors = np.linalg.inv(self._full)
        self._moments = product_rows(centred, self._full, span, progress)
        self._absent = np.zeros((size, size), dtype=bool)
        self._rows = self._full.copy()  # e_i = rows[i] · x
        self._errors = np.eye(size)  # the same, in terms of the full model's errors
        self._pairs = self._moments * np.tri(size, k=-1)[:, :, None]  # e_i · e_k for k < i
        self._products = self._rows.T @ self._pairs  # z for every j → i, absent or not
        # The unused diagonal holds a unit vector that picks out m, to border the Gram matrix.
        self._products[0, 0, -1] = 1

    def t2(self, absent: BoolArray) -> float:
        """T2 with these [effect, cause] edges zeroed; infinite if the data cannot test that."""
        for effect in np.flatnonzero((absent != self._absent).any(axis=1)).tolist():
            self._set_parents(effect, absent[effect])
        cells = np.append(np.flatnonzero(absent), 0)
        z = self._products.reshape(absent.size, -1)[cells]
        gram = z @ z.T
        gram[-1, -1] = 2  # any value above 1 keeps the border positive definite
        try:
            border = np.linalg.cholesky(gram)[-1, :-1]
        except np.linalg.LinAlgError:
            return np.inf
        return self._n_rows * float(border @ border)

    def _set_parents(self, effect: int, absent: BoolArray) -> None:
        touched = np.flatnonzero(~(absent & self._absent[effect])[: effect + 1])
        self._absent[effect] = absent
        self._rows[effect] = np.where(absent, 0, self._full[effect])
        self._errors[effect] = self._rows[effect] @ self._to_errors
        upto, later = slice(effect + 1), slice(effect + 1, None)
        half = self._errors[effect, upto] @ self._moments[upto].reshape(effect + 1, -1)
        pairs = self._errors @ half.reshape(len(absent), -1)
        self._pairs[effect, :effect] = pairs[:effect]
        self._pairs[later, effect] = pairs[later]
        self._products[effect, :effect] = self._rows[:effect, :effect].T @ pairs[:effect]
        self._products[later, touched] = self._rows[:, touched].T @ self._pairs[later]
