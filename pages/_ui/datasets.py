"""A table ready to fit, with what is known about it, and the ones that an address can name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

import lingam_core as lc
from pages._ui.cache import fingerprint

if TYPE_CHECKING:
    from lingam_core.export.source import FileSource

# On this one the two pruners visibly differ at ordinary levels.
OPENING = {"variables": 10, "rows": 1000, "seed": 5}


@dataclass(frozen=True, kw_only=True, eq=False)
class Dataset:
    name: str  # plain text
    frame: pd.DataFrame  # numeric and prepared
    truth: lc.Graph | None = None
    notes: tuple[str, ...] = ()  # what was assumed or set aside, as plain text
    credit: str = ""  # whose data it is, for a gallery entry
    source: "FileSource | None" = None  # how a script can read an uploaded file again
    # What `from_recipe` needs to make it again. None for a user's own data, which no link holds.
    recipe: Mapping[str, Any] | None = None
    origin: object = None  # whatever the page that loaded it needs in order to change it

    @cached_property
    def key(self) -> str:
        return fingerprint(self.frame)


def from_recipe(recipe: Mapping[str, Any]) -> Dataset:
    """A gallery entry, `{"example": key}`, or a simulation from the arguments of `simulate`."""
    if "example" in recipe:
        from lingam_core.data import EXAMPLES
        from lingam_core.model.messages import choose

        example = choose(EXAMPLES, recipe["example"], kind="example")
        loaded = example.load()
        return Dataset(
            name=example.title,
            frame=loaded.frame,
            truth=loaded.graph,
            credit=example.credit,
            recipe=recipe,
        )
    simulation = lc.simulate(**recipe)
    return Dataset(
        name="Simulated example"
        if recipe == OPENING
        else f"Simulation, seed {recipe.get('seed', 0)}",
        frame=simulation.frame,
        truth=simulation.graph,
        notes=tuple(simulation.broken),
        recipe=recipe,
    )
