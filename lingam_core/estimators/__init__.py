"""Estimators of the causal order. A new one is one file and one line in `ESTIMATORS`."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.estimators import direct, ica, search
from lingam_core.estimators.contract import Estimator, Request
from lingam_core.estimators.doubts import find_doubts
from lingam_core.model.fit import Fit
from lingam_core.model.graph import column_of
from lingam_core.model.knowledge import Constraints, Knowledge
from lingam_core.model.messages import InputError, Progress, choose, listed, no_progress
from lingam_core.model.sample import Sample
from lingam_core.model.screening import require_sample
from lingam_core.stats.arrays import earlier
from lingam_core.stats.regression import regress_in_order

ESTIMATORS = {
    "ica": Estimator(
        "ICA-LiNGAM",
        ica.estimate,
        "Unmixes the errors by ICA and reads the order off the result.",
        seconds=lambda n_rows, n_variables: 0.005 + 1e-7 * n_rows * n_variables,
    ),
    "direct": Estimator(
        "DirectLiNGAM",
        direct.estimate,
        "Finds the variable most likely to have no causes, regresses it out, and repeats.",
        seconds=direct.seconds,
    ),
    "search": Estimator(
        "Likelihood search",
        search.estimate,
        "Moves variables about until a sparse graph leaves the least Gaussian errors.",
        seconds=search.seconds,
    ),
}
_NO_KNOWLEDGE = Knowledge()


def fit(
    data: pd.DataFrame | ArrayLike | Sample,
    method: str = "ica",
    *,
    order: Sequence[str] | None = None,
    knowledge: Knowledge | None = None,
    unit_free: bool = True,
    seed: int = 0,
    progress: Progress = no_progress,
) -> Fit:
    """Find a causal order, and the weights of the full graph that it allows.

    Parameters
    ----------
    data : a DataFrame, or an array whose columns are then named x1, x2, …
        Data that cannot be used raises InputError; `prepare` sets such data aside.
    method : a key of `ESTIMATORS`.
    order : a known causal order, causes first. ICA keeps its W and has this order imposed.
    unit_free : False gives ICA's published steps, which depend on the columns' units.
    seed : for the pruners that resample.

    >>> from lingam_core.simulate import simulate
    >>> simulation = simulate(4, 2000, density=3, seed=1)
    >>> fit(simulation.frame).order == simulation.order
    True
    """
    estimator = choose(ESTIMATORS, method, kind="method")
    sample = data if isinstance(data, Sample) else require_sample(data)
    knowledge = _NO_KNOWLEDGE if knowledge is None else knowledge
    constraints = knowledge.constraints(sample.names)
    if order is not None:
        constraints = _with_order(constraints, order, sample.names)
    found = estimator.estimate(
        Request(
            sample=sample,
            constraints=constraints,
            unit_free=unit_free,
            seed=seed,
            progress=progress,
        )
    )
    if found.unmixing is None:
        coefficients, error_sd = regress_in_order(sample.correlation, found.sequence)
    else:
        diagonal = found.unmixing.diagonal()
        coefficients = np.where(earlier(found.sequence), -found.unmixing / diagonal[:, None], 0.0)
        error_sd = 1 / np.abs(diagonal)
    return Fit(
        sample=sample,
        method=method,
        sequence=found.sequence,
        coefficients=coefficients,
        error_sd=error_sd,
        unmixing=found.unmixing,
        steps=found.steps,
        knowledge=knowledge,
        constraints=constraints,
        seed=seed,
        find_doubts=partial(find_doubts, sample, found.sequence, found.caveats),
    )


def _with_order(known: Constraints, order: Sequence[str], names: tuple[str, ...]) -> Constraints:
    sequence = [column_of(names, name) for name in order]
    if wrong := [repr(name) for column, name in enumerate(names) if sequence.count(column) != 1]:
        raise InputError(
            f"The order must name each column once, but it repeats or leaves out {listed(wrong)}."
        )
    after = earlier(np.array(sequence))
    for effect, cause in np.argwhere(known.required & ~after)[:1]:
        raise InputError(
            f"The edge {names[cause]} → {names[effect]} is required, but the order has "
            f"{names[effect]} first. Change one of the two."
        )
    return known._replace(after=after)
