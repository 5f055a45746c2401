"""One greedy tree, with its exact error."""

import random
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any

from exactdt.budget import activity
from exactdt.errors import InputError
from exactdt.exact.real import exact_text
from exactdt.functions.distribution import Distribution
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.explanation import NodeFigures, distinct_splits, figures_at
from exactdt.greedy.rules import Rule, learner_for
from exactdt.greedy.topdown import grow_tree
from exactdt.jobs.result import Result, function_inputs
from exactdt.trees.agreement import tree_error
from exactdt.trees.tree import Split, Tree

MAX_EXPLAINED = 1_000  # nodes, highest first


@dataclass(frozen=True, kw_only=True)
class GrowResult(Result):
    command = "grow"

    function: BooleanFunction
    rule: str
    tree: Tree
    error: Fraction
    explanation: tuple[NodeFigures, ...] | None = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)

    @property
    def leaves(self) -> int:
        return self.tree.leaves

    @property
    def nodes(self) -> int:
        return 2 * self.tree.leaves - 1

    @property
    def height(self) -> int:
        return self.tree.height

    @property
    def root(self) -> str | None:
        return self.tree.root_variable

    def _findings(self) -> dict[str, Any]:
        explanation = None if self.explanation is None else [node.to_json() for node in self.explanation]
        return {
            "leaves": self.leaves,
            "nodes": self.nodes,
            "height": self.height,
            "error": exact_text(self.error),
            "root": self.root,
            "rule": self.rule,
            "variables": list(self.function.variables),
            "tree": self.tree.to_json(),
            "explanation": explanation,
        }


def grow_function(
    f: BooleanFunction,
    rule: Rule,
    distribution: Distribution,
    *,
    ties: str = "first",
    max_depth: int | None = None,
    seed: int = 0,
    explain: bool = False,
) -> GrowResult:
    if max_depth is not None and max_depth < 0:
        raise InputError(f"the depth budget must not be negative, and is {max_depth}")
    with activity("growing the tree"):
        tree = grow_tree(
            learner_for(f, rule, distribution), ties, max_depth=max_depth, rng=random.Random(seed)
        )
        error = tree_error(tree, f, distribution)
    settings = {"rule": rule.name, "ties": ties, "max_depth": max_depth, "seed": seed}
    return GrowResult(
        inputs={**function_inputs(f, distribution), **settings},
        function=f,
        rule=rule.name,
        tree=tree,
        error=error,
        explanation=_explanation(tree, f, rule, distribution) if explain else None,
        notes=(*f.notes, *rule.notes),
    )


def _explanation(
    tree: Tree, f: BooleanFunction, rule: Rule, distribution: Distribution
) -> tuple[NodeFigures, ...]:
    splits = ((path, tree.nodes[place]) for path, place, _ in islice(distinct_splits(tree, f), MAX_EXPLAINED))
    return tuple(
        figures_at(f, rule, distribution, path, node.variable)
        for path, node in splits
        if isinstance(node, Split)
    )
