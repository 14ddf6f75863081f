"""What the checks return. All text is plain, and may hold column names."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import nan
from typing import Literal, NamedTuple

import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.messages import Caveat, choose, listed

LEVEL = 0.05  # of each check, over all of its tests
CLEARLY = 0.01  # a p-value between this and the level is borderline


class Picture(NamedTuple):
    """The numbers behind a check's figure. Both tables have columns x and y."""

    title: str
    x_label: str
    y_label: str
    caption: str  # how to read it
    points: pd.DataFrame
    guide: pd.DataFrame  # the line to compare the points with, or to follow through them


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Check(Displayed):
    """One assumption, tested."""

    code: str
    title: str
    status: Literal["passed", "failed", "untested"]
    verdict: str
    advice: str  # what to try next
    problem: str  # a few words for the one-line summary, should the check fail
    picture: Picture
    variables: tuple[str, ...] = ()  # those concerned in a failure, the worst first
    p_value: float = nan  # the smallest, adjusted for the number of tests
    tests: pd.DataFrame = field(default_factory=pd.DataFrame)  # one row a test, the worst first

    _shown = ("advice", "tests")

    @property
    def passed(self) -> bool:
        """True unless the data speaks against the assumption."""
        return self.status != "failed"

    def __repr__(self) -> str:
        return f"<Check {self.code} {self.status}: {self.verdict}>"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Checks(Displayed):
    """Every check of one graph. Iterate over it, or index it by a check's code."""

    graph: PrunedGraph
    checks: tuple[Check, ...]
    caveats: tuple[Caveat, ...]  # what the checks found besides; the graph's own stay with it

    _shown = ("table",)

    def __iter__(self) -> Iterator[Check]:
        return iter(self.checks)

    def __len__(self) -> int:
        return len(self.checks)

    def __getitem__(self, code: str) -> Check:
        return choose({check.code: check for check in self}, code, kind="check")

    @property
    def failed(self) -> tuple[Check, ...]:
        return tuple(check for check in self if not check.passed)

    @property
    def passed(self) -> bool:
        return not self.failed

    @property
    def order_is_doubtful(self) -> bool:
        """Whether the data favours another estimator's order over the graph's."""
        return any(caveat.code == "better-order" for caveat in self.caveats)

    @property
    def is_borderline(self) -> bool:
        """Whether one check alone fails, and narrowly, as for about one true model in ten."""
        return len(self.failed) == 1 and self.failed[0].p_value >= CLEARLY

    @property
    def summary(self) -> str:
        """The verdict in one line."""
        if self.is_borderline and not self.order_is_doubtful:
            return f"One check narrowly fails ({self.failed[0].problem}), which could be chance."
        if self.failed:
            verb = "fails" if len(self.failed) == 1 else "fail"
            order = " The order is doubtful too." if self.order_is_doubtful else ""
            problems = listed(check.problem for check in self.failed)
            return f"{len(self.failed)} of {len(self)} checks {verb}: {problems}.{order}"
        if self.order_is_doubtful:
            return "The assumptions hold up, but another estimator's order fits the data better."
        return "No check finds a broken assumption."

    @property
    def table(self) -> pd.DataFrame:
        """One row a check."""
        return pd.DataFrame(
            {
                "check": check.title,
                "status": check.status,
                "p_value": check.p_value,
                "variables": ", ".join(check.variables),
                "verdict": check.verdict,
                "advice": check.advice,
            }
            for check in self
        )

    def __repr__(self) -> str:
        return f"<Checks: {self.summary}>"
