"""A known graph, read from a list of edges, to score a fit against."""

import re
from collections.abc import Sequence

import pandas as pd

from lingam_core.data.grid import ONE_COLUMN, SPACES, split
from lingam_core.data.parquet import PARQUET, read_parquet
from lingam_core.data.separators import find_separator
from lingam_core.data.sources import Source, decode, load, table_text
from lingam_core.data.workbooks import OLE, ZIP, read_sheet
from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError, listed
from lingam_core.model.table import quoted
from lingam_core.simulate.edges import graph_of

MAX_EDGES = 20_000  # 200 variables allow 19,900
HEADINGS = {
    "cause": ("cause", "from", "source", "parent", "tail", "原因"),
    "effect": ("effect", "to", "target", "child", "head", "结果", "結果"),
    "weight": ("weight", "coefficient", "coef"),
}
_ARROW = re.compile(r"[ \t]*(?:-+>|→)[ \t]*".encode())


def read_graph(source: Source, names: Sequence[str] | None = None) -> Graph:
    """Read one edge a row: cause, effect and perhaps weight, or a line such as `a -> b`.

    With `names`, the graph has exactly those variables, and each edge must join two of them.

    >>> read_graph("From,To\\nrain,MUD\\n", ["rain", "mud", "wind"]).edges
      cause effect  weight
    0  rain    mud     NaN
    """
    rows = _rows(source)
    if len(rows) > MAX_EDGES or not any(len(row) > 1 for row in rows):
        raise InputError(
            f"A known graph is a list of up to {MAX_EDGES:,} edges, each a row with a cause and an "
            f"effect, but this file has {'more' if len(rows) > MAX_EDGES else 'none'}. Write it "
            "as two columns headed cause and effect."
        )
    positions, first = _layout(rows, names)
    cells = {
        role: [row[at] if at < len(row) and row[at] else None for row in rows[first:]]
        for role, at in positions.items()
    }
    edges = pd.DataFrame(cells, dtype="str")
    if "weight" in edges:
        edges["weight"] = edges["weight"].str.replace(",", ".").str.replace("−", "-")
    if names is not None:
        edges = _respelled(edges, names)
    graph = graph_of(edges)
    return graph if names is None else among(graph, names)


def among(graph: Graph, names: Sequence[str]) -> Graph:
    """A graph over `names`, with the edges that have both their ends there."""
    known = set(names)
    edges = graph.edges[["cause", "effect", "weight"]].itertuples(index=False)
    return Graph.from_edges((edge for edge in edges if known.issuperset(edge[:2])), names)


def _rows(source: Source) -> list[list[str]]:
    """Cells as they were written, because a name such as 2020 or NA must stay a name."""
    content = load(source)
    if isinstance(content, bytes) and content.startswith(PARQUET):
        frame = read_parquet(content, None, None).frame.head(MAX_EDGES)
        return [list(frame.columns), *frame.astype("str").fillna("").to_numpy().tolist()]
    if isinstance(content, bytes) and content.startswith((ZIP, OLE)):
        text, separator = read_sheet(content, None).text, ","
    else:
        text = table_text(content if isinstance(content, str) else decode(content, None)[0])
        separator = find_separator(text)
        if separator in (SPACES, ONE_COLUMN) and _ARROW.search(text):
            text, separator = _ARROW.sub(b"\t", text), "\t"
    grid = split(text, separator)
    return [grid.row(row)[:50] for row in range(min(len(grid), MAX_EDGES + 1))]


def _layout(rows: list[list[str]], names: Sequence[str] | None) -> tuple[dict[str, int], int]:
    """Which cell of a row holds what, and the first row that is an edge."""
    for number, row in enumerate(rows[:20]):
        found = {
            role: position
            for role, words in HEADINGS.items()
            for position, cell in reversed(list(enumerate(row)))
            if cell.lower() in words
        }
        if {"cause", "effect"} <= found.keys():
            return found, number + 1
    if len(rows[0]) > 3 or not rows[0][0]:
        raise InputError(
            f"A known graph is a list of edges, but this file starts {quoted(', '.join(rows[0]))}, "
            "like a table or a matrix. Write one edge a row, under the names cause and effect."
        )
    # Headings of the user's own are known by being no variables.
    headed = names is not None and not {*map(_plain, rows[0][:2])} & {*map(_plain, names)}
    return {"cause": 0, "effect": 1, "weight": 2}, int(headed and len(rows) > 1)


def _respelled(edges: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """The edges with each name as the table spells it."""
    plain = [_plain(name) for name in names]
    lookup = {key: name for key, name in zip(plain, names, strict=True) if plain.count(key) == 1}
    written = pd.concat([edges["cause"], edges["effect"]]).dropna().unique()
    spelled = {name: name if name in names else lookup.get(_plain(name)) for name in written}
    if unknown := [quoted(name) for name in written if spelled[name] is None]:
        raise InputError(
            f"The graph names {listed(unknown)}, which the table does not have. Its columns are "
            f"{listed(map(quoted, names))}. Correct the names, or remove those edges."
        )
    return edges.assign(cause=edges["cause"].map(spelled), effect=edges["effect"].map(spelled))


def _plain(name: str) -> str:
    # A downloaded CSV guards a name such as =x with an apostrophe.
    return " ".join(name.split()).removeprefix("'").casefold()
