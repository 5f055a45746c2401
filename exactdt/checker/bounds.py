"""Lower bounds: every listed bound follows from the bounds on the subfunction's cofactors.

A smallest or lowest tree for a non-constant g starts with a splitter, since any other test can be dropped,
and below it stand trees for the two cofactors. Variables whose swap keeps g are equally good roots. The
argument is not circular, in whatever order the rows come: a cofactor has fewer splitters than g.
"""

from functools import lru_cache

from .datasets import DataSet
from .functions import MIXED, Function
from .reading import Malformed, Rejected, array, integer, shown


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    """The variables in a mask, ascending."""
    return tuple(i for i, bit in enumerate(reversed(bin(mask))) if bit == "1")


class Bounds:
    """A table of subfunctions whose symmetries and lower bounds have all been confirmed."""

    def __init__(self, f: Function, table: object) -> None:
        self.function = f
        self.subfunctions: list[int] = []
        self.row_of: dict[int, int] = {}
        self.listed: list[tuple[int, int]] = []
        self.groups: list[tuple[int, ...]] = []  # the groups of two or more variables, as masks
        self._splitters: list[int] = []
        self._bounds: dict[int, tuple[int, int]] = {}
        for row, item in enumerate(array(table, "subfunctions")):
            f.tick()
            self._read(row, item)
        if not self.subfunctions:
            raise Malformed("subfunctions: row 0, the function itself, is missing")
        for row in range(len(self.subfunctions)):
            f.tick()
            self._confirm(row)

    def base(self, g: int) -> tuple[int, int]:
        """The leaves and height that need no proof: a tree tests each essential variable somewhere."""
        if self.function.labels(g) != MIXED:
            return 1, 0
        tests = self.function.essential(g).bit_count() or 1
        return tests + 1, tests.bit_length()

    def bound(self, g: int) -> tuple[int, int]:
        """The greater of the base and the listed bounds."""
        return self._bounds.get(g) or self._bounds.setdefault(g, self.base(g))

    def leaders(self, row: int) -> tuple[int, ...]:
        """The least variable of each group of a row's splitters."""
        mask = self._splitters[row]
        for group in self.groups[row]:
            mask ^= group & group - 1
        return members(mask)

    def _read(self, row: int, item: object) -> None:
        f, place = self.function, f"subfunctions[{row}]"
        parent, variable, value, leaves, height, swaps = array(item, place, 6)
        if row:
            parent = integer(parent, place, "an earlier row", row)
            variable = self._splitter(parent, variable, place)
            g = f.cofactors(self.subfunctions[parent], variable)[integer(value, place, "a bit", 2)]
            groups = self.groups[parent]  # a swap that keeps a function keeps its cofactors on the others
        elif parent is variable is value is None:
            g, groups = f.root, ()
        else:
            raise Malformed(f"{place}: the first row must start with null, null, null")
        if self.row_of.setdefault(g, row) != row:
            raise Rejected(f"{place}: this is the same subfunction as row {self.row_of[g]}")
        splitters = f.splitters(g)
        self.subfunctions.append(g)
        self._splitters.append(splitters)
        if groups:
            groups = tuple(group & splitters for group in groups if (group & splitters).bit_count() > 1)
        self.groups.append(self._merge(row, groups, array(swaps, place), place) if swaps != [] else groups)
        leaves, height = integer(leaves, place), integer(height, place)
        self.listed.append((leaves, height))
        base_leaves, base_height = self.base(g)
        self._bounds[g] = max(leaves, base_leaves), max(height, base_height)

    def _splitter(self, row: int, value: object, place: str) -> int:
        variable = integer(value, place, "a variable", len(self.function.variables))
        if not self._splitters[row] >> variable & 1:
            raise Rejected(f"{place}: {shown(self.function.variables[variable])} does not split row {row}")
        return variable

    def _merge(self, row: int, groups: tuple[int, ...], swaps: list[object], place: str) -> tuple[int, ...]:
        f, named = self.function, 0
        if isinstance(f, DataSet):
            raise Malformed(f"{place}: a function of kind rows has no swaps")
        for swap in swaps:
            f.tick()
            i, j = (self._splitter(row, item, place) for item in array(swap, place, 2))
            if i == j:
                raise Malformed(f"{place}: a swap needs two different variables")
            pair = 1 << i | 1 << j
            named |= pair
            joined = pair | sum(group for group in groups if group & pair)
            groups = (*(group for group in groups if not group & pair), joined)
        for group in groups:  # its other members are already known to swap with one of these
            if not f.swappable(self.subfunctions[row], members(group & named)):
                listing = ", ".join(shown(f.variables[i]) for i in members(group & named))
                raise Rejected(f"{place}: the subfunction is not symmetric in {listing}")
        return groups

    def _confirm(self, row: int) -> None:
        f, g, (leaves, height) = self.function, self.subfunctions[row], self.listed[row]
        base_leaves, base_height = self.base(g)
        if leaves <= base_leaves and height <= base_height:
            return
        if f.labels(g) != MIXED:
            raise Rejected(f"subfunctions[{row}]: the subfunction is constant, so one leaf is enough")
        for variable in self.leaders(row):
            low, high = f.cofactors(g, variable)
            (leaves0, height0), (leaves1, height1) = self.bound(low), self.bound(high)
            if leaves > base_leaves and leaves > leaves0 + leaves1:
                gap = f"{leaves0 + leaves1} leaves, not {leaves}"
            elif height > base_height and height > 1 + max(height0, height1):
                gap = f"height {1 + max(height0, height1)}, not {height}"
            else:
                continue
            name = shown(f.variables[variable])
            raise Rejected(f"subfunctions[{row}]: with {name} at the root, the table proves only {gap}")
