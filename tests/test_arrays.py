"""The quicker forms of `np.unique` give what it gives."""

import numpy as np
import pytest

from gistmark.arrays import distinct, grouped


@pytest.mark.parametrize("size", [0, 1, 2, 50, 5000])
def test_groups_of_equal_numbers(size):
    numbers = np.random.default_rng(size).integers(-20, 200, size)
    expected = np.unique(numbers, return_index=True, return_inverse=True)
    assert [part.tolist() for part in grouped(numbers)] == [part.tolist() for part in expected]
    assert distinct(numbers).tolist() == expected[0].tolist()
