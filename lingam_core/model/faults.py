"""What makes a column unusable. `prepare` sets these aside, and `fit` refuses them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api import types

from lingam_core.model.messages import listed
from lingam_core.model.sample import Sample
from lingam_core.model.table import quoted
from lingam_core.stats.arrays import FloatArray
from lingam_core.stats.collinearity import combinations

HEAD_ROWS = 32  # almost every sound column shows within these that it is sound
SIZES = (1e-140, 1e140)  # outside these, squares leave the range of floats
COUNTING_SHARE = 0.8  # of the steps are 1 in a counter from which some rows were removed
MEASURED = "(measured)"  # a name that ends so is never taken for a counter or an identifier
_IDENTIFIER = re.compile(
    r"(?i:(?:^|[\W_])(?:id|uid|uuid|zip|(?:zip|post|postal)[\W_]?code)$|^id[\W_](?![(\[])"
    r"|^unnamed: \d+$|^__index_level|^(?:subject|participant|respondent|patient)(?:id)?$"
    r"|^(?:user|row|case|sample|customer)id$)|[a-z]I[dD]$|编号|序号|学号|番号"
)
# These also name measurements, so the values must be all different too. A bare NO is a gas.
_PERHAPS_IDENTIFIER = re.compile(
    r"(?i)#|index|idx|row|obs|key|code|case|record|serial|timestamp|column 1"
    r"|(?!(?-i:NO)$)(?:.*[\W_])?(?:no|nr)\.?"
    r"|(?:(?:order|serial|account|case|row|record|phone|customer|student|sample)[\W_]?)?number"
)


class Fault(NamedTuple):
    column: int
    code: str
    reason: str  # completes "Column 'x' …"
    others: tuple[str, ...] = ()  # the other columns involved


def as_numbers(column: pd.Series, position: int) -> FloatArray | Fault:
    """A column as floats, with NaN for its gaps, or why it cannot be."""
    kind = column.dtype
    if kind.kind in "fiub":
        return column.to_numpy(dtype=np.float64, na_value=np.nan)
    inferred = types.infer_dtype(column)
    if kind.kind in "mM" or inferred.startswith(("date", "time", "period")):
        return Fault(position, "date", "holds dates or times, not measurements")
    if kind.kind != "c" and inferred != "categorical":
        try:
            numbers = pd.to_numeric(column)
            if numbers.dtype.kind in "fiub":
                return numbers.to_numpy(dtype=np.float64, na_value=np.nan)
        except (ValueError, TypeError):
            pass
    words = column.dropna().iloc[:1000].map(str)
    if words.empty:
        return np.full(len(column), np.nan)
    example = words.iloc[int(pd.to_numeric(words, errors="coerce").isna().argmax())]
    what = "categories" if inferred == "categorical" else "text"
    return Fault(position, "text", f"holds {what}, such as {quoted(example, 30)}")


def value_faults(values: FloatArray, names: Sequence[str]) -> Iterator[Fault]:
    """Constants, counters and identifiers, in a table that has no gaps."""
    head = values[:HEAD_ROWS]
    low, high = head.min(axis=0), head.max(axis=0)
    size = np.maximum(-low, high)
    doubtful = _flat(low, high) | (head == head.round()).all(axis=0)
    doubtful |= (size < SIZES[0]) | (size > SIZES[1])
    for column in np.flatnonzero(doubtful).tolist():
        if found := value_fault(values[:, column], names[column]):
            yield Fault(column, *found)


def value_fault(values: FloatArray, name: str) -> tuple[str, str] | None:
    low, high = values.min(), values.max()
    if _flat(low, high):
        return "constant", f"is constant: every value is {low:.10g}"
    if not SIZES[0] <= max(-low, high) <= SIZES[1]:
        return "scale", f"has values of size {max(-low, high):.1g}, too extreme to compute with"
    if name.endswith(MEASURED):
        return None
    head = values[:HEAD_ROWS]
    named = _IDENTIFIER.search(name)
    if not (named or len(set(head.tolist())) == len(head)) or (values != values.round()).any():
        return None
    otherwise = f"; to use it all the same, end its name with {quoted(MEASURED)}"
    if len(values) > 3 and _counts(values):
        first = ", ".join(f"{value:.0f}" for value in values[:3])
        return "counter", f"only numbers the rows ({first}, …){otherwise}"
    if named or (_PERHAPS_IDENTIFIER.fullmatch(name) and len(pd.unique(values)) == len(values)):
        return "identifier", f"looks like an identifier, by its name and whole numbers{otherwise}"
    return None


def combination_faults(values: FloatArray, sample: Sample) -> Iterator[Fault]:
    """Duplicates and linear combinations. Of the columns involved, the last is at fault."""
    for column, parts, rounded in combinations(values, sample.correlation, sample.sd):
        others = tuple(sample.names[part] for part in parts)
        named, but = listed(map(quoted, others)), ", but for rounding" * rounded
        if len(parts) > 1:
            yield Fault(column, "combination", f"is a linear combination of {named}{but}", others)
        else:
            same = all(np.array_equal(values[:, column], values[:, part]) for part in parts)
            units = "" if same else f" in other units{but}"
            yield Fault(column, "duplicate", f"duplicates {named}{units}", others)


def _flat(low: FloatArray, high: FloatArray) -> np.ndarray:
    # 0.1 + 0.2 and 0.3 differ in the last bit alone.
    return high / 2 - low / 2 <= 2e-15 * np.abs(high)


def _counts(values: FloatArray) -> bool:
    """Whole numbers in equal steps, or mostly in steps of one, or shuffled consecutive ones."""
    steps = np.diff(values)
    if (steps == steps[0]).all():
        return True
    if (steps > 0).all() or (steps < 0).all():
        return bool(np.mean(np.abs(steps) == 1) >= COUNTING_SHARE)
    return np.ptp(values) == len(values) - 1 and len(pd.unique(values)) == len(values)
