import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel

from lingam_core.experiments.claims import FAILS, HOLDS, TOO_CLOSE, Claim, Difference, verdicts
from lingam_core.experiments.intervals import pooled_rate


def trials(gaps, count=40, seed=0):
    """A beats B by each design's gap, on tables that differ far more than that."""
    rng = np.random.default_rng(seed)
    rows = [
        {
            "trial": trial,
            "design": design,
            "method": method,
            "f1": table + lead + rng.normal(0, 0.01),
        }
        for trial in range(count)
        for design, gap in enumerate(gaps)
        for table in [rng.uniform(0.3, 0.9)]
        for method, lead in (("A", gap), ("B", 0))
    ]
    return pd.DataFrame(rows)


def judged(table, **limits):
    each = [Difference("A", "B", {"design": [design]}, **limits) for design in set(table.design)]
    return verdicts([Claim("", each)], table).iloc[0]


@pytest.mark.parametrize(
    ("gaps", "limits", "verdict"),
    [
        ([0.02], {}, HOLDS),
        ([-0.02], {}, FAILS),
        ([0], {}, TOO_CLOSE),
        ([0.02, 0], {}, TOO_CLOSE),
        ([0.02, 0, -0.02], {}, FAILS),
        ([0.02], {"high": 0.05}, HOLDS),
        ([0.08], {"high": 0.05}, FAILS),
        ([0.02], {"low": 0.05}, FAILS),
    ],
)
def test_the_verdict_follows_the_paired_differences(gaps, limits, verdict):
    assert judged(trials(gaps), **limits).verdict == verdict


def test_the_interval_is_that_of_a_paired_t_test():
    table = trials([0.02], count=5)
    low, high = ttest_rel(table.f1[::2].to_numpy(), table.f1[1::2].to_numpy()).confidence_interval()
    assert f"{(low + high) / 2:+.3f} ± {(high - low) / 2:.3f}" in judged(table).evidence


def test_many_ties_rarely_refute_a_claim():
    outcomes = [judged(trials([0] * 10, count=6, seed=seed)).verdict for seed in range(60)]
    assert outcomes.count(FAILS) <= 4  # 2.5% is expected, and 22% without the correction


def test_too_few_trials_or_a_method_that_cannot_run_give_no_verdict():
    assert judged(trials([0.3], count=2)).verdict == TOO_CLOSE
    table = trials([0.3])
    table.loc[table.method == "B", "f1"] = np.nan
    assert "both methods ran" in judged(table).evidence


def test_a_pooled_rates_interval_covers_when_edges_of_one_graph_go_together():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(500):
        chances = rng.integers(0, 40, size=100)
        hits = rng.binomial(chances, rng.beta(1, 3, size=100))
        rate, margin = pooled_rate(pd.Series(hits), pd.Series(chances))
        covered += abs(rate - 0.25) < margin
    assert covered / 500 == pytest.approx(0.95, abs=0.03)
