"""How the library speaks to its caller: errors, doubts and progress. It never prints."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

# Called with the share of a job that is done, from 0 to 1. It may raise to stop the job.
Progress = Callable[[float], None]


def no_progress(done: float) -> None:
    """The default progress callback."""


class InputError(ValueError):
    """Input that cannot be used. The message gives the rule, the place and the remedy."""


@dataclass(frozen=True)
class Caveat:
    """A reason to doubt a result. `text` is plain text, and may hold column names."""

    code: str
    text: str


def choose(options: Mapping[str, T], name: str, *, kind: str) -> T:
    """Look a name up in one of the library's tables, or say what the choices are."""
    if name not in options:
        raise InputError(f"There is no {kind} {name!r}. Choose from: {', '.join(options)}.")
    return options[name]


def listed(names: Iterable[str], *, most: int = 6) -> str:
    """Join names for a sentence.

    >>> listed(["a", "b", "c"]), listed("abcde", most=2), listed([])
    ('a, b and c', 'a, b and 3 more', 'nothing')
    """
    words = list(names)
    if len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most} more"]
    if len(words) < 2:
        return words[0] if words else "nothing"
    return f"{', '.join(words[:-1])} and {words[-1]}"


def p_text(p_value: float) -> str:
    """A p-value for a sentence.

    >>> p_text(0.04321), p_text(1e-30)
    ('p = 0.0432', 'p < 0.000001')
    """
    if p_value < 1e-6:
        return "p < 0.000001"
    return f"p = {p_value:.3g}" if p_value >= 1e-4 else f"p = {p_value:.6f}"
