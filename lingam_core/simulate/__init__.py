"""Simulated data with a known graph. The truth is kept beside the table, never inside it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.graph import Graph
from lingam_core.model.messages import InputError, choose, listed
from lingam_core.model.screening import MAX_CELLS, MAX_VARIABLES
from lingam_core.simulate.edges import graph_of, model_of
from lingam_core.simulate.graphs import GENERATORS, Model
from lingam_core.simulate.noise import NOISES
from lingam_core.simulate.rows import OUTLIER_SDS, Switches, draw_rows
from lingam_core.stats.arrays import IntArray, rank_of, reorder


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Simulation(Displayed):
    """A simulated table and the model that made it."""

    frame: pd.DataFrame
    graph: Graph
    order: list[str]  # a true causal order
    confounded: tuple[str, str] | None = None  # the two effects of a hidden common cause
    curved: tuple[str, str] | None = None  # the (cause, effect) of a non-linear link
    outlier_rows: tuple[int, ...] = ()  # positions, from 0

    _shown = ("broken", "frame")

    @property
    def broken(self) -> list[str]:
        """One sentence for each switch that is on, saying where it struck."""
        sentences = []
        if self.confounded:
            sentences.append(f"A hidden variable causes both {listed(self.confounded)}.")
        if self.curved:
            sentences.append(f"The link {' → '.join(self.curved)} is a parabola, not a line.")
        if self.outlier_rows:
            sentences.append(
                f"In {len(self.outlier_rows):,} of the rows, one value is misrecorded by "
                f"{OUTLIER_SDS[0]} to {OUTLIER_SDS[1]} standard deviations."
            )
        return sentences

    def __repr__(self) -> str:
        rows, variables = self.frame.shape
        return f"<Simulation: {rows} rows, {variables} variables, {self.graph.n_edges} edges>"


def simulate(
    variables: int = 10,
    rows: int = 1000,
    *,
    generator: str = "2006",
    density: float = 2,
    noise: str | None = None,
    hidden_cause: bool = False,
    nonlinear: bool = False,
    outliers: bool = False,
    seed: int = 0,
) -> Simulation:
    """Draw a random model, then a table from it, with the columns shuffled.

    Parameters
    ----------
    generator : "2006", "2011" or "hubs".
    density : parents per variable, or for "2011" the mean number of neighbours;
        `math.inf` gives the full graph.
    noise : a key of `NOISES`; by default the choice of the generator's paper.
        "gaussian" breaks the assumption that makes directions identifiable.
    hidden_cause : an unrecorded variable drives the two least related variables.
    nonlinear : the strongest edge becomes a parabola.
    outliers : one value is misrecorded in 1% of the rows.

    >>> simulate(4, 100, density=1).graph.n_edges
    3
    """
    _require_settings(variables, rows, seed)
    if not density >= 0:
        raise InputError(f"The density cannot be {density}. Choose 0 or more.")
    recipe = choose(GENERATORS, generator, kind="generator")
    # Separate streams keep the model the same when only the rows or the noise change.
    model_rng, *rngs = np.random.default_rng(seed).spawn(variables + 3)
    model = recipe.draw(model_rng, variables, density)
    order = rank_of(model_rng.permutation(variables))
    names = tuple(f"x{number}" for number in range(1, variables + 1))
    switches = Switches(hidden_cause, nonlinear, outliers)
    return _run(model, order, names, rows, noise or recipe.noise, switches, rngs)


def simulate_from(
    model: Graph | pd.DataFrame,
    rows: int = 1000,
    *,
    noise: str | None = None,
    hidden_cause: bool = False,
    nonlinear: bool = False,
    outliers: bool = False,
    seed: int = 0,
) -> Simulation:
    """Draw a table from a Graph, or from a table with columns cause, effect and weight.

    Every error has sd 1, and by default the 2006 paper's shape. The other options are
    those of `simulate`. A cycle is refused and shown.

    >>> chain = Graph.from_edges([("rain", "mud", 0.8), ("mud", "falls", 0.5)])
    >>> simulate_from(chain, 100, hidden_cause=True).confounded
    ('rain', 'falls')
    """
    graph = model if isinstance(model, Graph) else graph_of(model)
    _require_settings(len(graph.names), rows, seed)
    rngs = np.random.default_rng(seed).spawn(len(graph.names) + 2)
    switches = Switches(hidden_cause, nonlinear, outliers)
    return _run(*model_of(graph), graph.names, rows, noise or "2006", switches, rngs)


def _require_settings(variables: int, rows: int, seed: int) -> None:
    if not 2 <= variables <= MAX_VARIABLES:
        raise InputError(f"Choose from 2 to {MAX_VARIABLES} variables, not {variables}.")
    if not 1 <= rows <= MAX_CELLS // variables:
        raise InputError(
            f"With {variables} variables, choose from 1 to {MAX_CELLS // variables:,} rows, "
            f"not {rows:,}."
        )
    if seed < 0:
        raise InputError(f"The seed cannot be {seed}. Choose 0 or more.")


def _run(
    model: Model,
    order: IntArray,
    names: tuple[str, ...],
    rows: int,
    noise: str,
    switches: Switches,
    rngs: list[np.random.Generator],
) -> Simulation:
    """Draw the rows, and put the model's variable i in the table's column `order[i]`."""
    draw = draw_rows(model, rows, choose(NOISES, noise, kind="noise"), switches, rngs)
    shuffle = rank_of(order)
    weights = reorder(model.weights, shuffle)
    ordered = [names[column] for column in order]
    confounded, curved = (
        (ordered[pair[0]], ordered[pair[1]]) if pair else None
        for pair in (draw.confounded, draw.curved)
    )
    return Simulation(
        frame=pd.DataFrame(draw.columns[shuffle].T, columns=list(names), copy=False),
        graph=Graph(names=names, adjacency=weights != 0, matrix=weights),
        order=ordered,
        confounded=confounded,
        curved=curved,
        outlier_rows=tuple(draw.outlier_rows.tolist()),
    )
