"""The checks' verdict in one line, as a link to the Checks page."""

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text
from pages._ui import findings

ICONS = {
    "passed": ":green[:material/check_circle:]",
    "failed": ":orange[:material/warning:]",
    "untested": ":gray[:material/help:]",
}


def show(graph: lc.PrunedGraph) -> None:
    checks = findings.checks(graph)
    if checks.order_is_doubtful or not (checks.passed or checks.is_borderline):
        status = "failed"
    else:
        status = "passed" if checks.passed else "untested"
    st.page_link(
        "pages/checks.py",
        label=f"{ICONS[status]} {markdown_text(checks.summary)}",
        help=f"About the {lc.PRUNERS[graph.pruner].label} graph. Click for the evidence.",
    )
