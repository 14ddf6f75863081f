"""Real people's data: read it as they saved it, and set aside what would mislead a fit."""

from lingam_core.data.examples import EXAMPLES
from lingam_core.data.known import read_graph
from lingam_core.data.preparing import prepare
from lingam_core.data.reading import read_table

__all__ = ["EXAMPLES", "prepare", "read_graph", "read_table"]
