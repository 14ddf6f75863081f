"""Which arrows the data cannot vouch for.

With Gaussian errors, graphs with the same skeleton and the same unshielded colliders fit
equally well. An error that is not Gaussian fixes every edge that touches its variable
(Hoyer et al. 2008), and Meek's (1995) rules pass those directions on.

That theory takes the graph to be right. But LiNGAM orders Gaussian variables by chance, and a
wrong order adds edges and with them false colliders. The added edges close triangles, so a
collider counts here only if neither of its edges lies in a triangle. Meek's rules 3 and 4 rest on
colliders inside triangles, and are left out.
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
    skeleton = (adjacency | adjacency.T).astype(np.float32)
    apart = 1 - skeleton - np.eye(len(adjacency), dtype=np.float32)
    outside_triangles = adjacency & (skeleton @ skeleton == 0)
    open_edges &= ~(outside_triangles & (outside_triangles @ apart > 0))
    while True:
        fixed = (adjacency & ~open_edges).astype(np.float32)
        # Turned round, such an edge would make a new collider (rule 1) or a cycle (rule 2).
        forced = ((fixed @ apart).T > 0) | (fixed @ fixed > 0)
        if not (forced & open_edges).any():
            return open_edges
        open_edges &= ~forced
