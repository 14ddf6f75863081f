"""Directed paths, without listing them all: a dense graph has exponentially many.

Matrices are [effect, cause], and a path's effect is the product of its weights.
"""

import heapq
from graphlib import TopologicalSorter

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray


def causal_order(adjacency: BoolArray) -> list[int]:
    """Some order of a DAG's variables, causes first."""
    parents = {effect: np.flatnonzero(row).tolist() for effect, row in enumerate(adjacency)}
    return list(TopologicalSorter(parents).static_order())


def path_sums(weights: FloatArray, order: list[int]) -> FloatArray:
    """(I − B)⁻¹ = I + B + B² + …, the sum over all paths. Where there is none it is exactly 0.

    >>> path_sums(np.array([[0, 0, 0], [2, 0, 0], [1, 3, 0]]), [0, 1, 2])[2].tolist()
    [7.0, 3.0, 1.0]
    """
    sums = np.eye(len(weights))
    for effect in order:
        sums[effect] += weights[effect] @ sums
    return sums


def count_paths(adjacency: BoolArray, cause: int, outcome: int) -> int:
    counts = {cause: 1}
    for variable in causal_order(adjacency):
        parents = np.flatnonzero(adjacency[variable]).tolist()
        counts.setdefault(variable, sum(counts[parent] for parent in parents))
    return counts[outcome]


def strongest_paths(weights: FloatArray, cause: int, outcome: int, most: int) -> list[list[int]]:
    """The paths with the largest absolute effects, largest first.

    The search runs back from the outcome. Knowing the best way into each variable, it never
    extends a path in vain.
    """
    size, best = np.abs(weights), np.zeros(len(weights))
    for variable in causal_order(weights != 0):
        best[variable] = 1 if variable == cause else (size[variable] * best).max()
    paths: list[list[int]] = []
    # Rounding makes equal paths tie exactly, and the longest of a tie is finished first.
    frontier = [(0.0, 0, 1.0, [outcome])]
    while frontier and len(paths) < most:
        *_, product, tail = heapq.heappop(frontier)
        if tail[0] == cause:
            paths.append(tail)
            continue
        for parent in np.flatnonzero(size[tail[0]] * best).tolist():
            longer = product * size[tail[0], parent]
            promise = round(float(np.log(longer) + np.log(best[parent])), 9)
            heapq.heappush(frontier, (-promise, -len(tail), longer, [parent, *tail]))
    return paths
