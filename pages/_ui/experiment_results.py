"""An experiment's pictures, tables, verdicts and downloads."""

from collections.abc import Callable, Mapping

import pandas as pd
import streamlit as st

from lingam_core.experiments import EXPERIMENTS, Results, Study, claims
from lingam_core.export.spreadsheet import to_csv
from lingam_core.figures.experiment_tables import readable_table
from lingam_core.figures.experiments import MEASURES, experiment_figure, weight_errors_figure
from lingam_core.figures.text import markdown_text
from lingam_core.model.messages import listed
from pages._ui import messages

NOT_RUN = "not run yet"
BADGES = {
    claims.HOLDS: ":blue-badge[:material/check: holds]",
    claims.FAILS: ":orange-badge[:material/close: does not hold]",
    claims.TOO_CLOSE: ":gray-badge[:material/balance: too close to call]",
    NOT_RUN: ":gray-badge[not run yet]",
}


def so_far(results: Results) -> None:
    """The view during a run. It has no controls, because a click would stop the run."""
    messages.chart(experiment_figure(results), key=f"experiments.so_far.{results.done}")
    _claims(results.study, results)


def show(study: Study, results: Results | None, name: str) -> None:
    if results is None:
        _claims(study, None)
        return
    chart, measure = st.container(), None
    with st.container(horizontal=True, vertical_alignment="center"):
        if len(study.measures) > 1 and "method" in results.summary:
            measure = _measure(study, name)
        st.space("stretch")
        _download("Summary CSV", lambda: results.summary, f"{name}-summary.csv")
        _download("Every trial CSV", lambda: results.records, f"{name}-trials.csv")
    with chart:
        messages.chart(experiment_figure(results, measure))
    if study.arrays:
        messages.chart(weight_errors_figure(results))
    else:
        _refusals(results)
    _claims(study, results)
    if not study.arrays:
        with st.expander("The numbers", expanded=not study.claims):
            st.dataframe(readable_table(results, measure), hide_index=True, height="content")


def all_claims(latest: Mapping[str, Results]) -> None:
    """The paper's whole list, with the verdicts of this visit's latest runs."""
    with st.expander("All the claims of Hao et al."):
        for name, entry in EXPERIMENTS.items():
            if entry.quick.claims:
                st.markdown(f"**{entry.label}**")
                _verdict_table(entry.quick, latest.get(name), evidence=False)


def _measure(study: Study, name: str) -> str:
    return st.segmented_control(
        "Measure",
        study.measures,
        default=study.measures[0],
        format_func=MEASURES.__getitem__,
        required=True,
        label_visibility="collapsed",
        key=f"experiments.measure.{name}",
    )


def _download(label: str, table: Callable[[], pd.DataFrame], file: str) -> None:
    icon = ":material/download:"
    st.download_button(
        label, lambda: to_csv(table()), file, "text/csv", on_click="ignore", icon=icon
    )


def _refusals(results: Results) -> None:
    x = results.study.x
    for method, refused in results.refusals.groupby("method", sort=False):
        places = listed(map(str, refused[x].unique()), most=8)
        reason = refused.reason.iloc[0].split(". ")[0].removesuffix(".")  # without the remedy
        text = f"✕ {method} could not run at {x} = {places}. {reason}."
        messages.note(markdown_text(text))


def _claims(study: Study, results: Results | None) -> None:
    if study.claims:
        st.markdown("**What the paper claims**")
        _verdict_table(study, results, evidence=True)
        messages.note(
            "The paper's own numbers are lost and its code is not public, so this tests its claims "
            f"on our implementations, and does not reproduce its results. {claims.RULES}"
        )


def _verdict_table(study: Study, results: Results | None, *, evidence: bool) -> None:
    rows = [(claim.text, NOT_RUN, "") for claim in study.claims]
    if results is not None:
        rows = list(results.verdicts.itertuples(index=False))
    lines = [
        f"| {BADGES[verdict]} | {text}"
        + (f"<br>:small[:gray[{why}]] |" if evidence and why else " |")
        for text, verdict, why in rows
    ]
    messages.prose("\n".join(["| Verdict | Claim |", "|---|---|", *lines]))
