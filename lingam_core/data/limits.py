"""How large a file may be, and how the reader says that it cannot decide."""

from typing import Any

from lingam_core.model.messages import InputError
from lingam_core.model.screening import MAX_CELLS

MAX_BYTES = 200 * 1024**2
MAX_LINE = 4 * 1024**2
MAX_COLUMNS = 16_384  # as many as a spreadsheet has


class AmbiguityError(InputError):
    """A file with two readings. `choices` maps a label to a value for `read_table`'s `option`."""

    def __init__(
        self, message: str, option: str = "", choices: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices or {}


def require_bytes(size: int, what: str = "this one is larger") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"A file may hold up to {MAX_BYTES >> 20} MB, but {what}. Save fewer rows or columns."
        )


def require_unpacked(size: int) -> None:
    require_bytes(size, f"this one unpacks to at least {size >> 20:,} MB")


def require_cells(cells: int, columns: int = 1) -> None:
    if cells > MAX_CELLS:
        raise InputError(
            f"A table may have up to {MAX_CELLS // 10**6} million cells, but this one has at "
            f"least {cells:,}. Save fewer rows or columns, and clear any stray cells far from "
            "the table."
        )
    if columns > MAX_COLUMNS:
        raise InputError(
            f"A table may have up to {MAX_COLUMNS:,} columns, but this one has {columns:,}. "
            "Put each variable in a column and each case in a row."
        )
