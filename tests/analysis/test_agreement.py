import pytest

import lingam_core as lc
from lingam_core.analysis.agreement import TimedPruner, compare_pruners
from lingam_core.figures.agreement import agreement_figure

SIMULATION = lc.simulate(7, 300, density=3, seed=2)


def pairs(edges):
    return set(zip(edges.cause, edges.effect, strict=True))


def test_the_tables_agree_with_each_pruner_run_alone():
    fit = lc.fit(SIMULATION.frame)
    agreement = compare_pruners(fit, 0.1, truth=SIMULATION.graph)
    edges, pruners = agreement.edges, agreement.pruners.set_index("pruner")
    majority = pairs(edges[edges.votes > len(lc.PRUNERS) / 2])
    for pruner in lc.PRUNERS:
        graph = lc.prune(fit, pruner, 0.1)
        kept = pairs(graph.edges)
        assert pairs(edges[edges[pruner]]) == kept
        assert pruners.f1[pruner] == lc.score(graph, SIMULATION.graph).f1
        assert pruners.agreement[pruner] == len(kept & majority) / len(kept | majority)
    assert pairs(edges[edges.true]) == pairs(SIMULATION.graph.edges)
    assert list(edges.votes) == sorted(edges[list(lc.PRUNERS)].sum(axis=1), reverse=True)


def test_a_pruner_that_cannot_run_gives_its_reason_and_no_vote():
    agreement = compare_pruners(lc.fit(SIMULATION.frame[:50]))
    assert "at least 80" in agreement.runs["resampling"].refusal
    assert "resampling" not in agreement.edges
    assert f"{len(lc.PRUNERS) - 1} pruners" in agreement.summary
    with pytest.raises(lc.InputError, match="between 0 and 1"):
        compare_pruners(agreement.fit, 5)


@pytest.mark.parametrize("pruner", ["pac", "olsboot"])
def test_a_timed_pruner_follows_alpha(pruner):
    fit = lc.fit(SIMULATION.frame)
    timed = TimedPruner(fit, pruner)
    for alpha in (0.01, 0.4, 0.01):
        assert (timed.at(alpha).graph.adjacency == lc.prune(fit, pruner, alpha).adjacency).all()


@pytest.mark.parametrize("known", [False, True])
def test_the_figure_marks_every_decision_once_and_keeps_names_literal(known):
    frame = SIMULATION.frame.rename(columns={"x1": "<b>$x$"})
    agreement = compare_pruners(lc.fit(frame), truth=SIMULATION.graph if known else None)
    figure = agreement_figure(agreement)
    cells = [cell for trace in figure.data for cell in zip(trace.x, trace.y, strict=True)]
    assert len(cells) == len(set(cells)) == len(agreement.edges) * len(lc.PRUNERS)
    hover = [text for trace in figure.data for text in trace.hovertext]
    assert "<b>" not in "".join([*hover, *figure.layout.xaxis.ticktext])
