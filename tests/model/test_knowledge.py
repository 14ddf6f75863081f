import pandas as pd
import pytest

import lingam_core as lc
from lingam_core.data.tiers import tiers_from


def forbidden(knowledge, names="abcd"):
    matrix = knowledge.constraints(list(names)).forbidden
    return {names[j] + names[i] for i, j in zip(*matrix.nonzero(), strict=True)}


def test_tiers_forbid_edges_backwards_and_leave_other_variables_free():
    assert forbidden(lc.Knowledge(tiers=[["a"], ["b", "c"]])) == {"ba", "ca"}


def test_required_edges_forbid_whatever_would_close_a_cycle():
    assert forbidden(lc.Knowledge(required=[("a", "b"), ("b", "c")])) == {"ba", "cb", "ca"}


def test_a_root_in_a_late_tier_has_no_causes_and_no_earlier_effects():
    knowledge = lc.Knowledge(tiers=[["a"], ["b"]], roots=["b"], sinks=["c"])
    assert forbidden(knowledge, "abc") == {"ab", "cb", "ba", "ca"}


@pytest.mark.parametrize(
    ("knowledge", "message"),
    [
        ({"required": [("a", "b"), ("b", "c"), ("c", "a")]}, "b → c → a"),
        (
            {"tiers": [["a"], ["b"]], "required": [("b", "c"), ("c", "a")]},
            "a is in an earlier tier",
        ),
        ({"required": [("a", "a")]}, "a → a"),
        ({"required": [("a", "b")], "forbidden": [("a", "b")]}, "also forbidden"),
        ({"required": [("a", "b")], "roots": ["b"]}, "is a root"),
        ({"required": [("a", "b")], "sinks": ["a"]}, "is a sink"),
        ({"tiers": [["a"], ["a"]]}, "two tiers"),
        ({"forbidden": ("a", "b")}, "pair"),
    ],
)
def test_contradictions_are_refused_with_their_cause(knowledge, message):
    with pytest.raises(lc.InputError, match=message):
        lc.Knowledge(**knowledge)


def test_an_unknown_name_is_refused():
    with pytest.raises(lc.InputError, match="'y'"):
        lc.fit(lc.simulate(3, 200).frame, knowledge=lc.Knowledge(roots=["y"]))


@pytest.mark.parametrize("method", lc.ESTIMATORS)
def test_no_airfoil_edge_runs_against_the_tiers(shared_data, method):
    tiers = pd.read_csv(shared_data / "tables" / "airfoil_tiers.csv")
    level = dict(tiers.to_numpy())
    frame = pd.read_csv(shared_data / "tables" / "airfoil.csv")
    fit = lc.fit(frame, method, knowledge=lc.Knowledge(tiers=tiers_from(tiers)))
    for pruner in lc.PRUNERS:
        edges = lc.prune(fit, pruner).edges
        assert len(edges)
        assert (edges.cause.map(level) <= edges.effect.map(level)).all(), pruner
