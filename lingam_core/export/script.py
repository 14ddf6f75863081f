"""A Python script that repeats an analysis. Users' text enters it only as string literals."""

from collections.abc import Mapping
from dataclasses import fields
from math import isfinite
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from lingam_core.export.saved import Analysis
from lingam_core.export.source import FileSource
from lingam_core.model.settings import Settings
from lingam_core.pruners import PRUNERS

WIDTH = 88
# An uploaded file; the arguments of `simulate`, or {"example": key}; or a saved analysis's name.
Source = FileSource | Mapping[str, Any] | str

_RESULTS = """\
checks = lc.check(graph)

print("Causal order:", fit.order)
print(graph.edges[["cause", "effect", "weight", "undecided"]].to_string(index=False))
for caveat in graph.caveats + checks.caveats:
    print("Caveat:", caveat.text)
print(checks.summary)"""


def script(
    analysis: Analysis, source: Source, *, bootstrap: Mapping[str, int] | None = None
) -> str:
    """The script for the graph and its checks. Given `bootstrap`'s options, it resamples too."""
    settings = analysis.settings
    marked = settings.show_truth and analysis.truth is not None
    results = [_RESULTS]
    if analysis.truth is not None:
        results.append("print(lc.score(graph, truth))")
    if bootstrap is not None:
        results += [
            "",
            _call("stability = lc.bootstrap", "graph", **bootstrap),
            "intervals = lc.effect_intervals(graph)",
            'print(stability.edges.to_string(), intervals.table.to_string(), sep="\\n")',
        ]
    parts = [
        ['"""Repeats an analysis made in LiNGAM Explorer."""'],
        ["import lingam_core as lc"],
        _data(analysis, source),
        _graphs(settings),
        results,
        [f"figure = lc.plot(graph{', truth=truth' * marked})  # figure.show() opens it"],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"


def _data(analysis: Analysis, source: Source) -> list[str]:
    if isinstance(source, FileSource):
        return _file(analysis, source)
    if isinstance(source, str):
        load = [
            "# Run this in the folder that holds the saved analysis.",
            _call("data = lc.open_analysis", _literal(source)),
        ]
    elif "example" in source:
        load = [f"data = lc.EXAMPLES[{_literal(source['example'])}].load()"]
    else:
        load = [_call("data = lc.simulate", **source)]
    truth = "truth = data.truth" if isinstance(source, str) else "truth = data.graph"
    return [*load, "frame = data.frame", *[truth] * (analysis.truth is not None)]


def _file(analysis: Analysis, source: FileSource) -> list[str]:
    lines = [
        "# Run this in the folder that holds the data file.",
        _call("table = lc.read_table", _literal(PureWindowsPath(source.name).name), **source.read),
        _call("frame = lc.prepare", "table.frame", **source.prepare) + ".frame",
    ]
    if (truth := analysis.truth) is not None:
        edges = truth.edges[["cause", "effect", "weight"]].itertuples(index=False, name=None)
        lines.append(_call("truth = lc.Graph.from_edges", edges=list(edges), names=truth.names))
    return lines


def _graphs(settings: Settings) -> list[str]:
    lines, arguments = [], ["frame", f"method={_literal(settings.method)}"]
    if knowledge := settings.knowledge:
        parts = {field.name: getattr(knowledge, field.name) for field in fields(knowledge)}
        parts["tiers"] = [list(tier) for tier in knowledge.tiers]
        lines.append(_call("knowledge = lc.Knowledge", **parts))
        arguments.append("knowledge=knowledge")
    if settings.method == "ica" and not settings.unit_free:
        arguments.append("unit_free=False")
    lines.append(_call("fit = lc.fit", *arguments))
    other = settings.right if settings.follow == "left" else settings.left
    return [
        *lines,
        _prune("graph", settings.pruner, settings.alpha),
        # The other panel's pruner may refuse this table, or take hours over it.
        f"# The other panel: {_prune('other', other, settings.alpha)}",
    ]


def _prune(name: str, pruner: str, alpha: float) -> str:
    level = alpha if PRUNERS[pruner].has_alpha else None
    return _call(f"{name} = lc.prune", "fit", _literal(pruner), alpha=level)


def _call(start: str, /, *code: str, **options: Any) -> str:
    """A call with these arguments, given as code, and those options that have a value."""
    given = {name: _literal(value) for name, value in options.items()}
    arguments = [*code, *(f"{k}={v}" for k, v in given.items() if v not in ("None", "[]"))]
    if len(line := f"{start}({', '.join(arguments)})") <= WIDTH:
        return line
    return "\n".join([f"{start}(", *(f"    {argument}," for argument in arguments), ")"])


def _literal(value: Any, *, inner: bool = False) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, list | tuple):
        items = ", ".join(_literal(item, inner=True) for item in value)
        return f"({items})" if inner and isinstance(value, tuple) else f"[{items}]"
    if isinstance(value, float) and not isfinite(value):
        return f'float("{value}")'
    text = repr(value)
    return f'"{text[1:-1]}"' if isinstance(value, str) and '"' not in value else text
