"""Effects: how far one variable moves when another is made to move by 1.

The direct effect is the weight of the edge between them. The total effect adds every indirect
path, each the product of its weights.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from lingam_core.analysis.intervals import EffectIntervals, effect_intervals, no_intervals
from lingam_core.analysis.paths import causal_order, count_paths, path_sums, strongest_paths
from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph, PrunedGraph, column_of
from lingam_core.model.messages import Caveat, InputError
from lingam_core.stats.arrays import BoolArray, FloatArray, freeze

MOST_PATHS = 10
CANCELLED = 1e-9  # of the paths' summed sizes: a smaller total is rounding, and has no shares


class Interval(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"{amount(self.low)} to {amount(self.high)}"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Effect(Displayed):
    """The effect of one variable on another, in units of the outcome per unit of the cause."""

    graph: Graph
    cause: str
    outcome: str
    direct: float
    total: float
    direct_interval: Interval | None
    total_interval: Interval | None
    level: float | None
    paths: pd.DataFrame  # path, effect and share: the strongest, then one row for all the rest
    n_paths: int
    on_path: BoolArray  # [effect, cause]: the edges of any path
    flow: FloatArray  # [effect, cause]: the share of the total that passes along each edge
    caveats: tuple[Caveat, ...]

    _shown = ("table", "paths")

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def table(self) -> pd.DataFrame:
        missing = Interval(np.nan, np.nan)
        rows = [
            ("direct", self.direct, *(self.direct_interval or missing)),
            ("total", self.total, *(self.total_interval or missing)),
        ]
        return pd.DataFrame(rows, columns=["kind", "effect", "low", "high"])

    @property
    def sentence(self) -> str:
        """The finding in plain text. Units are those of the two columns."""
        bounds = self.total_interval
        interval = f" ({self.level:.0%} interval: {bounds})" if bounds and any(bounds) else ""
        if not self.n_paths:
            return (
                f"No path leads from {self.cause} to {self.outcome}, so in this graph changing "
                f"{self.cause} leaves {self.outcome} as it is{interval}."
            )
        step = _natural_step(self.graph, self.cause)
        if bounds and bounds.low < 0 < bounds.high:
            fall, rise = amount(-bounds.low * step), amount(bounds.high * step)
            interval = f" ({self.level:.0%} interval: from a fall of {fall} to a rise of {rise})"
        elif bounds:
            sizes = Interval(*sorted(abs(end) * step for end in bounds))
            interval = f" ({self.level:.0%} interval: {sizes})"
        verb = "lowers" if self.total < 0 else "raises"
        return (
            f"Raising {self.cause} by {amount(step)} {verb} {self.outcome} by "
            f"{amount(abs(self.total) * step)} on average{interval}, {self._route()}."
        )

    def _route(self) -> str:
        has_edge = self.graph.adjacency[
            self.graph.names.index(self.outcome), self.graph.names.index(self.cause)
        ]
        others = self.n_paths - int(has_edge)
        indirect = "1 indirect path" if others == 1 else f"{_count(others)} indirect paths"
        if not has_edge:
            return f"along {indirect}"
        return f"directly and along {indirect}" if others else "all of it directly"

    def __repr__(self) -> str:
        return f"<Effect: {self.sentence}>"


def total_effects(graph: Graph) -> pd.DataFrame:
    """Every total effect, laid out like `graph.weights`: rows are effects, columns causes.

    >>> chain = Graph.from_edges([("a", "b", 2), ("b", "c", 3), ("a", "c", 1)])
    >>> float(total_effects(chain).loc["c", "a"])
    7.0
    """
    totals = responses(graph) - np.eye(len(graph.names))
    return pd.DataFrame(totals, index=list(graph.names), columns=list(graph.names))


def standardised_totals(graph: PrunedGraph) -> FloatArray:
    """Every total effect, in standard deviations of the effect per one of the cause."""
    return path_sums(graph.standardised, graph.fit.sequence.tolist()) - np.eye(len(graph.names))


def strongest_pair(graph: PrunedGraph) -> tuple[str, str]:
    """A (cause, effect) worth looking at first: a strong effect, if possible an indirect one."""
    totals = standardised_totals(graph)
    indirect_share = 1 - graph.standardised / np.where(totals == 0, 1, totals)
    sizes = np.abs(totals) * (1 + 2 * ((indirect_share > 0.2) & (indirect_share <= 1)))
    effect, cause = divmod(int(np.where(graph.fit.allowed, sizes, -1).argmax()), len(sizes))
    first, *_, last = graph.fit.order
    return (first, last) if effect == cause else (graph.names[cause], graph.names[effect])


def has_weights(graph: Graph, *variables: str) -> bool:
    """Can this graph give effects among these variables? A known graph may lack weights."""
    return bool(np.isfinite(graph.matrix).all()) and set(variables) <= set(graph.names)


def responses(graph: Graph) -> FloatArray:
    """The total effects, with each variable's effect of 1 on itself."""
    for to, cause in np.argwhere(~np.isfinite(graph.matrix))[:1]:
        raise InputError(
            f"Effects need a weight on every edge, but {graph.names[cause]} → {graph.names[to]} "
            "has none. Give it one, or use a graph that was fitted to data."
        )
    return path_sums(graph.matrix, causal_order(graph.adjacency))


