"""Simulated data with a known graph. The truth is kept beside the table, never inside it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError, choose
from lingam_core.model.screening import MAX_CELLS, MAX_VARIABLES
from lingam_core.simulate.graphs import GENERATORS
from lingam_core.simulate.noise import NOISES
from lingam_core.stats.arrays import rank_of, reorder


@dataclass(frozen=True, kw_only=True, eq=False)
class Simulation:
    """A simulated table and the model that made it."""

    frame: pd.DataFrame
    graph: Graph
    order: list[str]  # a true causal order


def simulate(
    variables: int = 10,
    rows: int = 1000,
    *,
    generator: str = "2006",
    density: float = 2,
    noise: str | None = None,
    seed: int = 0,
) -> Simulation:
    """Draw a random model, then a table from it, with the columns shuffled.

    Parameters
    ----------
    generator : "2006", "2011" or "hubs".
    density : parents per variable, or for "2011" the mean number of neighbours;
        `math.inf` gives the full graph.
    noise : a key of `NOISES`; by default the choice of the generator's paper.

    >>> simulate(4, 100, density=1).graph.n_edges
    3
    """
    if not 2 <= variables <= MAX_VARIABLES:
        raise InputError(f"Choose from 2 to {MAX_VARIABLES} variables, not {variables}.")
    if not 1 <= rows <= MAX_CELLS // variables:
        raise InputError(
            f"With {variables} variables, choose from 1 to {MAX_CELLS // variables:,} rows, "
            f"not {rows:,}."
        )
    if not density >= 0:
        raise InputError(f"The density cannot be {density}. Choose 0 or more.")
    recipe = choose(GENERATORS, generator, kind="generator")
    draw_noise = choose(NOISES, noise or recipe.noise, kind="noise")
    # Separate streams keep the model the same when only the rows or the noise change.
    model_rng, *noise_rngs = np.random.default_rng(seed).spawn(variables + 1)
    model = recipe.draw(model_rng, variables, density)
    shuffle = model_rng.permutation(variables)
    columns = np.empty((variables, rows))
    for effect, rng in enumerate(noise_rngs):
        parents = np.flatnonzero(model.weights[effect])
        error = model.error_sd[effect] * draw_noise(rng, rows) + model.intercept[effect]
        columns[effect] = model.weights[effect, parents] @ columns[parents] + error
    names = tuple(f"x{number}" for number in range(1, variables + 1))
    weights = reorder(model.weights, shuffle)
    return Simulation(
        frame=pd.DataFrame(columns[shuffle].T, columns=list(names), copy=False),
        graph=Graph(names=names, adjacency=weights != 0, matrix=weights),
        order=[names[column] for column in rank_of(shuffle)],
    )
