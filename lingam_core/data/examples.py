"""The gallery: small tables that work offline, each with its story and its known graph."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf, nan
from typing import NamedTuple

import pandas as pd

from lingam_core.launcher import APP_FOLDER
from lingam_core.model.graph import Graph
from lingam_core.simulate import Simulation, simulate, simulate_from

Edges = list[tuple[str, str, float]]


class Observations(NamedTuple):
    frame: pd.DataFrame
    graph: Graph  # its weights are NaN: only the edges are known


@dataclass(frozen=True)
class Example:
    """An entry of the gallery. `load()` gives `.frame` and `.graph`. The texts are plain."""

    title: str
    story: str
    credit: str
    load: Callable[[], Simulation | Observations]


FIGURE_3: Edges = [
    ("x1", "x2", 0.77),
    ("x1", "x3", 0.12),
    ("x2", "x3", -0.87),
    ("x1", "x4", -0.15),
    ("x3", "x4", -0.89),
    ("x1", "x5", -1.1),
    ("x2", "x5", 0.6),
    ("x2", "x6", 0.019),
    ("x3", "x6", -0.43),
]
_SACHS_CONSENSUS = {
    "PKC": "PKA Raf Mek P38 Jnk",
    "PKA": "Raf Mek Erk Akt P38 Jnk",
    "Raf": "Mek",
    "Mek": "Erk",
    "Erk": "Akt",
    "Plcg": "PIP2 PIP3",
    "PIP3": "PIP2",
}
_SIMULATED = "Simulated; the names are only an illustration."


def _drawn(edges: Edges, rows: int = 1000, noise: str = "uniform") -> Simulation:
    return simulate_from(Graph.from_edges(edges), rows, noise=noise)


def _bundled(file: str, effects: dict[str, str]) -> Observations:
    frame = pd.read_csv(APP_FOLDER / "assets" / "examples" / file, dtype=float)
    edges = [(cause, effect, nan) for cause, names in effects.items() for effect in names.split()]
    return Observations(frame, Graph.from_edges(edges, list(frame.columns)))


EXAMPLES = {
    "chain": Example(
        "Chain",
        "Rain makes mud, and mud makes falls. Rain and falls are correlated, but not once mud is "
        "known, so a pruner should cut the edge between them. Correlations alone would fit the "
        "reversed chain just as well; the non-Gaussian errors tell the two apart.",
        _SIMULATED,
        partial(_drawn, [("rain", "mud", 0.8), ("mud", "falls", 0.7)]),
    ),
    "fork": Example(
        "Fork",
        "Heat sells ice cream and burns skin. The two effects rise together although neither "
        "causes the other. Leave heat out of the table, and a false edge appears between them.",
        _SIMULATED,
        partial(_drawn, [("heat", "ice cream", 0.9), ("heat", "sunburn", 0.7)]),
    ),
    "collider": Example(
        "Collider",
        "Talent and luck are independent, and both bring success. Among equally successful "
        "people they are negatively correlated, so a test that holds success fixed would join "
        "them wrongly. This is the one three-variable shape that correlations alone can orient.",
        _SIMULATED,
        partial(_drawn, [("talent", "success", 0.8), ("luck", "success", 0.8)]),
    ),
    "figure-3": Example(
        "Figure 3 of the 2006 paper",
        "The six-variable network with which LiNGAM was introduced, at its 10,000 rows. The "
        "paper recovers it exactly, but x2 → x6 has a weight of only 0.019, so whether that "
        "edge is found depends on the sample and on α.",
        "Weights from Shimizu, Hoyer, Hyvärinen and Kerminen (2006), JMLR 7. The rows are "
        "simulated anew, with errors of standard deviation 1.",
        partial(_drawn, FIGURE_3, 10_000, "2006"),
    ),
    "sparse": Example(
        "A sparse network",
        "Twelve variables with one parent each: 11 true edges among 66 pairs. Nearly all the "
        "work is cutting, so false edges are the main risk, and a small α pays.",
        "Simulated by the generator of Shimizu, Hoyer, Hyvärinen and Kerminen (2006).",
        partial(simulate, 12, 2000, density=1),
    ),
    "dense": Example(
        "A dense network",
        "Eight variables with all 28 possible edges, some of them very weak. No edge should be "
        "cut, so missed edges are the main risk, and a large α pays.",
        "Simulated by the generator of Shimizu, Hoyer, Hyvärinen and Kerminen (2006).",
        partial(simulate, 8, 2000, density=inf),
    ),
    "galton": Example(
        "Galton's family heights",
        "Heights in inches of 934 adults and of their fathers and mothers, with each child's "
        "sex. Nobody doubts the directions, but LiNGAM has little to go on: heights are nearly "
        "Gaussian, sex is binary, and siblings repeat their family's values. ICA-LiNGAM makes "
        "the child a cause of the father, while DirectLiNGAM finds the known graph.",
        "Galton (1886), from the R package HistData (Michael Friendly and others), GPL.",
        partial(_bundled, "galton.csv", {"father": "child", "mother": "child", "male": "child"}),
    ),
    "sachs": Example(
        "Sachs's protein signalling",
        "Eleven proteins and phospholipids measured in 853 human immune cells, with a "
        "17-edge consensus graph. LiNGAM fails here: it misses or reverses most of those edges. "
        "Many links barely show without interventions, the relations are not linear, and real "
        "signalling has feedback.",
        "Sachs, Perez, Pe'er, Lauffenburger and Nolan (2005), Science 308, from the Python "
        "package cdt, MIT licence.",
        partial(_bundled, "sachs.csv", _SACHS_CONSENSUS),
    ),
}