def effect(
    graph: Graph, cause: str, outcome: str, *, intervals: EffectIntervals | bool = True
) -> Effect:
    """The direct and total effect of `cause` on `outcome`, and the paths that carry it.

    Parameters
    ----------
    intervals : True runs `effect_intervals` if the graph has data. For several pairs, run it
        once and pass its result. An interval is stretched to hold the graph's own estimate.

    >>> chain = Graph.from_edges([("a", "b", 2), ("b", "c", 3), ("a", "c", 1)])
    >>> effect(chain, "a", "c").sentence
    'Raising a by 1 raises c by 7 on average, directly and along 1 indirect path.'
    """
    start, end = column_of(graph.names, cause), column_of(graph.names, outcome)
    if start == end:
        raise InputError(f"The cause and the outcome are both {cause!r}. Choose two variables.")
    totals = responses(graph)
    bounds, doubts = _intervals_of(graph, intervals)
    direct, total = float(graph.matrix[end, start]), float(totals[end, start])
    reach = path_sums(graph.adjacency * 1.0, causal_order(graph.adjacency)) > 0
    on_path = graph.adjacency & reach[end][:, None] & reach[:, start]
    carried = totals[end][:, None] * graph.matrix * totals[:, start]
    whole = total if abs(total) > CANCELLED * np.abs(carried).max() else np.nan
    n_paths = count_paths(graph.adjacency, start, end)
    paths = _path_table(graph, start, end, total, n_paths)
    return Effect(
        graph=graph,
        cause=graph.names[start],
        outcome=graph.names[end],
        direct=direct,
        total=total,
        direct_interval=_around(direct, bounds.direct[:, end, start]) if bounds else None,
        total_interval=_around(total, bounds.total[:, end, start]) if bounds else None,
        level=bounds.level if bounds else None,
        paths=paths.assign(share=paths.effect / whole),
        n_paths=n_paths,
        on_path=on_path,
        flow=np.where(on_path, carried / whole, 0),
        caveats=direction_caveats(graph, start) + doubts,
    )


def direction_caveats(graph: Graph, cause: int) -> tuple[Caveat, ...]:
    """A variable's effects are known only if each of its edges is known to point in or out."""
    if not (graph.undecided[cause].any() or graph.undecided[:, cause].any()):
        return ()
    text = (
        f"The data cannot decide the direction of an edge at {graph.names[cause]}. Turned round, "
        "it would give other effects, which may lie outside any interval shown."
    )
    return (Caveat("undecided-effect", text),)


def amount(value: float) -> str:
    """A number for a sentence, to three significant digits or the nearest whole number.

    >>> amount(0.012345), amount(-12345.6), amount(-0.0)
    ('0.0123', '-12,346', '0')
    """
    return f"{value:,.0f}" if 100 <= abs(value) < 1e12 else f"{value + 0.0:.3g}"


def _intervals_of(
    graph: Graph, intervals: EffectIntervals | bool
) -> tuple[EffectIntervals | None, tuple[Caveat, ...]]:
    if not isinstance(intervals, EffectIntervals):
        if not (intervals and isinstance(graph, PrunedGraph)):
            return None, ()
        try:
            intervals = effect_intervals(graph)
        except InputError as error:
            return None, (no_intervals(error),)
    if intervals.fit.names != graph.names:
        raise InputError("The intervals are for another table. Pass effect_intervals(graph).")
    return intervals, intervals.caveats


def _around(estimate: float, bounds: FloatArray) -> Interval:
    return Interval(min(float(bounds[0]), estimate), max(float(bounds[1]), estimate))


def _path_table(graph: Graph, start: int, end: int, total: float, n_paths: int) -> pd.DataFrame:
    paths = strongest_paths(graph.matrix, start, end, MOST_PATHS)
    labels = [" → ".join(graph.names[variable] for variable in path) for path in paths]
    effects = [float(graph.matrix[path[1:], path[:-1]].prod()) for path in paths]
    if rest := n_paths - len(paths):
        labels.append("1 other path" if rest == 1 else f"{_count(rest)} other paths")
        effects.append(total - sum(effects))
    return pd.DataFrame({"path": pd.array(labels, dtype="str"), "effect": np.array(effects)})


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**9 else f"{number:.1e}"


def _natural_step(graph: Graph, cause: str) -> float:
    """1, unless that is absurd for this variable: then a power of ten near its spread."""
    if not isinstance(graph, PrunedGraph):
        return 1.0
    sd = graph.fit.sample.sd[graph.names.index(cause)]
    return 1.0 if 0.3 <= sd < 100 else float(10 ** np.floor(np.log10(sd)))
