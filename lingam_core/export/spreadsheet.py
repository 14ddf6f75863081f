"""Tables as CSV files that a spreadsheet opens without running anything in them."""

import re

import pandas as pd

# A spreadsheet reads these as the start of a formula, unless the cell is a plain number.
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")


def to_csv(frame: pd.DataFrame, *, index: bool = False) -> bytes:
    """A table as CSV. Text that looks like a formula gets a leading apostrophe.

    Numbers are written in full. The file is UTF-8 with a byte-order mark, which Excel needs.

    >>> to_csv(pd.DataFrame({"=1+1": [-2.5], "name": ["@a"]})).decode("utf-8-sig").split()
    ["'=1+1,name", "-2.5,'@a"]
    """
    safe = frame.rename(columns=_as_text)
    if index:
        safe = safe.rename(index=_as_text).rename_axis(index=_as_text)
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind not in "biufmM":
            safe.isetitem(place, safe.iloc[:, place].astype("str").map(_as_text))
    return safe.to_csv(index=index, lineterminator="\r\n").encode("utf-8-sig")


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
