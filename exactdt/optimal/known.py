"""What the engines that work on subfunctions know so far: a tree and a lower bound for each."""

import math
import operator
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from exactdt.budget import activity, tick
from exactdt.functions.cubes import WHOLE, Cube
from exactdt.functions.space import Space
from exactdt.optimal.collector import collector_paused
from exactdt.optimal.engine import Bounds, Engine, Interval, base_height, base_leaves, trivial_bounds
from exactdt.trees.tree import Tree, unfold


class OutOfSteps(Exception):
    """A trial has taken all the steps that it was allowed."""


class Knowledge:
    """Both bounds on one cost, leaves or height, of every subfunction met."""

    def __init__(
        self, space: Space, name: str, join: Callable[[int, int], int], base: Callable[[Space, int], int]
    ) -> None:
        self.space = space
        self.name = name
        self.join = join  # the cost of a tree, from the costs of its two subtrees
        self._base = base
        self.proved: dict[int, int] = {}
        self.best: dict[int, int] = {}
        self._root: dict[int, int] = {}
        self.steps_left = math.inf  # counted rather than timed, so that a trial ends alike on every machine

    def _spend(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0:
            raise OutOfSteps

    def lower(self, g: int) -> int:
        found = self.proved.get(g)
        if found is None:
            found = self.proved[g] = self._base(self.space, g)
        return found

    def upper(self, g: int) -> int:
        """The cost of the best tree known, which at first is any tree."""
        found = self.best.get(g)
        if found is None:
            if self.space.label(g) is None:
                tick()
                self._spend()
                i = self._root[g] = self.space.quick_split(g)
                g0, g1 = self.space.cofactors(g, i)
                found = self.join(self.upper(g0), self.upper(g1))
            else:
                found = self.lower(g)
            self.best[g] = found
        return found

    def offer(self, g: int, i: int, g0: int, g1: int) -> None:
        """Keep the tree that tests xᵢ above the best trees known, if it is better."""
        self._spend()
        cost = self.join(self.upper(g0), self.upper(g1))
        if cost < self.upper(g):
            self._root[g] = i
            self.best[g] = cost

    def step(self, g: int) -> int | tuple[int, int, int]:
        """The root of the best tree known."""
        label = self.space.label(g)
        return (self._root[g], *self.space.cofactors(g, self._root[g])) if label is None else label


class SymbolicEngine(Engine):
    """An engine that closes the gap between the two bounds of a subfunction."""

    @cached_property
    def leaves(self) -> Knowledge:
        return Knowledge(self.function.space, "fewest leaves", operator.add, base_leaves)

    @cached_property
    def height(self) -> Knowledge:
        return Knowledge(self.function.space, "least height", lambda a, b: 1 + max(a, b), base_height)

    @abstractmethod
    def _close_gap(self, known: Knowledge, g: int) -> None:
        """Work until `known.lower(g) == known.upper(g)`."""

    def _solved(self, known: Knowledge, cube: Cube) -> int:
        g = known.space.restrict(self.function.root, cube)
        if known.lower(g) < known.upper(g):

            def progress() -> str:
                bounds = f"from {known.proved[g]} to {known.best[g]}"
                return f"{known.name}: {bounds}, after {len(known.best):,} subfunctions"

            with collector_paused(), activity(progress):
                self._close_gap(known, g)
        return g

    @contextmanager
    def trial(self, steps: float) -> Iterator[None]:
        """Raise `OutOfSteps` within the block, after so many steps on either measure."""
        self.leaves.steps_left = self.height.steps_left = steps
        try:
            yield
        finally:
            self.leaves.steps_left = self.height.steps_left = math.inf

    def least_leaves(self, cube: Cube = WHOLE) -> int:
        return self.leaves.upper(self._solved(self.leaves, cube))

    def least_height(self, cube: Cube = WHOLE) -> int:
        return self.height.upper(self._solved(self.height, cube))

    def smallest_tree(self, cube: Cube = WHOLE) -> Tree:
        return unfold(self.function.variables, self._solved(self.leaves, cube), self.leaves.step)

    def lowest_tree(self, cube: Cube = WHOLE) -> Tree:
        return unfold(self.function.variables, self._solved(self.height, cube), self.height.step)

    def proved_leaves(self, g: int, cube: Cube) -> int:
        return self.leaves.lower(g)

    def proved_height(self, g: int, cube: Cube) -> int:
        return self.height.lower(g)

    def bounds(self) -> Bounds:
        trivial = trivial_bounds(self.function)

        def interval(name: str, widest: Interval) -> Interval:
            known: Knowledge | None = self.__dict__.get(name)  # none if the work never began
            if known is None:
                return widest
            g = self.function.root
            return Interval(known.proved.get(g, widest.lower), known.best.get(g, widest.upper))

        return Bounds(interval("leaves", trivial.leaves), interval("height", trivial.height)).tightened()
