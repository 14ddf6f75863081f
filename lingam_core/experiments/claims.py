"""Verdicts on a paper's claims, computed from a run.

A claim says that some differences between two methods each lie in a range. Both methods see the
same tables, so each trial gives one paired difference. The claim holds if every 95% interval is
inside its range, and does not hold if any is outside, after Bonferroni's correction for looking at
several. Otherwise it is too close to call.
"""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lingam_core.experiments.intervals import margin

HOLDS, FAILS, TOO_CLOSE = "holds", "does not hold", "too close to call"
FEWEST_TRIALS = 3
# The paper says "poor", "clearly", "slightly" and "close" without numbers. This is our line
# between them, in F1 or recall.
GAP = 0.05
RULES = (
    "Each verdict compares two methods on the same tables, by a 95% interval for their difference. "
    f"We read “poor”, “clearly” and “too many” as a gap above {GAP}, and “slightly” and “close” "
    "as one below it."
)


class Difference(NamedTuple):
    """`first` minus `second`, averaged over the designs that `where` selects, is in (low, high).

    For "seconds" it is the logarithm of their ratio.
    """

    first: str
    second: str
    where: Mapping[str, Sequence[Any]] = {}
    measure: str = "f1"
    low: float = 0
    high: float = inf


class Claim(NamedTuple):
    text: str
    differences: Sequence[Difference]


class Finding(NamedTuple):
    difference: Difference
    mean: float
    sd: float
    trials: int

    @property
    def room(self) -> float:
        """How far inside its range the mean is; negative if outside."""
        return min(self.mean - self.difference.low, self.difference.high - self.mean)

    def margin(self, risk: float = 0.05) -> float:
        return float(margin(self.sd, self.trials, risk=risk))


def verdicts(claims: Sequence[Claim], trials: pd.DataFrame) -> pd.DataFrame:
    """One row a claim: its verdict, and the difference that settled it."""
    rows = [(claim.text, *_judge(claim, trials)) for claim in claims]
    return pd.DataFrame(rows, columns=["claim", "verdict", "evidence"])


def _judge(claim: Claim, trials: pd.DataFrame) -> tuple[str, str]:
    findings = [_find(difference, trials) for difference in claim.differences]
    if min(finding.trials for finding in findings) < FEWEST_TRIALS:
        return TOO_CLOSE, f"It needs at least {FEWEST_TRIALS} trials in which both methods ran."
    against = [found for found in findings if found.room + found.margin(0.05 / len(findings)) < 0]
    if against:
        return FAILS, _describe(min(against, key=lambda found: found.room), len(findings))
    weakest = min(findings, key=lambda found: found.room - found.margin())
    verdict = HOLDS if weakest.room > weakest.margin() else TOO_CLOSE
    return verdict, _describe(weakest, len(findings))


def _find(difference: Difference, trials: pd.DataFrame) -> Finding:
    chosen = np.ones(len(trials), dtype=bool)
    for column, values in difference.where.items():
        chosen &= trials[column].isin(values).to_numpy()
    # Each table has one row for each method, so the two selections line up.
    first, second = (chosen & (trials.method == name).to_numpy() for name in difference[:2])
    measured = trials[difference.measure].to_numpy(dtype=float)
    measured = np.log(measured) if difference.measure == "seconds" else measured
    paired = pd.Series(measured[first] - measured[second])
    # The designs of one trial share a seed, so the trial is the independent unit.
    each = paired.groupby(trials.trial.to_numpy()[first]).mean()
    return Finding(difference, each.mean(), each.std(), each.count())


def _describe(finding: Finding, among: int) -> str:
    first, second, where, measure = finding.difference[:4]
    mean, half = finding.mean, finding.margin()
    if measure == "seconds":
        low, ratio, high = np.exp([mean - half, mean, mean + half])
        text = f"{first} takes {ratio:.3g} times as long as {second} ({low:.3g} to {high:.3g})"
    else:
        name = "F1" if measure == "f1" else measure
        text = f"{first} minus {second}, in {name}: {mean:+.3f} ± {half:.3f}"
    places = [f"{column} {' and '.join(map(str, values))}" for column, values in where.items()]
    weakest = f" That is the least favourable of {among} comparisons." if among > 1 else ""
    return f"{', '.join([text, *places])}.{weakest}"
