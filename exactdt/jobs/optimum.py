"""The fewest leaves and the least height of a tree for a function."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from exactdt.errors import Stop, Undecided
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.certificate import Certificate, build_certificate, confirm
from exactdt.jobs.result import Attempt, Result, Status, function_inputs
from exactdt.optimal.choice import engine_for
from exactdt.optimal.engine import Bounds, Engine
from exactdt.trees.tree import Tree, nodes_for

MAX_LEAVES_SHOWN = 5_000  # past this, the trees are built only when asked for by name


@dataclass(frozen=True)
class Optimum:
    """Two separate optima, which may need two trees."""

    leaves: int
    height: int

    @property
    def nodes(self) -> int:
        return nodes_for(self.leaves)

    def to_json(self) -> dict[str, int]:
        return {"leaves": self.leaves, "nodes": self.nodes, "height": self.height}


@dataclass(frozen=True, kw_only=True)
class SolvedResult(Result):
    """A result that rests on an engine. What needs an optimum that was not proved raises `Undecided`."""

    function: BooleanFunction
    optimum: Optimum | None
    bounds: Bounds = field(repr=False)
    checked: bool
    certificate: Certificate | None = field(repr=False, compare=False)
    caveat: str | None = field(repr=False)  # why something is undecided, or not checked
    solver: Engine = field(repr=False, compare=False)

    @property
    def variables(self) -> tuple[str, ...]:
        return self.function.variables

    @property
    def engine(self) -> str:
        return self.solver.name

    def __getstate__(self) -> dict[str, Any]:
        """An engine's tables stay behind. A copy that is asked for a tree works them out again."""
        return {**vars(self), "solver": engine_for(self.function, self.engine)}

    def _proved(self) -> Optimum:
        if self.optimum is None:
            raise Undecided(self.stopped or Stop.TIME, f"the optimum is not known: {self.caveat}")
        return self.optimum

    @cached_property
    def smallest_tree(self) -> Tree:
        self._proved()
        return self.solver.smallest_tree()

    @cached_property
    def lowest_tree(self) -> Tree:
        """A tree of least height: the smallest tree, if that is one."""
        least = self._proved().height
        return self.smallest_tree if self.smallest_tree.height == least else self.solver.lowest_tree()

    def _findings(self) -> dict[str, Any]:
        return {
            "optimum": self.optimum and self.optimum.to_json(),
            "bounds": asdict(self.bounds),
            "variables": list(self.variables),
            "engine": self.engine,
            "checked": self.checked,
            "caveat": self.caveat,
        }


@dataclass(frozen=True, kw_only=True)
class OptimumResult(SolvedResult):
    command = "optimum"

    @property
    def leaves(self) -> int:
        return self._proved().leaves

    @property
    def nodes(self) -> int:
        return self._proved().nodes

    @property
    def height(self) -> int:
        return self._proved().height

    @property
    def status(self) -> Status:
        return Status.OK if self.optimum else Status.UNDECIDED

    def _findings(self) -> dict[str, Any]:
        shown = self.optimum is not None and self.leaves <= MAX_LEAVES_SHOWN
        return {
            **super()._findings(),
            "smallest_tree": self.smallest_tree.to_json() if shown else None,
            "lowest_tree": self.lowest_tree.to_json() if shown else None,
        }


def find_optimum(f: BooleanFunction, *, engine: str = "auto", certify: bool = False) -> OptimumResult:
    solver = engine_for(f, engine)
    optimum, certificate, checked = None, None, False
    with Attempt() as attempt:
        optimum = Optimum(solver.least_leaves(), solver.least_height())
        if certify:
            certificate = build_certificate(solver)
            confirm(certificate)
            checked = True
    return OptimumResult(
        inputs={**function_inputs(f), "engine": engine},
        stopped=attempt.stopped,
        caveat=attempt.caveat,
        function=f,
        optimum=optimum,
        bounds=solver.bounds(),
        checked=checked,
        certificate=certificate,
        solver=solver,
    )
