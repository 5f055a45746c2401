"""A partial function as a reduced ordered decision diagram with three terminals.

Nodes are hash-consed, so two subfunctions are equal exactly when their ids are. A set of variables is a
bit mask. Recursions go one frame deeper for each variable, in plain Python calls that take no C stack.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from .reading import Tick

ZERO, ONE, UNSPECIFIED = 0, 1, 2
MIXED = 3  # the `labels` of a subfunction that is not constant


class Diagram:
    """A function, `root`, and as many of its subfunctions as have been asked for."""

    def __init__(self, variables: tuple[str, ...], order: Sequence[int], tick: Tick) -> None:
        self.variables, self.tick, self.root = variables, tick, UNSPECIFIED
        self.rank = {variable: k for k, variable in enumerate([*order, -1])}  # terminals test variable -1
        self.nodes = [(-1, terminal, terminal) for terminal in (ZERO, ONE, UNSPECIFIED)]
        self.support = [0, 0, 0]  # the variables that the on-set or the off-set depends on
        self.reach = [1, 2, 4]  # the terminals below each node, as a mask
        self._ids: dict[tuple[int, int, int], int] = {}
        self._cofactors: list[dict[int, tuple[int, int]]] = [{} for _ in variables]
        self._facts: dict[int, tuple[int, int, int]] = {}
        self._conflicts: dict[tuple[int, int], bool] = {}

    def node(self, variable: int, low: int, high: int) -> int:
        """The function `high if variable else low`. Both must lie below the variable in the order."""
        if low == high:
            return low
        key = (variable, low, high)
        g = self._ids.get(key)
        if g is None:
            g = self._ids[key] = len(self.nodes)
            self.nodes.append(key)
            self.support.append(self.support[low] | self.support[high] | 1 << variable)
            self.reach.append(self.reach[low] | self.reach[high])
            if not g & 1023:
                self.tick()
        return g

    def cofactors(self, g: int, variable: int) -> tuple[int, int]:
        result = self._cofactors[variable].get(g)
        if result is None:
            top, low, high = self.nodes[g]
            if top == variable:
                return low, high
            if not self.support[g] >> variable & 1:
                return g, g
            low0, low1 = self.cofactors(low, variable)
            high0, high1 = self.cofactors(high, variable)
            result = self._cofactors[variable][g] = self.node(top, low0, high0), self.node(top, low1, high1)
        return result

    def labels(self, g: int) -> int:
        """Bit 0 is set if g has an off-row, and bit 1 if it has an on-row."""
        return self.reach[g] & 3

    def splitters(self, g: int) -> int:
        _, zeros, ones = self._survey(g)
        return self.support[g] & ~(zeros | ones)

    def essential(self, g: int) -> int:
        return self._survey(g)[0]

    def _survey(self, g: int) -> tuple[int, int, int]:
        """The essential variables, those that are 0 on every specified row, and those that are 1."""
        if self.reach[g] < 4:
            return self.support[g], 0, 0
        if g == UNSPECIFIED:
            return 0, -1, -1
        if g not in self._facts:
            top, low, high = self.nodes[g]
            (essential0, zeros0, ones0), (essential1, zeros1, ones1) = self._survey(low), self._survey(high)
            self._facts[g] = (
                essential0 | essential1 | self._conflict(low, high) << top,
                zeros0 & zeros1 | (high == UNSPECIFIED) << top,
                ones0 & ones1 | (low == UNSPECIFIED) << top,
            )
        return self._facts[g]

    def _conflict(self, g: int, h: int) -> bool:
        """Whether some input is an on-row of one function and an off-row of the other."""
        if g == h or UNSPECIFIED in (g, h):
            return False
        if self.reach[g] | self.reach[h] < 4:
            return True
        if (g, h) not in self._conflicts:
            _, (g0, g1), (h0, h1) = self._align(g, h)
            self._conflicts[g, h] = self._conflict(g0, h0) or self._conflict(g1, h1)
        return self._conflicts[g, h]

    def _align(self, g: int, h: int) -> tuple[int, tuple[int, int], tuple[int, int]]:
        self.tick()
        top = min(self.nodes[g][0], self.nodes[h][0], key=self.rank.__getitem__)
        return top, self.cofactors(g, top), self.cofactors(h, top)

    def weigh(self, biases: Sequence[Fraction] | None) -> None:
        """Set the product distribution by which rows are weighed."""
        self._biases, self._clashes = biases or (), {(ZERO, ONE): Fraction(1), (ONE, ZERO): Fraction(1)}

    def _clash(self, g: int, h: int) -> Fraction:
        """The probability of an input at which the two functions conflict."""
        if g == h or UNSPECIFIED in (g, h):
            return Fraction(0)
        if (g, h) not in self._clashes:
            top, (g0, g1), (h0, h1) = self._align(g, h)
            p = self._biases[top]
            self._clashes[g, h] = (1 - p) * self._clash(g0, h0) + p * self._clash(g1, h1)
        return self._clashes[g, h]

    def masses(self, g: int, variable: int) -> list[tuple[Fraction, Fraction]]:
        """The weight of the off-rows and of the on-rows of g, on each side of a test."""
        (low, high), p = self.cofactors(g, variable), self._biases[variable]
        return [(q * self._clash(h, ONE), q * self._clash(h, ZERO)) for h, q in ((low, 1 - p), (high, p))]

    def sensitive_mass(self, g: int, variable: int) -> Fraction:
        """The weight of the rows of a total g whose label changes with the variable."""
        return self._clash(*self.cofactors(g, variable))

    def swappable(self, g: int, variables: Sequence[int]) -> bool:
        """Whether every permutation of these variables keeps g.

        Swaps of neighbours generate them all. A swap keeps g iff it keeps both cofactors on a third
        variable, so each variable is fixed once it is done with: that keeps the work near the top.
        """
        cut = {g}
        for i, j in pairwise(sorted(variables, key=self.rank.__getitem__)):
            self.tick()
            pairs = [self.cofactors(h, i) for h in cut]
            if any(self.cofactors(low, j)[1] != self.cofactors(high, j)[0] for low, high in pairs):
                return False
            cut = {h for pair in pairs for h in pair}
        return True
