"""Which arrows could be turned round without changing the distribution of the data.

With Gaussian errors, graphs with the same skeleton and the same unshielded colliders fit
equally well. An error that is not Gaussian fixes every edge that touches its variable
(Hoyer et al. 2008), and Meek's (1995) rules pass those directions on.
"""

import numpy as np

from lingam_core.stats.arrays import BoolArray


def undecided_edges(adjacency: BoolArray, gaussian: BoolArray, settled: BoolArray) -> BoolArray:
    """The edges of a DAG whose direction is open. Matrices are [effect, cause].

    Parameters
    ----------
    gaussian : which variables have near-Gaussian errors.
    settled : edges whose direction is known from outside the data.

    >>> chain = np.eye(3, k=-1, dtype=bool)
    >>> int(undecided_edges(chain, np.ones(3, bool), np.zeros((3, 3), bool)).sum())
    2
    """
    open_edges = adjacency & gaussian & gaussian[:, None] & ~settled
    if not open_edges.any():
        return open_edges
    skeleton = adjacency | adjacency.T
    apart = (~skeleton & ~np.eye(len(adjacency), dtype=bool)).astype(np.float32)
    open_edges &= adjacency @ apart == 0  # no other parent is apart from this one
    while True:
        fixed = (adjacency & ~open_edges).astype(np.float32)
        forced = ((fixed @ apart).T > 0) | (fixed @ fixed > 0)  # rules 1 and 2
        if not (forced & open_edges).any():
            forced = _forced_by_neighbours(open_edges, fixed > 0, apart > 0)
            if not forced.any():
                return open_edges
        open_edges &= ~forced


def _forced_by_neighbours(open_edges: BoolArray, fixed: BoolArray, apart: BoolArray) -> BoolArray:
    """Meek's rules 3 and 4."""
    loose = open_edges | open_edges.T
    forced = np.zeros_like(open_edges)
    for effect, cause in np.argwhere(open_edges):
        between = loose[cause] & fixed[effect]
        parents = fixed[effect] & ~apart[cause]
        forced[effect, cause] = (
            apart[between][:, between].any()
            or fixed[parents][:, loose[cause] & apart[effect]].any()
        )
    return forced
