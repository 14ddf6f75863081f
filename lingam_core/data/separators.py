"""Which separator a text uses: the one that cuts it into even rows of whole values."""

import re

import numpy as np

from lingam_core.data.cells import COMMA, DATE, GAP, NUMBER, TEXT, matches
from lingam_core.data.grid import ONE_COLUMN, SPACES, Grid, split
from lingam_core.data.limits import AmbiguityError

SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    ",": "commas",
    "|": "vertical bars",
    "，": "full-width commas",
    SPACES: "spaces",
    ONE_COLUMN: "nothing (one column)",
}
# Spaces and full-width commas occur inside cells, and any text is one column, so these must win
# clearly.
HANDICAP = {SPACES: 0.15, "，": 0.15, ONE_COLUMN: 0.2}
HEAD_LINES, HEAD_BYTES = 300, 1 << 16
# Several numbers in one cell, or a separator at its edge: the sign of a wrong cut.
_MISCUT = r"^[-+.,\deE]*\d(?:[ \t]*[;|,\t ][ \t]*[-+.,\deE]*\d\.?)+$|^[;|,]|[;|,]$"


def find_separator(text: bytes) -> str:
    """
    >>> find_separator(b"a;b\\n1,5;2,5"), find_separator(b"a b\\n1,5 2,5")
    (';', ' ')
    """
    if declared := re.match(rb'"?sep=([ -~\t])"?[,;]*\s', text[:200], re.IGNORECASE):
        return declared[1].decode()
    head = _head(text)
    candidates = [mark for mark in SEPARATORS if mark.encode() in head or mark == ONE_COLUMN]
    if SPACES not in candidates and "\t" in candidates:
        candidates.append(SPACES)
    return max(candidates, key=lambda mark: _score(split(head, mark, whole=False), mark))


def commas_are_decimal(text: bytes) -> bool:
    """Whether lines such as 17,5, with no names above, are one number each and not two."""
    lines = _head(text).decode(errors="replace").split()
    if not all(re.fullmatch(r"-?\d+(?:,\d+)?", line) for line in lines):
        return False
    after = [line.partition(",")[2] for line in lines]
    # No whole number is written −0, and a spreadsheet writes 17,0 as 17.
    trimmed = "" in after and not any(digits.endswith("0") for digits in after)
    if trimmed or any(line.startswith("-0,") for line in lines):
        return True
    if max(map(len, after)) == 1 and len(set(after)) > 5 and "0" in after:
        raise AmbiguityError(
            f"A line such as '{lines[0]}' could be one number with a decimal comma or two whole "
            "numbers, and nothing in the file settles it. Put the names on a first line, or "
            'choose the separator (separator=";" for one column, separator="," for two).',
            "separator",
            {"It is one number": ONE_COLUMN, "It is two numbers": ","},
        )
    return False


def usual_length(grid: Grid, rows: np.ndarray) -> tuple[int, float]:
    """The row length that holds most of the values, and the share that it holds."""
    values = np.concatenate([[0], np.cumsum(np.isin(_kinds(grid, rows), (NUMBER, DATE, GAP)))])
    starts, lengths = grid.starts[rows], grid.lengths[rows]
    weight = np.bincount(lengths, values[starts + lengths] - values[starts] + 0.05)
    return int(weight.argmax()), float(weight.max() / weight.sum())


def _kinds(grid: Grid, rows: np.ndarray) -> np.ndarray:
    return grid.cells.kind[: grid.starts[rows[-1]] + grid.lengths[rows[-1]]]


def _head(text: bytes) -> bytes:
    """The first lines, cut to a bounded length. A wide table gets a few lines all the same."""
    lines = text[: 32 * HEAD_BYTES].lstrip().splitlines()[:HEAD_LINES]
    count = max(6, int(np.searchsorted(np.cumsum([len(line) for line in lines]), HEAD_BYTES)))
    return b"\n".join(line[: HEAD_BYTES // 4] for line in lines[:count])


def _score(grid: Grid, separator: str) -> float:
    if not len(grid):
        return -2
    length, evenness = usual_length(grid, np.arange(len(grid)))
    rows = np.flatnonzero(grid.lengths == length)
    block = grid.block(rows, length)
    words = block.kind == TEXT
    values = 1 - words[len(rows) // 2 :].mean()
    if length == 1 and (separator != ONE_COLUMN or values < 0.5):
        return -1 if separator == ONE_COLUMN else -2
    texts = grid.text.take(block.at[words])
    if length == 1 and (block.style & COMMA).any() and matches(texts, r"\S,\S").any():
        return -1  # under the names "x,y", 1,5 is two numbers
    miscut = matches(texts, _MISCUT).sum() / words.size
    if separator == "," and length == 2 and not block.style.any() and not words[1:].any():
        miscut += 0.5 * matches(grid.text.take(block.at[:, 1]), r"^0\d+$").any()  # 55,05
    # A right cut gives the first line of a table as many cells as the others.
    starts_evenly = rows[0] == 0 or words[0].sum() > words[-1].sum()
    return evenness * (1 + values / 2 - miscut) + 0.3 * starts_evenly - HANDICAP.get(separator, 0)
