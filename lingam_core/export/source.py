"""Where a user's table came from, so that a script can read it again."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, kw_only=True)
class FileSource:
    """The table is `prepare(read_table(name, **read).frame, **prepare).frame`."""

    name: str
    read: Mapping[str, Any] = field(default_factory=dict)
    prepare: Mapping[str, Any] = field(default_factory=dict)
