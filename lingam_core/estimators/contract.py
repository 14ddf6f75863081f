"""What an estimator is given and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

from lingam_core.model.knowledge import Constraints
from lingam_core.model.messages import Caveat, Progress
from lingam_core.model.sample import Sample
from lingam_core.stats.arrays import FloatArray, IntArray


@dataclass(frozen=True, kw_only=True, eq=False)
class Request:
    sample: Sample
    constraints: Constraints  # a given order arrives as a complete `after`
    unit_free: bool
    seed: int
    progress: Progress

    @property
    def given_order(self) -> IntArray | None:
        """The order, if the constraints leave only one."""
        places = self.constraints.after.sum(axis=1)
        return places.argsort() if places.sum() == comb(len(places), 2) else None


@dataclass(frozen=True, kw_only=True, eq=False)
class Estimate:
    sequence: IntArray  # column numbers, causes first
    steps: object  # intermediate results, for the Steps page
    unmixing: FloatArray | None = None  # row-matched W; without it, weights are least squares
    caveats: tuple[Caveat, ...] = ()


@dataclass(frozen=True)
class Estimator:
    """A line of the table of estimators."""

    label: str
    estimate: Callable[[Request], Estimate]
    summary: str
    # A rough forecast from (rows, variables), so that the app can ask before a long run.
    seconds: Callable[[int, int], float]
