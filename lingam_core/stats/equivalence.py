"""Which arrows the data cannot vouch for.

With Gaussian errors, graphs with the same skeleton and the same unshielded colliders fit
equally well. An error that is not Gaussian fixes every edge that touches its variable
(Hoyer et al. 2008), and Meek's (1995) rules pass those directions on.

That theory takes the graph to be right. But LiNGAM orders Gaussian variables by chance, and a
wrong order adds edges and with them false colliders, whose arrows are as often reversed as right.
The added edges close triangles, so a collider, or the lack of one, counts here only in a group of
Gaussian variables with no triangle. Meek's rules 3 and 4 need triangles, and are left out.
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
    doubted = _joined_to(open_edges & (skeleton @ skeleton > 0), open_edges)
    open_edges &= doubted[:, None] | (adjacency @ apart == 0)  # no other parent is apart from it
    while True:
        fixed = (adjacency & ~open_edges).astype(np.float32)
        # Turned round, such an edge would make a new collider (rule 1) or a cycle (rule 2).
        forced = ((fixed @ apart).T > 0) & ~doubted | (fixed @ fixed > 0)
        if not (forced & open_edges).any():
            return open_edges
        open_edges &= ~forced


def _joined_to(seeds: BoolArray, edges: BoolArray) -> BoolArray:
    """The variables that a chain of edges, in either direction, joins to a seed edge."""
    reached, links = seeds.any(axis=1), edges | edges.T
    while (new := links[reached].any(axis=0) & ~reached).any():
        reached |= new
    return np.asarray(reached)
