"""Tiers of prior knowledge, from a table with one row a variable."""

import pandas as pd

from lingam_core.model.messages import InputError


def tiers_from(frame: pd.DataFrame) -> list[list[str]]:
    """Group the names in a table's text column by its number column, lowest first.

    >>> tiers_from(pd.DataFrame({"variable": ["a", "b", "c"], "tier": [2, 1, 2]}))
    [['b'], ['a', 'c']]
    """
    numbers = frame.select_dtypes("number").columns
    if frame.shape[1] != 2 or len(numbers) != 1:
        raise InputError(
            "A table of tiers has two columns, the variable's name and the number of its tier, "
            f"but this one has {frame.shape[1]}, of which {len(numbers)} hold numbers."
        )
    groups = frame.dropna().groupby(numbers[0])[frame.columns.drop(numbers)[0]]
    return [[str(name) for name in names] for _, names in groups]
