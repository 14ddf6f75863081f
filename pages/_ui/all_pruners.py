"""Every pruner at once, at the current α."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

import lingam_core as lc
from lingam_core.analysis.agreement import Agreement, Run, TimedPruner
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures.agreement import agreement_figure
from lingam_core.figures.text import markdown_text
from lingam_core.pruners import olsboot
from pages._ui import cache, glossary, jobs, messages, state

ASK_ABOVE_SECONDS = 5  # for each of a dozen pruners, after every move of α


def show(fit: lc.Fit, truth: lc.Graph | None = None) -> None:
    alpha, results = state.settings().alpha, st.container()
    resamples = _resamples(alpha)
    runs = {pruner: _run(fit, pruner, alpha, resamples) for pruner in lc.PRUNERS}
    agreement = Agreement(fit=fit, runs={key: run for key, run in runs.items() if run}, truth=truth)
    for remark in _remarks(agreement):
        messages.note(markdown_text(remark))
    with results:
        messages.say(f"{agreement.summary} α is {alpha:g}. Point at a mark for its reason.")
        if agreement.ranked[0].size:
            messages.chart(agreement_figure(agreement))
        _scores(agreement)
    with st.expander("Every edge, as a table"):
        edges = agreement.edges
        labels = {pruner: entry.label for pruner, entry in lc.PRUNERS.items()}
        st.dataframe(edges, hide_index=True, column_config=labels)
        st.download_button(
            "Download CSV", lambda: to_csv(edges), "pruners.csv", "text/csv", on_click="ignore"
        )


def _resamples(alpha: float) -> int:
    """OLSBOOT's usual number, or on request enough for a small α."""
    if olsboot.resamples_needed(alpha) <= olsboot.RESAMPLES:
        return olsboot.RESAMPLES
    more = olsboot.resamples_needed(lc.ALPHAS[0])
    label = (
        f"OLSBOOT's {olsboot.RESAMPLES:,} resamples cannot resolve α below "
        f"{2 / olsboot.RESAMPLES:g}. Use {more:,}."
    )
    return more if st.toggle(label, key="all_pruners.more") else olsboot.RESAMPLES


def _run(fit: lc.Fit, pruner: str, alpha: float, resamples: int) -> Run | None:
    """None while a slow pruner waits to be asked for."""
    entry, options = lc.PRUNERS[pruner], {"resamples": resamples} if pruner == "olsboot" else {}
    key = ("all pruners", fit, pruner, *options.values())
    timed = cache.remember(("all pruners", fit), dict[Hashable, TimedPruner])
    if key not in timed:
        timed[key] = TimedPruner(fit, pruner, **options)
    seconds = entry.seconds(fit, **options)
    if refusal := timed[key].refusal:
        return Run(None, refusal=refusal)
    if not jobs.agreed(key, seconds, f"{entry.label} too", above=ASK_ABOVE_SECONDS):
        return None
    with jobs.progress(f"Pruning by {entry.label}") as progress:
        return timed[key].at(alpha, progress)


def _remarks(agreement: Agreement) -> list[str]:
    """Refusals and the pruners' own doubts, but for the one that the offer of resamples covers."""
    doubts = (caveat for graph in agreement.graphs.values() for caveat in graph.ruling.caveats)
    once = {caveat.code: caveat.text for caveat in doubts if caveat.code != "few-resamples"}
    return [*(run.refusal for run in agreement.runs.values() if run.refusal), *once.values()]


def _scores(agreement: Agreement) -> None:
    table, number = agreement.pruners, st.column_config.NumberColumn
    entries = [lc.PRUNERS[pruner] for pruner in table.pruner]
    table = table.drop(columns="alpha").assign(
        pruner=[entry.label + ("" if entry.has_alpha else " (no α)") for entry in entries],
        seconds=1000 * table.seconds,
    )
    shared = "Of the edges that this pruner or the majority keeps, the share that both keep."
    columns: dict[str, Any] = {
        "pruner": "Pruner",
        "edges": "Edges",
        "agreement": st.column_config.ProgressColumn(
            "Agreement", help=shared, format="%.2f", min_value=0, max_value=1
        ),
        **{
            name.lower(): number(name, help=glossary.meaning(name), format="%.2f")
            for name in ("Precision", "Recall", "F1")
        },
        "shd": number("SHD", help=glossary.meaning("SHD")),
        "seconds": number("Time", help="For one α, from a fresh start.", format="%.1f ms"),
    }
    st.dataframe(table, hide_index=True, column_config=columns, height="content", row_height=30)
