"""PaC, one test at a time."""

from typing import cast

import streamlit as st

import lingam_core as lc
from lingam_core.analysis.replay import PacTest, pac_tests
from lingam_core.figures.pruner_steps import pac_graph, pac_p_values
from lingam_core.model.messages import listed, p_text
from lingam_core.pruners.pac import PacTrace
from pages._ui import cache
from pages._ui.walks import stepper

_FISHER = r"z = \operatorname{atanh}(r_{ij \mid Z}) \sqrt{n - |Z| - 3}"
_STUDENT = r"t = \hat b_j \,/\, \operatorname{se}(\hat b_j), \quad n - |C| - 1 \text{ df}"


def show(
    graph: lc.PrunedGraph,
    alpha: float,
    *,
    height: int = stepper.PICTURE_HEIGHT,
    midway: bool = False,
) -> None:
    """`midway` opens on a test late in the run, when the blankets have something in them."""
    fit, trace = graph.fit, cast(PacTrace, graph.ruling.trace)
    tests = cache.remember(("pac tests", graph), lambda: pac_tests(graph))
    if not tests:
        st.info("Your prior knowledge settles every edge, so PaC has nothing to test.")
        return
    start = (
        max(at for at in range(len(tests) * 2 // 3 + 1) if not tests[at].second) if midway else 0
    )
    at = stepper.position(len(tests), "Test", key="steps.pac", start=start)
    test = tests[at]
    given = [fit.names[column] for column in test.given(trace)]
    so_far = [t for t in tests[: at + 1] if (t.effect, t.second) == (test.effect, test.second)]
    held = "the other candidates, C" if test.second else "the Markov blanket, Z"
    step = stepper.Step(
        "Test",
        _STUDENT if test.second else _FISHER,
        _words(test, fit.names, given),
        lambda: {
            f"Yellow: the pair. Green: {held}": pac_graph(fit, trace, test, given, height),
            "An edge needs a p-value below α": pac_p_values(fit, so_far, alpha, height),
        },
    )
    stepper.show(step)


def _words(test: PacTest, names: tuple[str, ...], given: list[str]) -> str:
    cause, effect = names[test.cause], names[test.effect]
    held, answer = listed(given) if given else "none", "Yes" if test.passed else "Not clearly"
    numbers = f"{test.statistic:.2f}, {p_text(test.p_value)}"
    if test.second:
        return (
            f"Second round: does {cause} still help to predict {effect}, given the other candidate "
            f"parents ({held})? {answer}: t = {numbers}, so the edge is "
            f"{'kept' if test.passed else 'cut'}."
        )
    return (
        f"First round: is {effect} correlated with {cause}, given the variables in the Markov "
        f"blanket of {cause} ({held})? {answer}: z = {numbers}, so "
        f"{'it becomes a candidate parent' if test.passed else 'the edge is cut'}."
    )
