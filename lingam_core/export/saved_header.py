"""The JSON part of a saved analysis. Reading trusts nothing: each type and range is checked.

The knowledge and the known graph refer to variables by number, so long names are stored once.
"""

import re
from collections.abc import Sequence
from dataclasses import fields
from math import isnan, nan
from typing import Any, NamedTuple, TypeVar

from lingam_core.estimators import ESTIMATORS
from lingam_core.model.graph import Graph, column_of
from lingam_core.model.knowledge import Knowledge
from lingam_core.model.messages import InputError, choose
from lingam_core.model.screening import MAX_CELLS, MAX_VARIABLES
from lingam_core.model.settings import Settings
from lingam_core.pruners import PRUNERS

T = TypeVar("T")
MOST_NOTES, MOST_KNOWN = 1000, 1000  # notes, and variables of the known graph
LEAST_ALPHA = 1e-12
_KINDS = {
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a decimal number",
    list: "a list",
    dict: "a set of named fields",
}


class Header(NamedTuple):
    name: str
    notes: tuple[str, ...]
    columns: tuple[str, ...]
    rows: int
    settings: Settings
    truth: Graph | None


def encode(header: Header) -> dict[str, Any]:
    knowledge = header.settings.knowledge
    settings = {field.name: getattr(header.settings, field.name) for field in fields(Settings)}
    settings["knowledge"] = {
        field.name: _numbered(getattr(knowledge, field.name), header.columns)
        for field in fields(Knowledge)
    }
    truth = None
    if (graph := header.truth) is not None:
        causes, effects = graph.adjacency.T.nonzero()
        weights = [None if isnan(w) else w for w in graph.matrix[effects, causes].tolist()]
        edges = list(zip(causes.tolist(), effects.tolist(), weights, strict=True))
        truth = {"names": graph.names, "edges": edges}
    return header._asdict() | {"settings": settings, "truth": truth}


def decode(stored: object) -> Header:
    parts = _fields(stored, Header._fields, "header")
    columns = _names(parts.get("columns"), "columns", MAX_VARIABLES)
    rows = _typed(parts.get("rows"), int, "number of rows")
    if not 0 < rows * len(columns) <= MAX_CELLS:
        raise InputError(f"Its table must have from 1 to {MAX_CELLS:,} cells.")
    notes = _list(parts.get("notes"), "notes", MOST_NOTES)
    return Header(
        name=_typed(parts.get("name"), str, "name"),
        notes=tuple(_typed(note, str, "note") for note in notes),
        columns=columns,
        rows=rows,
        settings=_settings(parts.get("settings"), columns),
        truth=None if parts.get("truth") is None else _truth(parts["truth"]),
    )


def _numbered(names: str | Sequence[Any], columns: Sequence[str]) -> Any:
    if isinstance(names, str):
        return column_of(columns, names)
    return [_numbered(part, columns) for part in names]


def _settings(stored: object, columns: Sequence[str]) -> Settings:
    """A setting that the file lacks keeps its default, so older files stay readable."""
    given = _fields(stored, [field.name for field in fields(Settings)], "settings")
    knowledge, default = _knowledge(given.pop("knowledge", {}), columns), Settings()
    for name, value in given.items():
        _typed(value, type(getattr(default, name)), f"setting {name!r}")
    settings = Settings(knowledge=knowledge, **given)
    choose(ESTIMATORS, settings.method, kind="method")
    choose(PRUNERS, settings.left, kind="pruner")
    choose(PRUNERS, settings.right, kind="pruner")
    choose(dict.fromkeys(["left", "right"]), settings.follow, kind="panel")
    if not LEAST_ALPHA <= settings.alpha < 1:
        raise InputError(f"Its α must lie between {LEAST_ALPHA} and 1, but it is {settings.alpha}.")
    return settings


def _knowledge(stored: object, columns: Sequence[str]) -> Knowledge:
    given = _fields(stored, [field.name for field in fields(Knowledge)], "knowledge")

    def named(numbers: object, what: str) -> list[str]:
        return [_variable(number, columns) for number in _list(numbers, what, len(columns))]

    def groups(what: str, most: int) -> list[Any]:
        return [named(group, what) for group in _list(given.get(what, []), what, most)]

    return Knowledge(
        tiers=groups("tiers", len(columns)),
        roots=named(given.get("roots", []), "roots"),
        sinks=named(given.get("sinks", []), "sinks"),
        forbidden=groups("forbidden", len(columns) ** 2),
        required=groups("required", len(columns) ** 2),
    )


def _truth(stored: object) -> Graph:
    parts = _fields(stored, ["names", "edges"], "known graph")
    names, edges = _names(parts.get("names"), "known graph's names", MOST_KNOWN), []
    for edge in _list(parts.get("edges"), "known edges", MAX_VARIABLES**2):
        if len(_typed(edge, list, "known edge")) != 3:
            raise InputError("Each known edge must have a cause, an effect and a weight.")
        weight = nan if edge[2] is None else _typed(edge[2], float, "known weight")
        if abs(weight) == float("inf"):
            raise InputError("Its known weights must be finite.")
        edges.append((_variable(edge[0], names), _variable(edge[1], names), weight))
    return Graph.from_edges(edges, names)


def _variable(number: object, names: Sequence[str]) -> str:
    if not 0 <= (place := _typed(number, int, "variable's number")) < len(names):
        raise InputError(f"It has {len(names)} variables, but refers to number {place}.")
    return names[place]


def _names(stored: object, what: str, most: int) -> tuple[str, ...]:
    names = tuple(_typed(name, str, "variable's name") for name in _list(stored, what, most))
    if len(set(names)) < len(names):
        raise InputError(f"Its {what} must all differ, but one is repeated.")
    return names


def _list(stored: object, what: str, most: int) -> list[Any]:
    if len(items := _typed(stored, list, what)) > most:
        raise InputError(f"Its {what} may number {most:,}, but there are {len(items):,}.")
    return items


def _fields(stored: object, known: Sequence[str], what: str) -> dict[str, Any]:
    for name in (parts := _typed(stored, dict, what)):
        if name not in known:
            raise InputError(f"This release knows no field {name!r} in the {what}.")
    return dict(parts)


def _typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        found = "missing" if value is None else _KINDS[type(value)]
        raise InputError(f"Its {what} must be {_KINDS[kind]}, but it is {found}.")
    # JSON can spell half of a surrogate pair, which no page or file can hold.
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise InputError(f"Its {what} is not valid Unicode text.")
    return value
