"""The report: one HTML file with no script and no link, so it opens anywhere and asks nobody."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
import pandas as pd

from lingam_core.analysis.effects import amount, effect, total_effects
from lingam_core.analysis.intervals import EffectIntervals
from lingam_core.analysis.scores import score
from lingam_core.analysis.stability import STABLE_IS_NOT_TRUE, Stability
from lingam_core.estimators import ESTIMATORS
from lingam_core.export.finding import Finding
from lingam_core.export.sketch import HEIGHT, WIDTH, sketches
from lingam_core.figures.scene import printable
from lingam_core.figures.svg import scene_svg
from lingam_core.figures.text import left_to_right, short_names, shorten
from lingam_core.model.graph import PrunedGraph
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import InputError, p_text
from lingam_core.model.sample import Sample
from lingam_core.pruners import PRUNERS

MOST_EDGES, MOST_EFFECTS, BINS = 300, 10, 20

_ENVIRONMENT = jinja2.Environment(
    autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_ENVIRONMENT.filters |= {"amount": amount, "p_text": p_text, "percent": "{:.0%}".format}
_ENVIRONMENT.filters |= {"sketches": sketches, "shorten": shorten}
_TEMPLATE = _ENVIRONMENT.from_string((files(__package__) / "report.html").read_text("utf-8"))


def report(
    finding: Finding,
    *,
    name: str,
    notes: Sequence[str] = (),
    stability: Stability | None = None,
    intervals: EffectIntervals | None = None,
    script: str = "",
) -> str:
    graph = finding.graph
    if not isinstance(graph, PrunedGraph) or finding.checks is None:
        raise InputError("A report needs a graph with its data. Pass the result of `prune`.")
    if stability is not None and not np.array_equal(stability.graph.adjacency, graph.adjacency):
        raise InputError("The stability is that of another graph. Pass bootstrap(graph).")
    effects = [effect(graph, *pair, intervals=intervals or False) for pair in _largest(graph)]
    resampled = [result for result in (stability, intervals) if result is not None]
    doubts = [caveat.text for result in resampled for caveat in result.caveats]
    page = _TEMPLATE.render(
        name=name,
        notes=notes,
        finding=finding,
        graph=graph,
        caveats=list(dict.fromkeys(finding.caveats + doubts)),
        short=dict(zip(graph.names, short_names(graph.names, 60), strict=True)),
        picture=scene_svg(finding.scene(annotated=False)),
        sketch_box=f"0 0 {WIDTH} {HEIGHT}",
        score=None if finding.truth is None else score(graph, finding.truth),
        edges=_edges(graph, stability).to_dict("records"),
        stability=stability,
        stable_is_not_true=STABLE_IS_NOT_TRUE,
        effects=effects,
        intervals=intervals,
        variables=_variables(graph.fit.sample),
        estimator=ESTIMATORS[graph.fit.method],
        unit_free=getattr(graph.fit.steps, "unit_free", None),
        pruner=PRUNERS[graph.pruner],
        knowledge=_knowledge(graph.fit.knowledge),
        script=script,
    )
    return printable(page)


def _edges(graph: PrunedGraph, stability: Stability | None) -> pd.DataFrame:
    edges = graph.edges.sort_values("standardised", key=abs, ascending=False).head(MOST_EDGES)
    if stability is None:
        return edges
    return edges.merge(stability.edges.drop(columns="weight"), how="left", on=["cause", "effect"])


def _largest(graph: PrunedGraph) -> list[tuple[str, str]]:
    """The (cause, outcome) pairs with the largest total effects, in standard deviations."""
    sd = graph.fit.sample.sd
    sizes = np.abs(total_effects(graph).to_numpy()) * sd / sd[:, None]
    cells = np.argsort(-sizes, axis=None, kind="stable")[: min(MOST_EFFECTS, np.sum(sizes > 0))]
    outcomes, causes = np.unravel_index(cells, sizes.shape)
    return [(graph.names[c], graph.names[o]) for c, o in zip(causes, outcomes, strict=True)]


def _variables(sample: Sample) -> Iterator[dict[str, Any]]:
    for name, values, mean, sd in zip(
        sample.names, sample.standardised.T, sample.mean, sample.sd, strict=True
    ):
        places = np.array([0, values.min(), np.median(values), values.max()]) * sd + mean
        places[np.abs(places) < 1e-12 * sd] = 0  # what standardising left of an exact zero
        counts = np.histogram(values, BINS)[0]
        yield {
            "name": name,
            "numbers": [_summary_number(value, sd) for value in (places[0], sd, *places[1:])],
            "bars": np.ceil(20 * counts / counts.max()).astype(int).tolist(),
        }


def _summary_number(value: float, sd: float) -> str:
    """With enough decimals to resolve the spread, so that 1013.2 ± 0.4 does not become 1,013."""
    decimals = 2 - int(np.floor(np.log10(sd)))
    return f"{value:z,.{max(decimals, 0)}f}" if -9 <= decimals <= 9 else f"{value:.4g}"


def _knowledge(knowledge: Knowledge) -> dict[str, str]:
    parts = {
        "Tiers, earliest first": " | ".join(map(", ".join, knowledge.tiers)),
        "Have no causes": ", ".join(knowledge.roots),
        "Have no effects": ", ".join(knowledge.sinks),
        "Forbidden edges": "; ".join(map(" → ".join, knowledge.forbidden)),
        "Required edges": "; ".join(map(" → ".join, knowledge.required)),
    }
    given = {label: left_to_right(text) for label, text in parts.items() if text}
    return given or {"Prior knowledge": "None"}
