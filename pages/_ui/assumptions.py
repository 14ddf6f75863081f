"""The two halves of the Checks page: the assumptions, and stability under resampling."""

import streamlit as st

from lingam_core.analysis.checks import Check, Checks
from lingam_core.analysis.stability import STABLE_IS_NOT_TRUE
from lingam_core.figures.checks import check_figure
from lingam_core.figures.stability import positions_figure, stability_figure
from lingam_core.figures.text import markdown_text
from lingam_core.model.messages import listed
from pages._ui import findings, glossary, messages, verdict

_SHARE = st.column_config.NumberColumn(format="percent", step=0.001)
_NUMBER = st.column_config.NumberColumn(format="%.3g")
_REMEDIES = {
    "linearity": ("data", "Take logs on the Data page"),
    "rows": ("time_series", "Go to Time series"),
}


def choose(checks: Checks) -> Check | None:
    """A button for each check, opening on the first that fails. None stands for stability."""
    labels = {check.code: f"{verdict.ICONS[check.status]} {check.title}" for check in checks}
    labels["stability"] = ":material/casino: Stability"
    messages.show_caveats(checks.caveats)
    # Labels change with the outcomes, so the choice is kept apart from the widget.
    opening = (checks.failed or checks.checks)[0].code
    st.session_state["checks.view"] = st.session_state.get("checks.chosen", opening)
    code = st.segmented_control(
        f"**{checks.summary}**",
        list(labels),
        format_func=labels.__getitem__,
        key="checks.view",
        on_change=lambda: st.session_state.update(
            {"checks.chosen": st.session_state["checks.view"]}
        ),
        required=True,
        width="stretch",
    )
    return None if code == "stability" else checks[str(code)]


def show_check(check: Check, *, height: int = 340, link: bool = False) -> None:
    """The verdict and the advice, beside the picture. `link` adds the page for the remedy."""
    words, picture = st.columns([2, 3], gap="large")
    with words:
        st.markdown(f"##### {verdict.ICONS[check.status]} {check.status.title()}", anchors=False)
        messages.say(check.verdict)
        if len(check.variables) > 2 and check.code not in ("gaussian", "rows"):
            messages.prose(f"**Concerns** {markdown_text(listed(check.variables))}.")
        messages.prose(f"**What next?** {markdown_text(check.advice)}")
        if link and not check.passed and check.code in _REMEDIES:
            page, label = _REMEDIES[check.code]
            st.page_link(f"pages/{page}.py", label=label, icon=":material/arrow_forward:")
        with st.popover("All the tests", disabled=check.tests.empty):
            formats = dict.fromkeys(check.tests.select_dtypes(float), _NUMBER)
            st.dataframe(check.tests.head(500), hide_index=True, column_config=formats, width=640)
    with picture:
        messages.note(f"**{check.picture.title}.** {check.picture.caption}")
        messages.chart(check_figure(check, height=height))


def show_stability(checks: Checks) -> None:
    settings, graph_column, order_column = st.columns([2, 5, 3], gap="medium")
    with settings:
        threshold = st.slider(
            "Draw edges found in",
            5,
            100,
            50,
            5,
            format="≥ %d%%",
            key="stability.threshold",
            persist_state="session",
        )
        resamples = st.selectbox(
            "Resamples",
            (50, 200, 500, 1000),
            1,
            key="stability.resamples",
            help=glossary.meaning("bootstrap"),
            persist_state="session",
        )
        seed = st.number_input(
            "Seed",
            0,
            999_999,
            key="stability.seed",
            help=glossary.meaning("seed"),
            persist_state="session",
        )
        (st.caption if checks.passed else st.warning)(STABLE_IS_NOT_TRUE)
    height = min(max(400, 20 * len(checks.graph.names)), 820)  # room for every name
    with graph_column:
        stability = findings.stability(checks.graph, resamples, seed)
        messages.chart(stability_figure(stability, threshold / 100, height=height))
    with order_column:
        messages.chart(positions_figure(stability, height=height))
    if stability.block > 1:
        messages.note(f"Neighbouring rows are related, so runs of {stability.block} were drawn.")
    messages.show_caveats(set(stability.caveats) - set(checks.graph.caveats))
    messages.note(
        "Each resample is fitted and pruned afresh. Hover over an edge for its numbers: **low** to "
        "**high** holds 95% of its weights, with a missing edge counted as 0. Variables that do "
        "not cause each other can swap places in the order and change nothing."
    )
    formats = dict.fromkeys(("share", "reversed", "absent"), _SHARE)
    formats |= dict.fromkeys(("weight", "low", "high"), _NUMBER)
    st.dataframe(stability.edges, hide_index=True, column_config=formats)
