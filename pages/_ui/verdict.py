"""The checks' verdict in one line, as a link to the Checks page."""

import streamlit as st

import lingam_core as lc
from lingam_core.figures.text import markdown_text
from lingam_core.model.suspects import SERIOUS
from pages._ui import findings

ICONS = {
    "passed": ":green[:material/check_circle:]",
    "failed": ":orange[:material/warning:]",
    "untested": ":gray[:material/help:]",
}


def show(graph: lc.PrunedGraph) -> None:
    if any(caveat.code in SERIOUS for caveat in graph.caveats):
        label = f"{ICONS['failed']} Some suspect values may decide this graph. See them on Data."
        st.page_link("pages/data.py", label=label)
        return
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
