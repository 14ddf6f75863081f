"""Seeing against doing, in the three ways that three variables can be joined."""

from dataclasses import dataclass

import numpy as np

from lingam_core.model.graph import Graph
from lingam_core.simulate import Simulation, simulate_from
from lingam_core.stats.arrays import FloatArray
from lingam_core.stats.regression import regress

# The first, the middle and the last variable, and whether each link runs left to right.
SHAPES = {
    "chain": (("rain", "mud", "falls"), (True, True)),
    "fork": (("ice cream", "heat", "sunburn"), (False, True)),
    "collider": (("talent", "success", "luck"), (True, False)),
}
ACTIONS = ("watch", "hold", "set")
ROWS, CLEAR_T = 1000, 3.3


@dataclass(frozen=True, kw_only=True, eq=False)
class Doing:
    """The first and the last variable: watched, with the middle held fixed, or the first set."""

    world: Simulation  # left alone
    graph: Graph  # as the action leaves it
    action: str
    first: FloatArray
    last: FloatArray
    slope: float
    related: bool

    @property
    def finding(self) -> str:
        first, middle, last = self.graph.names
        setting = {
            "watch": "Just watching",
            "hold": f"With {middle} held fixed",
            "set": f"When a lottery sets {first}",
        }[self.action]
        if not self.related:
            return f"{setting}, {first} tells nothing clear about {last} (slope {self.slope:.2f})."
        way = "more" if self.slope > 0 else "less"
        return f"{setting}, more {first} goes with {way} {last} (slope {self.slope:.2f})."


def see_or_do(shape: str, action: str, seed: int = 0) -> Doing:
    """Regress the last variable on the first, after one of `ACTIONS`."""
    names, rightwards = SHAPES[shape]
    links = [names[at : at + 2][:: 1 if right else -1] for at, right in enumerate(rightwards)]

    def run(kept: list[tuple[str, ...]]) -> Simulation:
        graph = Graph.from_edges([(cause, effect, 1.0) for cause, effect in kept], names)
        return simulate_from(graph, ROWS, noise="uniform", seed=seed)

    world = run(links)
    # Setting a variable by lottery leaves it its own random error, and no causes.
    after = run([link for link in links if link[1] != names[0]]) if action == "set" else world
    values = after.frame.to_numpy().T
    first, middle, last = values - values.mean(axis=1, keepdims=True)
    if action == "hold":
        first, last = (v - middle * (v @ middle) / (middle @ middle) for v in (first, last))
    t = regress(np.corrcoef(first, last), 1, np.array([0])).t_statistics(ROWS)[0]
    return Doing(
        world=world,
        graph=after.graph,
        action=action,
        first=first,
        last=last,
        slope=float(first @ last / (first @ first)),
        related=bool(abs(t) > CLEAR_T),
    )
