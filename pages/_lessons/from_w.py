"""Match the rows of W, find the order, and change the units."""

from itertools import permutations

import streamlit as st

from lingam_core.demonstrations.unmixing import RESCALED, TRUTH, Puzzle, change_units, puzzle
from lingam_core.figures.dag import arrows_of, draw
from lingam_core.figures.layout import on_grid
from lingam_core.figures.matrix import diagonal_figure, triangle_figure
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import cache, link, messages
from pages._ui.datasets import Dataset

_ORDERS = ["".join(order) for order in permutations("0123")]


def play(seed: int) -> Handover:
    game = cache.remember(("puzzle", seed), lambda: puzzle(seed))
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    with controls:
        tasks = {
            "rows": "1 · Match rows",
            "order": "2 · Find the order",
            "units": "3 · Change units",
        }
        task = parts.choice("Task", "task", tasks)
        if task == "units":
            factor = parts.amount(
                f"Multiply {RESCALED} by", "factor", (1, 10, 100, 1000, 10_000), 1
            )
        else:
            places = _swaps(f"{task}_places")
    if task == "units":
        return _units(game, factor)
    if task == "rows":
        labels = [f"row {'ABCD'[row]}" for row in places]
        messages.chart(diagonal_figure(game.unmixing(places), labels, TRUTH.names, parts.HEIGHT))
        parts.finding(game.rows_finding(places))
    else:
        names = [TRUTH.names[column] for column in places]
        messages.chart(triangle_figure(game.effects(places), names, parts.HEIGHT))
        parts.finding(game.order_finding(places))
    return parts.handover("Lesson: sun and sales", game.simulation)


def _swaps(key: str) -> list[int]:
    order = link.bound(key, _ORDERS)
    with st.container(horizontal=True, gap="xsmall"):
        for at in range(len(order) - 1):
            swapped = order[:at] + order[at + 1] + order[at] + order[at + 2 :]
            st.button(
                f"Swap {at + 1} and {at + 2}",
                on_click=st.session_state.update,
                args=({key: swapped},),
            )
    return [int(place) for place in order]


def _units(game: Puzzle, factor: int) -> Handover:
    units = change_units(game.simulation, factor)
    layout = on_grid(TRUTH.names, [(1, 1), (0, 1), (0, 0), (1, 0)], canvas=(340, 300))
    graphs = {"Published steps": units.published, "Unit-free steps": units.unit_free}
    for column, (title, graph) in zip(st.columns(2), graphs.items(), strict=True):
        with column.container(gap=None):
            st.text(title)
            messages.chart(
                draw(layout, arrows_of(graph, TRUTH), height=parts.HEIGHT - 30), key=title
            )
    parts.finding(units.finding)
    return Handover(
        lambda: Dataset(name=f"Lesson: {RESCALED} × {factor:,}", frame=units.frame, truth=TRUTH),
        {"unit_free": False, "alpha": 0.001},
    )


LESSON = Lesson(
    title="From W to a graph",
    predict=Question(
        "ICA returns an unmixing matrix W, with its rows shuffled. Two sorting steps turn it into "
        "a graph. If you measured sunshine in other units, could the published steps change an "
        "arrow?",
        ("Yes, units can change an arrow", "No, units never matter"),
        0,
        "Each variable appears in its own error, so the right order of rows has no zero on the "
        "diagonal. The causal order then makes the weights lower triangular. But the published "
        "steps compare raw weights, and other units can make noise look large and a real effect "
        "small. This app first rescales each column of W, so that units drop out.",
    ),
    task="Swap rows until no diagonal entry is near zero. Then clear the upper triangle. Last, "
    "change the units.",
    formulas=r"""If $x = Bx + e$, then $e = (I - B)\,x$. So $W$ is $I - B$ with its rows
shuffled and
rescaled.

1. Order the rows to minimise $\sum_i 1/|W_{ii}|$.
2. Divide each row by its diagonal entry, giving $W'$, and set $B = I - W'$.
3. Order the variables to minimise $\sum_{i \le j} B_{ij}^2$.""",
    check=Question(
        "In causal order, what does a large entry above the diagonal of B say?",
        (
            "A later variable acts on an earlier one",
            "Two errors are Gaussian",
            "An edge can be cut",
        ),
        0,
        "Rows are effects and columns are causes. If no order clears the upper triangle, the data "
        "does not look like a DAG, and the app warns you.",
    ),
    play=play,
)
