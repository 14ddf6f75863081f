"""Where a table starts, and what its columns are called."""

import re
from typing import NamedTuple

import numpy as np

from lingam_core.data.cells import BLANK, DATE, GAP, NUMBER, TEXT
from lingam_core.data.grid import SPACES, Block, Grid
from lingam_core.data.separators import usual_length
from lingam_core.model.messages import InputError
from lingam_core.model.table import counted, quoted
from lingam_core.stats.arrays import BoolArray, IntArray

HEAD_ROWS = 1000
_UNIT = re.compile(
    r"[(\[{].*[)\]}]|-+|[%‰$€£]|°.?|deg ?.?|[kcmµ]?(?:m|g|s|Pa|Hz|mol)[23²³]?(?:/.+)?|[km][lLVAW]"
    r"|min|years|days|ppm|USD|EUR|units?"
)
COMMENTS = ("#", "%")  # NumPy and MATLAB write their names after these
_BAD_NUMBER = re.compile(r"[ <>~≈]\d+[.,]\d+$")


class Header(NamedTuple):
    row: int | None  # None for a table that has no names
    first_data: int
    names: list[str]  # one for each column; some may be blank or repeated


def column_kinds(kind: IntArray) -> IntArray:
    """What most of the values in each column are: NUMBER, DATE, TEXT or, if none, BLANK."""
    counts = np.array([(kind == one).sum(axis=0) for one in (NUMBER, DATE, TEXT)])
    return np.where(counts.any(axis=0), NUMBER + counts.argmax(axis=0), BLANK)


def misplaced(kind: IntArray, columns: IntArray) -> BoolArray:
    """The cells that hold something else than their column's numbers or dates."""
    return ((columns == NUMBER) | (columns == DATE)) & (kind >= NUMBER) & (kind != columns)


