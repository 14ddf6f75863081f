"""Files to take away: pictures, graph formats, a report, a script and a saved analysis.

The writers load on first use, because they bring plotly and the figures with them.
"""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from lingam_core.analysis.checks import Checks, check
from lingam_core.analysis.intervals import EffectIntervals
from lingam_core.analysis.stability import Stability
from lingam_core.export.saved import Analysis, open_analysis
from lingam_core.model.graph import Graph, PrunedGraph
from lingam_core.model.messages import Caveat, choose

__all__ = ["Analysis", "open_analysis", "write_graph", "write_report"]


def write_graph(
    graph: Graph,
    path: str | PathLike[str],
    *,
    checks: Checks | None = None,
    truth: Graph | None = None,
) -> None:
    """Write a graph with its caveats, as .svg, .png, .csv, .dot, .graphml or .dagitty.

    Parameters
    ----------
    checks : if any failed, their verdict joins the caveats.
    truth : a known graph. Pictures then mark each edge as right, false, reversed or missed.
    """
    from lingam_core.export.finding import Finding
    from lingam_core.export.formats import FORMATS

    chosen = choose(FORMATS, Path(path).suffix[1:].lower(), kind="file ending")
    Path(path).write_bytes(chosen.write(Finding(graph, checks, truth)))


def write_report(
    graph: PrunedGraph,
    path: str | PathLike[str],
    *,
    name: str = "the data",
    notes: Iterable[str | Caveat] = (),
    truth: Graph | None = None,
    stability: Stability | None = None,
    intervals: EffectIntervals | None = None,
) -> None:
    """Run the checks, and write one HTML file that opens offline.

    Parameters
    ----------
    name, notes : what the data is called, and what was done to it, such as a table's `.notes`.
    stability, intervals : the results of `bootstrap` and `effect_intervals`, to be included.
    """
    from lingam_core.export.finding import Finding
    from lingam_core.export.report import report

    page = report(
        Finding(graph, check(graph), truth),
        name=name,
        notes=[note.text if isinstance(note, Caveat) else note for note in notes],
        stability=stability,
        intervals=intervals,
    )
    Path(path).write_text(page, encoding="utf-8")
