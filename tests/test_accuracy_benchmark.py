import numpy as np
import pytest

from benchmarks.accuracy import shd
from benchmarks.accuracy_designs import MISSPECIFIED, OTHER_NOISE


def test_an_undirected_edge_costs_half_if_true_and_one_if_false():
    chain = np.eye(3, k=-1, dtype=bool)
    assert [shd(chain, chain), shd(chain.T, chain), shd(chain | chain.T, chain)] == [0, 2, 1]
    assert shd(~np.eye(3, dtype=bool), chain) == 2


@pytest.mark.parametrize("design", [*MISSPECIFIED, OTHER_NOISE[0]], ids=lambda design: design.label)
def test_a_design_is_repeatable_and_acyclic(design):
    case = design.draw(0)
    assert case.values.shape == (design.rows, design.variables)
    assert np.array_equal(case.values, design.draw(0).values)
    assert case.truth.any()
    assert not np.linalg.matrix_power(case.truth, design.variables).any()
