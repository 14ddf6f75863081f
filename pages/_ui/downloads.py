"""The Export page's downloads. Each file is made only when its button is clicked.

That happens outside the page's run, so a download's function may not touch the session.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.export.finding import Finding
from lingam_core.export.formats import FORMATS, to_dagitty
from lingam_core.export.report import report
from lingam_core.export.saved import SUFFIX
from lingam_core.export.script import script
from lingam_core.figures.svg import scene_svg
from pages._ui import cache, findings, saved, state

MOST_PREVIEWED = 1500  # edges


def finding(graph: lc.PrunedGraph) -> Finding:
    truth = state.dataset().truth if state.settings().show_truth else None
    return Finding(graph, findings.checks(graph), truth)


def graph_files(found: Finding) -> None:
    """A button for each format, above the picture that they save."""
    with st.container(horizontal=True, gap="xsmall"):
        for ending, entry in FORMATS.items():
            write = partial(entry.write, found)
            _button(entry.label, write, f"-graph.{ending}", entry.mime, help=entry.use)
    if found.graph.n_edges > MOST_PREVIEWED:
        st.caption(f"With {found.graph.n_edges:,} edges, the picture is too dense to show here.")
        return
    picture = cache.remember(("picture", found), lambda: scene_svg(found.scene()))
    st.container(key="preview").image(picture, width="stretch")
    # Code is sent only on request, because its highlighter takes the browser a quarter second.
    model = st.expander("DAGitty's model code, to copy", key="export.model", on_change="rerun")
    if model.open:
        model.code(to_dagitty(found).decode(), language=None, height=240)


def resampling(graph: lc.PrunedGraph) -> dict[str, int] | None:
    """The bootstrap's options as on the Checks page, if the visitor wants its results."""
    options = {
        "resamples": st.session_state.get("stability.resamples", findings.RESAMPLES),
        "seed": st.session_state.get("stability.seed", 0),
    }
    wanted = st.toggle(
        "With stability and intervals",
        cache.known(("stability", graph, *options.values())),
        key="export.resampled",
        help=f"Repeats the analysis on {options['resamples']:,} resamples of the rows.",
    )
    return options if wanted else None


def script_text(bootstrap: dict[str, int] | None) -> str:
    data = state.dataset()
    source = data.recipe or data.source or saved.file_name(f".{SUFFIX}")
    return script(saved.analysis(), source, bootstrap=bootstrap)


def script_file(bootstrap: dict[str, int] | None) -> None:
    text, data = script_text(bootstrap), state.dataset()
    with st.container(horizontal=True):
        # With the ending, data called "numpy" cannot give a script that hides that library.
        _button("Download the script", lambda: text, "-analysis.py", "text/x-python")
        if (reader := st.popover("Read it", key="export.script", on_change="rerun")).open:
            reader.code(text, wrap_lines=True)
    if not data.recipe:
        needed = "your data file" if data.source else "the saved analysis, from below,"
        st.caption(f"Keep {needed} in the same folder.")


def report_file(found: Finding, graph: lc.PrunedGraph, bootstrap: dict[str, int] | None) -> None:
    analysis = saved.analysis()
    write = partial(
        report,
        found,
        name=analysis.name,
        notes=analysis.notes,
        stability=findings.stability(graph, **bootstrap) if bootstrap else None,
        intervals=findings.intervals(graph.fit) if bootstrap else None,
        script=script_text(bootstrap),
    )
    _button("Download the report", write, "-report.html", "text/html", type="primary")


def _button(label: str, write: Callable[[], Any], ending: str, mime: str, **options: Any) -> None:
    st.download_button(
        label,
        write,
        saved.file_name(ending),
        mime,
        on_click="ignore",
        icon=":material/download:",
        key=f"export{ending}",
        **options,
    )
