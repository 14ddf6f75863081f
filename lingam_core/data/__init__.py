"""Real people's data: read it as they saved it, and set aside what would mislead a fit."""

from lingam_core.data.reading import read_table

__all__ = ["read_table"]
