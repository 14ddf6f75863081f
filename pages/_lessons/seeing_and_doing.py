"""Chain, fork and collider, by correlation and by intervention."""

import streamlit as st

from lingam_core.demonstrations.doing import see_or_do
from lingam_core.figures.demonstrations import doing_cloud, doing_graph
from pages._lessons import parts
from pages._lessons.parts import Handover, Lesson, Question
from pages._ui import messages


def play(seed: int) -> Handover:
    with st.container(horizontal=True, gap="medium"):
        shapes = {"fork": "Fork", "chain": "Chain", "collider": "Collider"}
        shape = parts.choice("The world", "shape", shapes)
        actions = {
            "watch": "Watch",
            "hold": "Hold the middle fixed",
            "set": "Set the first by lottery",
        }
        action = parts.choice("What you do", "action", actions)
    result = see_or_do(shape, action, seed)
    graph, cloud = st.columns([2, 3])
    with graph:
        messages.chart(doing_graph(result, parts.HEIGHT))
    with cloud:
        messages.chart(doing_cloud(result, parts.HEIGHT))
    parts.finding(result.finding)
    return parts.handover(f"Lesson: a {shape}", result.world)


LESSON = Lesson(
    title="Seeing and doing",
    predict=Question(
        "On days when people buy more ice cream, more of them get sunburnt. Suppose that a "
        "lottery decided how much ice cream is sold. Would sunburn follow it?",
        ("Yes, just as strongly", "Yes, but more weakly", "No, not at all"),
        2,
        "In this fork, heat drives both, and an intervention cuts ice cream off from heat. In a "
        "chain, the effect survives the lottery. Yet chain and fork look alike when you watch: "
        "their ends are correlated until the middle is held fixed. A collider is the opposite: "
        "holding the middle fixed *creates* a correlation. To predict an action, you need the "
        "arrows.",
    ),
    task="Set the first variable by lottery. Then try all three actions on the chain and the "
    "collider.",
    formulas=r"""Each variable is a weighted sum of its causes, plus its own error:

$$\text{ice cream} = \text{heat} + e_1, \quad \text{sunburn} = \text{heat} + e_2$$

An intervention replaces one equation, here by $\text{ice cream} = \text{lottery}$, and leaves
the others alone.""",
    check=Question(
        "Among the students admitted to a selective school, those better at maths tend to be "
        "worse at sport. Among all applicants there is no such link. What is going on?",
        ("Maths harms sport", "Admission is a collider", "A hidden cause drives both"),
        1,
        "Either skill helps you get in. Looking only at those admitted holds their common effect "
        "fixed, so a student who is weak at one must have been strong at the other.",
    ),
    play=play,
)
