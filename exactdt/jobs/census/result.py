"""The result of a census."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any

from exactdt.functions.classes import Symmetry
from exactdt.jobs.result import Result


@dataclass(frozen=True)
class Cell:
    """How many functions have this optimum, and this range of greedy over the tie-breaks."""

    optimum: int
    min: int
    max: int
    functions: int


@dataclass(frozen=True)
class WorstCase:
    """A function with the greatest ratio of greedy to the optimum and, among those, the least optimum."""

    ties: str  # "best" or "worst": the tie-break that is compared
    greedy: int
    optimum: int
    functions: int  # with these two values
    function: str
    table: int
    args: tuple[str, ...]  # give `certify` this very case
    checked: bool

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.greedy, self.optimum)

    def to_json(self) -> dict[str, Any]:
        return {**asdict(self), "table": hex(self.table), "args": list(self.args), "ratio": str(self.ratio)}


@dataclass(frozen=True)
class Losses:
    """Greedy against the optimum in one measure: leaves, or height."""

    always_worse: int
    sometimes_worse: int  # includes `always_worse`
    distribution: tuple[Cell, ...] = field(repr=False)
    worst_cases: tuple[WorstCase, ...] = field(repr=False)

    def to_json(self) -> dict[str, Any]:
        return {"always_worse": self.always_worse, "sometimes_worse": self.sometimes_worse}


@dataclass(frozen=True, kw_only=True)
class CensusResult(Result):
    """If the run was `stopped`, every figure is about the `functions` counted by then."""

    command = "census"

    function_class: str
    vars: int
    rule: str
    functions: int
    class_functions: int  # in the whole class
    leaves: Losses
    height: Losses
    orbits: int = field(repr=False)  # the functions that were computed, each standing for its orbit
    symmetry: Symmetry = field(repr=False)
    caveat: str | None = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)

    @property
    def optimal_heights(self) -> dict[int, int]:
        counts: Counter[int] = Counter()
        for cell in self.height.distribution:
            counts[cell.optimum] += cell.functions
        return dict(counts)

    def _findings(self) -> dict[str, Any]:
        both = {"leaves": self.leaves, "height": self.height}.items()
        return {
            "functions": self.functions,
            "class_functions": self.class_functions,
            "leaves": self.leaves.to_json(),
            "height": self.height.to_json(),
            "optimal_heights": {str(height): count for height, count in self.optimal_heights.items()},
            "distribution": {name: [asdict(cell) for cell in found.distribution] for name, found in both},
            "worst_cases": {name: [case.to_json() for case in found.worst_cases] for name, found in both},
            "orbits": self.orbits,
            "symmetry": self.symmetry.name.lower(),
            "caveat": self.caveat,
        }
