"""Lower bounds: every listed bound follows from the bounds on the subfunction's cofactors.

A smallest or lowest tree for a non-constant g starts with a splitter, since any other test can be dropped,
and below it stand trees for the two cofactors. Variables whose swap keeps g are equally good roots. The
argument is not circular, in whatever order the rows come: a cofactor has fewer splitters than g.
"""

from typing import NamedTuple

from .diagrams import MIXED
from .functions import DataSet, Function, members
from .reading import Malformed, Rejected, array, integer, shown


class Row(NamedTuple):
    """A subfunction, and the leaves and height that it is said to need."""

    g: int
    leaves: int
    height: int
    splitters: int
    groups: tuple[int, ...]  # masks of splitters that swap with each other; any other splitter is alone

    def leaders(self) -> tuple[int, ...]:
        """The least variable of each group."""
        return members(self.splitters - sum([group & group - 1 for group in self.groups]))


class Bounds:
    """A table of subfunctions whose symmetries and lower bounds have all been confirmed."""

    def __init__(self, f: Function, table: object) -> None:
        self.function = f
        self.rows: list[Row] = []
        self.row_of: dict[int, int] = {}
        self._bounds: dict[int, tuple[int, int]] = {}
        for k, item in enumerate(array(table, "subfunctions") or [None]):
            f.tick()
            self.rows.append(self._read(k, item))
        for k, row in enumerate(self.rows):
            f.tick()
            self._confirm(k, row)

    def base(self, g: int) -> tuple[int, int]:
        """The leaves and height that need no proof: a tree tests each essential variable somewhere."""
        if self.function.labels(g) != MIXED:
            return 1, 0
        tests = self.function.essential(g).bit_count() or 1
        return tests + 1, tests.bit_length()

    def bound(self, g: int) -> tuple[int, int]:
        """The greater of the base and the listed bounds."""
        return self._bounds.get(g) or self._bounds.setdefault(g, self.base(g))

    def _read(self, k: int, item: object) -> Row:
        f, place = self.function, f"subfunctions[{k}]"
        parent, variable, value, leaves, height, swaps = array(item, place, 6)
        if k:
            above = self.rows[integer(parent, place, "an earlier row", k)]
            sides = f.cofactors(above.g, self._splitter(variable, above.splitters, place))
            g, groups = sides[integer(value, place, "a bit", 2)], above.groups  # cofactors inherit symmetries
        elif parent is variable is value is None:
            g, groups = f.root, ()
        else:
            raise Malformed(f"{place}: the first row must start with null, null, null")
        if self.row_of.setdefault(g, k) != k:
            raise Rejected(f"{place}: this is the same subfunction as row {self.row_of[g]}")
        splitters, named = f.splitters(g), 0
        groups = groups and tuple(part for group in groups if (part := group & splitters).bit_count() > 1)
        for swap in array(swaps, place, 0 if isinstance(f, DataSet) else None):
            f.tick()
            i, j = (self._splitter(each, splitters, place) for each in array(swap, place, 2))
            pair = 1 << i | 1 << j
            joined = pair | sum(group for group in groups if group & pair)
            groups, named = (*(group for group in groups if not group & pair), joined), named | pair
        for group in groups if named else ():  # a group's other members already swap with a named one
            if isinstance(f, DataSet) or not f.swappable(g, members(group & named)):
                raise Rejected(f"{place}: no symmetry among the variables {members(group & named)}")
        row = Row(g, integer(leaves, place), integer(height, place), splitters, groups)
        base_leaves, base_height = self.base(g)
        self._bounds[g] = max(row.leaves, base_leaves), max(row.height, base_height)
        return row

    def _splitter(self, value: object, splitters: int, place: str) -> int:
        variable = integer(value, place, "a variable", len(self.function.variables))
        if not splitters >> variable & 1:
            raise Rejected(f"{place}: {shown(self.function.variables[variable])} is not a splitter there")
        return variable

    def _confirm(self, k: int, row: Row) -> None:
        f, (base_leaves, base_height) = self.function, self.base(row.g)
        if row.leaves <= base_leaves and row.height <= base_height:
            return
        if f.labels(row.g) != MIXED:
            raise Rejected(f"subfunctions[{k}]: the subfunction is constant, so one leaf is enough")
        for variable in row.leaders():
            (leaves0, height0), (leaves1, height1) = map(self.bound, f.cofactors(row.g, variable))
            leaves, height = max(base_leaves, leaves0 + leaves1), max(base_height, height0 + 1, height1 + 1)
            if row.leaves > leaves or row.height > height:
                raise Rejected(
                    f"subfunctions[{k}]: under a root {shown(f.variables[variable])}, the table proves only "
                    f"{leaves} leaves and height {height}, not {row.leaves} and {row.height}"
                )
