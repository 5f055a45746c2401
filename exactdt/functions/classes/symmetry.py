"""Renaming and negating the variables of a truth table, and the orbits that this makes."""

import math
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, TypeVar

from exactdt.budget import tick
from exactdt.functions.cubes import column, members
from exactdt.functions.function import BooleanFunction, ThresholdForm

Tables = TypeVar("Tables", bound=Any)  # one table as an integer, or a NumPy array of them


class Symmetry(IntEnum):
    """Which functions count as one. Each allows all that the one before it does."""

    NONE = 0
    RENAMING = 1
    NEGATION = 2  # of inputs
    OUTPUT = 3

    @property
    def phrase(self) -> str:
        return (
            "with no symmetry",
            "up to renaming",
            "up to renaming and negating inputs",
            "up to renaming and negating inputs and output",
        )[self]

    def order(self, n: int) -> int:
        """The number of transformations of a function of n variables."""
        return (1, math.factorial(n), math.factorial(n) << n, math.factorial(n) << n + 1)[self]


class Orbit(NamedTuple):
    """A function of n variables that stands for `size` members of its class, itself included."""

    n: int
    table: int
    size: int
    form: ThresholdForm | None = None

    def function(self) -> BooleanFunction:
        f = BooleanFunction.from_table(self.n, self.table)
        f.form = self.form
        return f


def swap(table: Tables, i: int, j: int, n: int) -> Tables:
    """The table with xᵢ and xⱼ exchanged, for i ≤ j."""
    distance = (1 << j) - (1 << i)
    differing = (table ^ table >> distance) & (column(i, n) & ~column(j, n))
    swapped: Tables = table ^ differing ^ differing << distance
    return swapped


def flip(table: Tables, i: int, n: int) -> Tables:
    """The table with xᵢ negated."""
    flipped: Tables = (table & column(i, n)) >> (1 << i) | table << (1 << i) & column(i, n)
    return flipped


def relevant(table: int, n: int) -> int:
    """The mask of the variables on which the table depends."""
    return sum([1 << i for i in range(n) if flip(table, i, n) != table])


def renamings(orbit: Orbit) -> Iterator[Orbit]:
    """Each distinct function that renaming makes of this one, starting with itself."""
    n, form = orbit.n, orbit.form
    seen, found = {orbit.table}, [orbit._replace(size=1)]
    for member in found:  # grows while it is read; swaps of neighbours generate every renaming
        yield member
        for i in range(n - 1):
            table = swap(member.table, i, i + 1, n)
            if table not in seen:
                seen.add(table)
                if member.form is not None:
                    form = ThresholdForm(_exchanged(member.form.weights, i), member.form.threshold)
                found.append(Orbit(n, table, 1, form))


def signings(orbit: Orbit) -> Iterator[Orbit]:
    """What negating inputs makes of a monotone function, up to renaming.

    Two sets of negated variables give renamings of one function only if some renaming that keeps the
    monotone function sends one set to the other.
    """
    n, support, form = orbit.n, relevant(orbit.table, orbit.n), orbit.form
    automorphisms = _automorphisms(orbit.table, n)
    seen: set[int] = set()
    for negated in range(1 << n):
        if negated & ~support or negated in seen:
            continue
        tick()
        variables, table = list(members(negated)), orbit.table
        images = {sum([1 << renaming[i] for i in variables]) for renaming in automorphisms}
        seen |= images
        for i in variables:
            table = flip(table, i, n)
        if orbit.form is not None:
            weights = tuple([-w if negated >> i & 1 else w for i, w in enumerate(orbit.form.weights)])
            form = ThresholdForm(weights, orbit.form.threshold)
        yield Orbit(n, table, math.factorial(n) // len(automorphisms) * len(images), form)


def _automorphisms(table: int, n: int) -> list[tuple[int, ...]]:
    """The renamings that keep the table."""
    renamed, renaming = table, tuple(range(n))
    found = [renaming]
    for i in _plain_changes(n):
        renamed, renaming = swap(renamed, i, i + 1, n), _exchanged(renaming, i)
        if renamed == table:
            found.append(renaming)
    return found


@cache
def _plain_changes(n: int) -> tuple[int, ...]:
    """The n! − 1 swaps of neighbours that visit each order of n things once: the last sweeps to and fro."""
    if n < 2:
        return ()
    sweeps = range(n - 2, -1, -1), range(n - 1)
    swaps = list(sweeps[0])
    for k, i in enumerate(_plain_changes(n - 1), start=1):
        swaps += [i + k % 2, *sweeps[k % 2]]
    return tuple(swaps)


_Item = TypeVar("_Item")


def _exchanged(items: Sequence[_Item], i: int) -> tuple[_Item, ...]:
    return (*items[:i], items[i + 1], items[i], *items[i + 2 :])