def find_header(grid: Grid, n_rows: int, separator: str, header_row: int | None) -> Header:
    """Find the names among the first `n_rows` rows, or take them from line `header_row`."""
    start = int(np.searchsorted(grid.lines, header_row or 0))
    if header_row and (start >= n_rows or grid.lines[start] != header_row):
        raise InputError(f"Line {header_row} is empty, so it cannot hold the names. Pick another.")
    rows = np.arange(start, min(n_rows, start + HEAD_ROWS))
    length, _ = usual_length(grid, rows)
    even = np.flatnonzero(grid.lengths[rows] == length)
    length = int(grid.extents[rows[even]].max())  # a separator may end every row
    block = grid.block(rows, length)
    columns = column_kinds(block.kind[even[(len(even) + 1) // 3 :]])
    wrong = misplaced(block.kind, columns).sum(axis=1)
    right = ((block.kind == columns) & (columns != TEXT) & (columns != BLANK)).sum(axis=1)
    wordy = (wrong > 0) & (wrong >= right)
    if header_row is not None:
        row = 0 if header_row else None
    elif not right.any():
        row = int((block.kind != BLANK).sum(axis=1).argmax())
    else:
        row = _names_row(grid, block, wordy, right, separator)
    if row is None:
        first = int(((right > 0) & ~wordy).argmax())
        while first and (block.kind[first - 1] == GAP).all():
            first -= 1
        if header_row is None and first:
            if separator == SPACES and len(spaced := _spaced_names(grid, first - 1)) == length > 1:
                return Header(first - 1, first, spaced)
            _refuse_short_names(grid, first - 1, length, separator)
        return Header(None, first, [""] * length)
    first = row + 1
    while first < min(len(rows) - 1, row + 4) and right.any():
        cells = grid.row(start + first)
        if not (_number_columns(cells) if right[first] else wordy[first] or _are_units(cells)):
            break
        first += 1
    names = _names(grid, start + row, start + first, length, separator)
    return Header(start + row, start + first, names)


def _names_row(
    grid: Grid, block: Block, wordy: BoolArray, right: IntArray, separator: str
) -> int | None:
    """The fullest row of words above the first full row of values."""
    data, filled = (right > 0) & ~wordy, (block.kind != BLANK).sum(axis=1)
    length = block.kind.shape[1]
    usual = np.quantile(filled[data], 0.5, method="lower") if data.any() else length
    first_full = int((data & (filled >= usual)).argmax())
    if length <= 2:
        # In so narrow a table, details such as "Rows, 200" pass for values.
        after_blank = np.diff(grid.lines[: len(wordy)], prepend=0) > 1
        for row in np.flatnonzero((after_blank & wordy & (filled == 2))[: len(wordy) // 2])[:1]:
            if (block.kind[:row, 0] == TEXT).all():
                first_full = int(row + data[row:].argmax())
    options = [
        row for row in range(first_full) if wordy[row] and _fits(grid, row, length, separator)
    ]
    # An index column has no name, so a blank first cell does not count against a row.
    fullness = {row: 1 + int((block.kind[row, 1:] != BLANK).sum()) for row in options}
    best = max(fullness.values(), default=0)
    for row in range(max(0, first_full - 1), first_full + 1) if best < usual else ():
        under_corner = data[row] and block.kind[row, 0] == BLANK and filled[row] == usual - 1
        if (row == first_full or under_corner) and _numbers_are_names(block, row):
            return row
    if usual > 1 and (best < 2 or (best < usual / 2 and options[-1] != first_full - 1)):
        return None
    options = [row for row in options if fullness[row] == best]
    if not options:
        return None
    # Units, and a first case with a bad cell, can be as full as the names.
    options = [
        row
        for row in options
        if not (right[row] or _are_units(grid.row(row)) or _BAD_NUMBER.search(grid.row(row)[0]))
    ] or options[:1]
    run = [row for row in options if grid.lines[options[-1]] - grid.lines[row] == options[-1] - row]
    if length <= 3 or separator == SPACES:
        return run[-1]  # a title can have as many cells by chance
    return max(run, key=lambda row: len(set(grid.row(row)) | {""}))


def _fits(grid: Grid, row: int, length: int, separator: str) -> bool:
    """Whether a row has a name for each column, allowing for R's unnamed row labels."""
    count = int(grid.lengths[row])
    if separator == SPACES and grid.row(row)[0] in COMMENTS:
        return count == length + 1
    if count == length - 1:
        return _has_row_labels(grid, row + 1)
    return count == length or (count > length and separator != SPACES)


@np.errstate(invalid="ignore", over="ignore")
def _has_row_labels(grid: Grid, first: int) -> bool:
    block = grid.block(np.arange(first, min(len(grid), first + 50)), 1)
    labels = grid.text.take(block.at[:, 0]).to_pylist()
    # R quotes its row numbers, which sorting and sampling leave in any order.
    rising = (np.diff(np.nan_to_num(block.number[:, 0])) > 0).all()
    counts = (rising or _line(grid, first).startswith('"')) and not block.style.any()
    return len(set(labels)) == len(labels) and bool(counts or (block.kind != NUMBER).all())


@np.errstate(invalid="ignore", over="ignore")
def _numbers_are_names(block: Block, row: int) -> bool:
    """Whether a row of numbers is a header: years, wavelengths, or 0, 1, 2, … from pandas."""
    numeric = block.kind[row] == NUMBER
    labels, below = block.number[row, numeric], block.number[row + 1 :, numeric]
    steps = np.diff(labels)
    if ((block.kind[row] == TEXT) & (column_kinds(block.kind[row + 1 :]) == NUMBER)).any():
        # Fractions in no order are a case with one bad cell.
        return not ((labels % 1 > 0).any() and (steps < 0).any() and (steps > 0).any())
    if len(labels) < 2 or not len(below) or not np.isfinite(labels).all() or (labels % 1).any():
        return False
    if len(set(labels)) == len(labels) > 2 and len(below) >= 8:
        low, high = np.fmin.reduce(below), np.fmax.reduce(below)
        if (np.maximum(low - labels, labels - high) > high - low).all() and (high > low).all():
            return True  # no case lies so far out in every column
    alike = (np.diff(below) == steps).all(axis=1).mean() > 0.5
    if alike or not ((steps > 0).all() or (steps < 0).all()):
        return False
    years = ((labels >= 1800) & (labels <= 2100)).all()
    regular = (steps == steps[0]).all() and (len(labels) > 2 or labels.tolist() == [0, 1])
    outside = ~((below <= labels).any(axis=0) & (below >= labels).any(axis=0))
    fractions = (block.style[row + 1 :, numeric] != 0).mean() > 0.3
    fractions &= not block.style[row, numeric].any()
    from_zero = (labels == np.arange(len(labels))).all()
    from_pandas = from_zero and (len(labels) > 3 or block.kind[row, 0] == BLANK)
    unlike = fractions or outside.all() or from_pandas
    unlike |= years and ((below >= 1800) & (below <= 2100)).mean() < 0.5
    return bool((years or regular) and unlike)


def _spaced_names(grid: Grid, row: int) -> list[str]:
    """Names that hold single spaces, in a table whose columns are aligned by wider gaps."""
    return re.split(r"\s{2,}|\t", _line(grid, row))


def _line(grid: Grid, row: int) -> str:
    """A row near the top, as it was written."""
    line = grid.source[: 1 << 20].splitlines()[grid.lines[row] - 1 :][:1] if row < len(grid) else []
    return b"".join(line).decode(errors="replace").strip()


def _number_columns(cells: list[str]) -> bool:
    """Whether a row reads (1), (2), (3), which would otherwise be an accountant's negatives."""
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and all(cell == f"({at})" for at, cell in enumerate(filled, 1))


def _are_units(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if cells == ["-"]:
        return False  # a gap in a single column
    return sum(bool(_UNIT.fullmatch(cell)) for cell in filled) > len(filled) / 2


def _refuse_short_names(grid: Grid, row: int, length: int, separator: str) -> None:
    """Too few names usually mean that the separator also occurs inside the values."""
    if separator == SPACES or not 2 <= grid.lengths[row] < length:
        return
    if grid.lines[row + 1] - grid.lines[row] == 1 and not grid.row(row)[0].startswith("#"):
        raise InputError(
            f"Line {grid.lines[row]} has {counted(grid.lengths[row], 'name')}, but the rows "
            f"below have {length} cells, as in {quoted(separator.join(grid.row(row + 1)))}. If "
            "the numbers hold commas, save the file with semicolons or tabs. If that line is a "
            "title, set the line of names to 0 (header_row=0)."
        )


def _names(grid: Grid, row: int, first_data: int, length: int, separator: str) -> list[str]:
    names = [" ".join(cell.replace("\ufeff", "").split()) for cell in grid.row(row)]
    # An apostrophe only keeps a spreadsheet from running a name such as =x.
    names = [re.sub(r"^'(?=[-=+@])", "", name) for name in names]
    if names[0] in COMMENTS and separator == SPACES and len(names) > length:
        names = names[1:]
    elif names[0].startswith("# ") and not re.match("# of ", names[0]):
        names[0] = names[0][2:]  # NumPy writes its header as a comment
    elif grid.lengths[row] == length - 1 and first_data < len(grid):
        names = [""] * _has_row_labels(grid, first_data) + names
    names += [""] * (length - len(names))
    return _with_other_line(names, grid, row, first_data)


def _with_other_line(names: list[str], grid: Grid, row: int, first_data: int) -> list[str]:
    """Complete the names from the line under or above them, where cells were merged."""
    under = [" ".join(cell.split()) for cell in grid.row(row + 1)] if first_data > row + 1 else []
    if any(below and not name for name, below in zip(names[1:], under[1:], strict=False)):
        # Some cells are merged downwards, and others span a group.
        under += [""] * (len(names) - len(under))
        return [one or name for one, name in zip(_with_groups(under, names), names, strict=False)]
    given = [name for name in names if name]
    above = grid.row(row - 1) if row and grid.lines[row] - grid.lines[row - 1] == 1 else []
    if len(set(given)) < len(given):
        names = _with_groups(names, above)
    if sum(map(bool, above)) > 1 and grid.lengths[row - 1] == grid.lengths[row]:
        kinds = grid.block(np.array([row - 1]), len(above)).kind
        if np.isin(kinds, (BLANK, TEXT)).all():  # a name that is merged down over both lines
            above += [""] * len(names)
            return [name or " ".join(one.split()) for name, one in zip(names, above, strict=False)]
    return names


def _with_groups(names: list[str], groups: list[str]) -> list[str]:
    """Tell repeated names apart by the merged cells above them."""
    if sum(map(bool, groups)) < 2:
        return names
    group, joined = "", []
    for name, above in zip(names, groups + [""] * len(names), strict=False):
        group = " ".join(above.split()) or group
        joined.append(f"{group} {name}".strip() if name else "")
    return joined
