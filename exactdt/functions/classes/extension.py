"""The orbits on n variables, from the members on n − 1.

A table is a high cofactor followed by a low one, and an orbit is listed by its least table. A transformation
first picks a *view*, the variable and side that become the high cofactor, and then acts alike on both
cofactors. So a table is least if no view has a high cofactor that can be made smaller, and none that ties
has a low one that can. That takes at most 2n look-ups, in place of a walk over the whole group.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exactdt.budget import tick
from exactdt.functions.classes.function_class import Shard
from exactdt.functions.classes.symmetry import Orbit, Symmetry, flip, swap
from exactdt.functions.cubes import every_row

Array: TypeAlias = NDArray[Any]


class Extension:
    """Pairs of cofactors on n − 1 ≤ 5 variables. There are at most 2^16 of them, each known by its rank."""

    def __init__(self, n: int, symmetry: Symmetry, *, monotone: bool) -> None:
        self.n, self.symmetry, self.monotone = n, symmetry, monotone
        self.cofactors = (
            _monotone_tables(n - 1) if monotone else np.arange(1 << (1 << n - 1), dtype=np.uint64)
        )
        self.images = self._images()  # [transformation, cofactor]
        self.least = self.images[0].copy()
        self.to_least = np.zeros(len(self.cofactors), np.intp)
        for transformation, image in enumerate(self.images):
            self.to_least[image < self.least] = transformation
            np.minimum(self.least, image, out=self.least)

    def _rank(self, tables: Array) -> Array:
        return (np.searchsorted(self.cofactors, tables) if self.monotone else tables).astype(np.uint16)

    def _images(self) -> Array:
        """Each step lists the cosets of the group so far in the next larger one."""
        m, tables = self.n - 1, self.cofactors
        steps = [[swap(tables, i, j, m) for i in range(j)] for j in range(1, m)]
        if self.symmetry >= Symmetry.NEGATION:
            steps += [[flip(tables, i, m)] for i in range(m)]
        if self.symmetry >= Symmetry.OUTPUT:
            steps += [[tables ^ every_row(m)]]
        images = np.empty((self.symmetry.order(m), len(tables)), np.uint16)
        images[0], known = self._rank(tables), 1
        for step in steps:
            for k, moved in enumerate(map(self._rank, step), start=1):
                tick()
                for row in range(known):
                    moved.take(images[row], out=images[k * known + row])
            known *= len(step) + 1
        return images

    def orbits(self, shard: Shard) -> Iterator[Orbit]:
        for high in np.unique(self.least)[shard[0] :: shard[1]].tolist():
            tables, automorphisms = self._least_tables(high)
            for table, size in zip(
                tables.tolist(), (self.symmetry.order(self.n) // automorphisms).tolist(), strict=True
            ):
                yield Orbit(self.n, table, size)

    def _least_tables(self, high: int) -> tuple[Array, Array]:
        """The least tables that have this high cofactor, and the number of automorphisms of each."""
        n, half, cofactors = self.n, 1 << self.n - 1, self.cofactors
        stabiliser = self.images[self.images[:, high] == high]
        least_beside = stabiliser.min(axis=0)  # for each low cofactor, while `high` stays as it is
        lows = np.flatnonzero(least_beside == self.images[0])
        if self.monotone:
            lows = lows[cofactors[lows] & ~cofactors[high] == 0]
        tables = cofactors[high] << half | cofactors[lows]
        ties = np.zeros(len(lows), np.int64)
        for i in reversed(range(n)):
            for negated in range(1 + (self.symmetry >= Symmetry.NEGATION)):
                view = swap(flip(tables, i, n) if negated else tables, i, n - 1, n)
                upper, lower = self._rank(view >> half), self._rank(view & every_row(n - 1))
                kept = self.least[upper] >= high
                tied = np.flatnonzero(self.least[upper] == high)
                rivals = least_beside[self.images[self.to_least[upper[tied]], lower[tied]]]
                kept[tied] = rivals >= lows[tied]
                ties[tied] += rivals == lows[tied]
                tables, lows, ties = tables[kept], lows[kept], ties[kept]
        return tables, ties * (stabiliser[:, lows] == lows).sum(axis=0)


def _monotone_tables(n: int) -> Array:
    """In increasing order. A function is monotone if its cofactors are, and the low one implies the high."""
    if n == 0:
        return np.arange(2, dtype=np.uint64)
    cofactors = _monotone_tables(n - 1)
    high, low = np.nonzero(cofactors[None, :] & ~cofactors[:, None] == 0)
    tables: Array = cofactors[high] << (1 << n - 1) | cofactors[low]
    return tables


_extension = lru_cache(maxsize=8)(Extension)  # the shards of one job share the tables


def least_tables(n: int, symmetry: Symmetry, shard: Shard, *, monotone: bool) -> Iterator[Orbit]:
    """The orbits of all functions on n ≤ 5 variables, or of the monotone ones on n ≤ 6 under renaming."""
    if n > 0:
        return _extension(n, symmetry, monotone=monotone).orbits(shard)
    constants = [Orbit(0, 0, 2)] if symmetry is Symmetry.OUTPUT else [Orbit(0, 0, 1), Orbit(0, 1, 1)]
    return iter(constants[shard[0] :: shard[1]])
