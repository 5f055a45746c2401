"""The quick search for variables that swap, against swapping them in the truth table."""

import random

import pytest

from exactdt.functions import diagram, families
from exactdt.functions.cubes import members
from exactdt.functions.function import BooleanFunction


def swaps(values, i, j):
    both = 1 << i | 1 << j
    return all(
        value == values[row ^ both] for row, value in enumerate(values) if (row & both).bit_count() == 1
    )


@pytest.mark.parametrize("seed", range(150))
def test_runs_of_neighbours_give_the_true_groups(seed, monkeypatch):
    monkeypatch.setattr(diagram, "_FEW_VARIABLES", 0)
    rng = random.Random(seed)
    n = rng.randint(2, 7)
    blocks = [rng.randrange(4) for _ in range(n)]  # the function counts the ones in each block but the last
    if seed % 2:
        blocks.sort()
    outer, labels = {}, (0, 0, 0, 1, None) if seed % 3 else (0, 1)
    counts = [tuple(sum(blocks[i] == b for i in members(row)) for b in range(3)) for row in range(2**n)]
    values = [outer.setdefault(count, rng.choice(labels)) for count in counts]
    on, off = (sum(1 << row for row, value in enumerate(values) if value == label) for label in (1, 0))
    f = BooleanFunction.from_table(n, on, off)
    splitters = list(members(f.space.splitters(f.root)))
    expected = {sum(1 << j for j in splitters if i == j or swaps(values, i, j)) for i in splitters}
    assert set(f.space.groups(f.root)) == expected


def test_one_block_of_neighbours_costs_few_new_nodes():
    f = families.majority(101)
    nodes = len(f.space.low)
    assert f.space.groups(f.root) == (2**101 - 1,)
    assert len(f.space.low) == nodes
