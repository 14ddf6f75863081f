"""Page: take the graph away, as a report, pictures and files, a script, or a saved analysis."""

import streamlit as st

from pages._ui import compute, controls, downloads, messages, navigation, saved, verdict

navigation.enter()
controls.heading("Export")

picture, papers = st.columns([5, 3], gap="medium")
report, script, whole = (papers.container(border=True, gap="xsmall") for _ in range(3))
# Saving comes first, because it needs no graph and must work while a fit is slow or refused.
with whole:
    messages.prose("**The whole analysis**, with its data, to open again.")
    saved.save_control()
    saved.open_control()

with picture, messages.input_errors():
    controls.graph_choice()
    graph = compute.graph()
    verdict.show(graph)
    finding = downloads.finding(graph)
    downloads.graph_files(finding)

with report:
    messages.prose("**A report** of the graph, checks, data and settings.")
    bootstrap = downloads.resampling(graph)

with script:
    messages.prose("**A Python script** that repeats this analysis.")
    downloads.script_file(bootstrap)

with report, messages.input_errors():
    downloads.report_file(finding, graph, bootstrap)
