"""The check on every count that a caller chooses."""

from numbers import Integral

from lingam_core.model.messages import InputError


def require_whole(what: str, value: object, low: int, high: int) -> None:
    """Raise InputError unless `value` is a whole number from `low` to `high`."""
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"The {what} is {value}. Choose a whole number from {low:,} to {high:,}.")
