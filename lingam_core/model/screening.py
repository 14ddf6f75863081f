"""The gate between a user's table and a fit."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.model.messages import InputError
from lingam_core.model.sample import Sample

MAX_VARIABLES = 200
MAX_CELLS = 20_000_000


def rows_needed(n_variables: int) -> int:
    """The fewest rows on which every regression and its test are defined."""
    return max(10, n_variables + 3)


def require_sample(data: pd.DataFrame | ArrayLike) -> Sample:
    """Turn a table into a `Sample`, or raise InputError naming the column and the remedy."""
    if isinstance(data, pd.DataFrame):
        names = tuple(map(str, data.columns))
        values = data.to_numpy(dtype=np.float64)
    else:
        values = np.asarray(data, dtype=np.float64)
        names = tuple(f"x{number}" for number in range(1, values.shape[1] + 1))
    if len(values) < rows_needed(len(names)):
        raise InputError(
            f"{len(names)} variables need at least {rows_needed(len(names))} rows, "
            f"but the table has {len(values)}."
        )
    return Sample.of(values, names)
