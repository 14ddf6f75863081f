"""False edges against missed ones, as rows and variables grow."""

import streamlit as st

from lingam_core.demonstrations.trade_off import TABLES, trade_off
from lingam_core.figures.demonstrations import trade_off_figure
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache, messages
from pages._ui.datasets import from_recipe


def play(seed: int) -> Handover:
    first, second = st.columns(2, gap="large")
    with first:
        rows = parts.amount("Rows", "n", (100, 200, 500, 1000, 2000, 5000, 10_000), 200)
    with second:
        variables = parts.amount("Variables", "p", (5, 10, 15, 20, 30), 10)
    key = "trade-off", variables, rows, seed
    result = cache.remember(key, lambda: trade_off(variables, rows, seed))
    messages.chart(trade_off_figure(result, parts.HEIGHT))
    parts.finding(result.finding)
    st.caption(f"The mean of {TABLES} simulated tables, with the true causal order given.")
    recipe = {"variables": variables, "rows": rows, "seed": seed * TABLES}
    return Handover(lambda: from_recipe(recipe))


LESSON = Lesson(
    title="Why prune, and what α buys",
    predict=Question(
        "No estimated weight is exactly zero, so a pruner tests each edge at level α. You keep "
        "α = 0.05 and collect fifty times as many rows. Which errors shrink?",
        ("False edges", "Missed edges", "Both"),
        1,
        "More rows make weak edges visible. But each absent edge still passes its test by chance, "
        "at a rate that α sets. More variables mean many more absent edges, and so more false "
        "ones. With many rows or many variables, a smaller α pays.",
    ),
    task="Raise the rows to 10,000 and watch both curves at α = 0.05. Then raise the variables.",
    formulas=r"""An order of $p$ variables allows $p(p-1)/2$ edges. With one test each,

$$\text{false edges} \approx \alpha \times \text{absent edges},$$

and PaC's second test removes some of those. A true weight $b$ is found once $|b|\sqrt{n}$ is large
against the noise.""",
    check=Question(
        "With 100 variables, about 4,750 of the possible edges are absent. If each gets one test "
        "at α = 0.05, about how many false edges should you expect?",
        ("5", "24", "240"),
        2,
        "5% of 4,750 is about 240, which may be more than there are true edges. α is the level of "
        "each test, not the chance that the graph is wrong.",
    ),
    play=play,
)
