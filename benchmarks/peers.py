"""The other packages, each as a function from a table of numbers to a pruned graph.

They live in an environment of their own: see peers-requirements.txt.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray

FLOP_PENALTY, FLOP_RESTARTS = 2.0, 20


class Answer(NamedTuple):
    adjacency: BoolArray  # [effect, cause]; an undirected edge is true both ways
    order: list[int] | None = None  # column numbers, causes first


def lingam_ica(values: FloatArray) -> Answer:
    import lingam

    return _from_lingam(lingam.ICALiNGAM(random_state=0).fit(values))


def lingam_direct(values: FloatArray) -> Answer:
    import lingam

    return _from_lingam(lingam.DirectLiNGAM().fit(values))


def andrey_ica(values: FloatArray) -> Answer:
    import andrey

    return _from_andrey(andrey.ica_lingam(values, random_state=0))


def andrey_direct(values: FloatArray) -> Answer:
    import andrey

    return _from_andrey(andrey.direct_lingam(values))


def flop(values: FloatArray) -> Answer:
    import flopsearch

    return Answer(flopsearch.flop(values, FLOP_PENALTY, restarts=FLOP_RESTARTS).T != 0)


def _from_lingam(model: Any) -> Answer:
    return Answer(model.adjacency_matrix_ != 0, [int(column) for column in model.causal_order_])


def _from_andrey(result: Any) -> Answer:
    return Answer(np.asarray(result.weighted_adjacency).T != 0, list(result.ordering))


PEERS: dict[str, Callable[[FloatArray], Answer]] = {
    "lingam ICA": lingam_ica,
    "lingam Direct": lingam_direct,
    "andrey ICA": andrey_ica,
    "andrey Direct": andrey_direct,
    "FLOP": flop,
}
