"""Leaving suspect rows out of one step, and saying so."""

from lingam_core.model.messages import Caveat, listed
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import BoolArray, IntArray


def without_rows(sample: Sample, rows: BoolArray) -> Sample:
    """The other rows, standardised afresh."""
    return Sample.of(sample.standardised[~rows], sample.names) if rows.any() else sample


def strays_caveat(strays: IntArray, step: str) -> tuple[Caveat, ...]:
    """The caveat for these rows, counted from 0, if there are any."""
    if not strays.size:
        return ()
    numbers = listed(str(row + 1) for row in strays)
    rows, them = (
        (f"Rows {numbers} break", "them") if strays.size > 1 else (f"Row {numbers} breaks", "it")
    )
    text = (
        f"{rows} several equations at once, as a misrecorded value would. {step.capitalize()} left "
        f"{them} out, but the weights shown use every row. Rows are counted among those fitted."
    )
    return (Caveat("strays", text),)
