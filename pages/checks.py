"""Page: can this graph be trusted? The assumptions, and stability under resampling."""

from pages._ui import assumptions, compute, controls, findings, messages, navigation

navigation.enter()
controls.heading("Checks")
controls.graph_choice()

graph = compute.graph()
checks = findings.checks(graph)
chosen = assumptions.choose(checks)
if chosen is None:
    assumptions.show_stability(checks)
else:
    assumptions.show_check(chosen, link=True)

# The first check says all that the "gaussian" caveat does.
messages.show_caveats(caveat for caveat in graph.caveats if caveat.code != "gaussian")
