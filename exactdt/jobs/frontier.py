"""What can be had for less than the optimum, beside what greedy gets."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactdt.budget import activity
from exactdt.errors import InputError
from exactdt.exact.real import exact_text
from exactdt.functions.distribution import Distribution, RowWeights
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.depth import error_range
from exactdt.greedy.rules import Rule, learner_for
from exactdt.jobs.optimum import MAX_LEAVES_SHOWN, Optimum, OptimumResult
from exactdt.jobs.result import Attempt, Status, function_inputs
from exactdt.optimal.approximation import Approximation, HeightLimited
from exactdt.optimal.choice import engine_for
from exactdt.trees.tree import Tree

DEFAULT_MAX_LEAVES = 128
_ALWAYS_SOLVED = 12  # variables, up to which the optimum is so cheap that a depth limit does not skip it


@dataclass(frozen=True)
class DepthRow:
    depth: int
    error: Fraction  # the least of any tree of at most this depth
    greedy_min: Fraction
    greedy_max: Fraction
    tree: Tree = field(repr=False)  # one that has the least error

    def to_json(self) -> dict[str, Any]:
        return {
            "depth": self.depth,
            "error": exact_text(self.error),
            "greedy": {"min": exact_text(self.greedy_min), "max": exact_text(self.greedy_max)},
            "tree": self.tree.to_json() if self.tree.leaves <= MAX_LEAVES_SHOWN else None,
        }


@dataclass(frozen=True, kw_only=True)
class FrontierResult(OptimumResult):
    command = "frontier"

    rule: str
    by_depth: tuple[DepthRow, ...]
    by_leaves: tuple[Fraction, ...]  # the least error with at most 1, 2, … leaves
    tradeoff: tuple[Optimum, ...]  # the correct trees that no other beats in both leaves and height
    rows: int | None  # of a data set, repeats counted, if they are what an error is a share of

    @property
    def status(self) -> Status:
        return Status.UNDECIDED if self.stopped else Status.OK

    def _findings(self) -> dict[str, Any]:
        frontier = {
            "rule": self.rule,
            "rows": self.rows,
            "by_depth": [row.to_json() for row in self.by_depth],
            "by_leaves": [{"leaves": k, "error": exact_text(e)} for k, e in enumerate(self.by_leaves, 1)],
            "tradeoff": [point.to_json() for point in self.tradeoff],
        }
        return {**super()._findings(), "frontier": frontier}


def find_frontier(
    f: BooleanFunction,
    rule: Rule,
    distribution: Distribution,
    *,
    max_depth: int | None = None,
    max_leaves: int = DEFAULT_MAX_LEAVES,
    engine: str = "auto",
) -> FrontierResult:
    if (max_depth is not None and max_depth < 0) or max_leaves < 1:
        raise InputError("the depth limit must be 0 or more, and the limit on leaves 1 or more")
    solver, learner = engine_for(f, engine), learner_for(f, rule, distribution)
    deepest = f.n if max_depth is None else min(max_depth, f.n)
    by_depth: list[DepthRow] = []
    by_leaves: list[Fraction] = []
    tradeoff: list[Optimum] = []
    optimum = None
    with Attempt() as attempt:
        best = Approximation(f, distribution)
        for depth in range(deepest + 1):
            with activity(f"the least error at depth {depth}"):
                errors = best.least_error(depth), *error_range(learner, depth)
                by_depth.append(DepthRow(depth, *errors, best.best_tree(depth)))
            if not any(errors):
                break
        with activity("the least error for each number of leaves"):
            by_leaves = best.errors_by_leaves(max_leaves, deepest)
        if max_depth is None or f.n <= _ALWAYS_SOLVED:
            optimum = Optimum(solver.least_leaves(), solver.least_height())
        if (lowest := next((row.depth for row in by_depth if not row.error), None)) is not None:
            with activity("the fewest leaves for each height"):
                if optimum and solver.smallest_tree().height == lowest:
                    tradeoff = [optimum]
                else:
                    tradeoff = _tradeoff(f, range(lowest, deepest + 1), optimum)
    settings = {"rule": rule.name, "max_depth": max_depth, "max_leaves": max_leaves, "engine": engine}
    return FrontierResult(
        inputs={**function_inputs(f, distribution), **settings},
        stopped=attempt.stopped,
        caveat=attempt.caveat or (None if optimum else "the optimum is not sought under a depth limit"),
        function=f,
        optimum=optimum,
        bounds=solver.bounds(),
        checked=False,
        certificate=None,
        solver=solver,
        rule=rule.name,
        by_depth=tuple(by_depth),
        by_leaves=tuple(by_leaves),
        tradeoff=tuple(tradeoff),
        rows=sum(distribution.weights) if isinstance(distribution, RowWeights) else None,
    )


def _tradeoff(f: BooleanFunction, heights: range, optimum: Optimum | None) -> list[Optimum]:
    limited = HeightLimited(f)
    points: list[Optimum] = []
    for height in heights:
        leaves = limited.least_leaves(height)
        if leaves and (not points or leaves < points[-1].leaves):
            points.append(Optimum(leaves, height))
        if optimum and leaves == optimum.leaves:
            break
    return points
