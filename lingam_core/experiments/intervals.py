"""Error bars: half the width of a 95% interval over trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.stats.tails import t_cutoff


def margin(sd: ArrayLike, trials: ArrayLike, *, risk: float = 0.05) -> Any:
    """Student's interval for a mean. It is NaN for a single trial.

    >>> round(float(margin(1.0, 100)), 3)
    0.198
    """
    return t_cutoff(risk, np.subtract(trials, 1)) * sd / np.sqrt(trials)


def means(trials: pd.DataFrame, by: Sequence[str], measures: Sequence[str]) -> pd.DataFrame:
    """Each measure's mean and margin in each group, over the trials that could run."""
    groups = trials.groupby(list(by), sort=False)[list(measures)]
    mean, sd, count = groups.mean(), groups.std(), groups.count()
    summary = {"trials": count[measures[0]]}
    for name in measures:
        summary |= {name: mean[name], f"{name}_margin": margin(sd[name], count[name])}
    return pd.DataFrame(summary).reset_index()


def pooled_rate(hits: pd.Series, chances: pd.Series) -> tuple[float, float]:
    """Σ hits / Σ chances and its margin. Edges of one graph are not independent, but trials are."""
    if chances.sum() <= 0:
        return np.nan, np.nan
    rate = float(hits.sum() / chances.sum())
    return rate, float(margin((hits - rate * chances).std() / chances.mean(), hits.count()))
