"""A study is a set of designs, each tried on many simulated tables."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from lingam_core.experiments.claims import Claim, verdicts
from lingam_core.model.display import Displayed

Row = dict[str, Any]
Point = Callable[[int], list[Row]]  # one trial of one design, from its seed; must be picklable


@dataclass(frozen=True, kw_only=True, eq=False)
class Study:
    title: str
    design: str  # what is simulated and measured, in a sentence or two
    points: tuple[Point, ...]
    trials: int  # of each point
    summarise: Callable[[pd.DataFrame], pd.DataFrame]
    x: str  # the column of the summary that varies along a chart
    measures: tuple[str, ...]  # columns of the summary, each with a `_margin`
    panels: tuple[str, ...] = ()  # the columns that split a chart into panels
    claims: tuple[Claim, ...] = ()
    arrays: tuple[str, ...] = ()  # the columns in which a trial holds many values

    @property
    def size(self) -> int:
        """The number of simulated tables."""
        return len(self.points) * self.trials


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Results(Displayed):
    """The trials of a study that have finished so far: at least one."""

    study: Study
    seed: int
    rows: tuple[Row, ...]
    done: int  # out of `study.size`
    _shown = ("summary", "verdicts")

    @property
    def complete(self) -> bool:
        return self.done == self.study.size

    @cached_property
    def trials(self) -> pd.DataFrame:
        """One row a trial and method. Its `seed` gives the same table in `simulate`."""
        return pd.DataFrame(self.rows)

    @property
    def records(self) -> pd.DataFrame:
        """`trials`, with a row for each value where a trial holds many."""
        if not (arrays := list(self.study.arrays)):
            return self.trials
        return self.trials.explode(arrays, ignore_index=True).astype(dict.fromkeys(arrays, float))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Means over trials. A `_margin` is half the width of a 95% interval."""
        return self.study.summarise(self.trials)

    @property
    def refusals(self) -> pd.DataFrame:
        """Where a method could not run, and why."""
        places = ["method", *self.study.panels, self.study.x]
        trials = self.trials.reindex(columns=[*places, "refusal"])
        refused = trials[trials.refusal.notna()].groupby(places, sort=False).refusal
        return refused.agg(trials="size", reason="first").reset_index()

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """The paper's claims, judged on the trials that every design has finished."""
        rounds = self.done // len(self.study.points)
        return verdicts(self.study.claims, self.trials[self.trials.trial < rounds])

    def __repr__(self) -> str:
        return f"<Results of {self.study.title}: {self.done} of {self.study.size} tables>"
