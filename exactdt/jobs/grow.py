"""One greedy tree, with its exact error."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any

from exactdt.budget import activity
from exactdt.errors import Stop, Undecided
from exactdt.exact.real import exact_text
from exactdt.functions.distribution import Distribution, Product
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.explanation import NodeFigures, distinct_splits, figures_at
from exactdt.greedy.noise import Selection
from exactdt.greedy.rules import Rule
from exactdt.jobs.result import Result
from exactdt.jobs.training import Training
from exactdt.trees.agreement import tree_error
from exactdt.trees.tree import Split, Tree, nodes_for

MAX_EXPLAINED = 1_000  # nodes, highest first


@dataclass(frozen=True, kw_only=True)
class GrowResult(Result):
    command = "grow"

    function: BooleanFunction
    rule: str
    algorithm: str
    tree: Tree
    error: Fraction  # against the function itself, whatever the learner was shown
    biases: Product | None = field(repr=False)  # those that smoothing drew
    selection: Selection | None = field(repr=False)
    training: Training = field(repr=False)
    explanation: tuple[NodeFigures, ...] | None = field(repr=False)

    @property
    def leaves(self) -> int:
        return self.tree.leaves

    @property
    def nodes(self) -> int:
        return nodes_for(self.leaves)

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
            "algorithm": self.algorithm,
            "biases": self.biases and [exact_text(bias) for bias in self.biases.biases],
            "selection": self.selection and self.selection.to_json(),
            "variables": list(self.function.variables),
            "tree": self.tree.to_json(),
            "explanation": explanation,
        }


def grow_function(training: Training, *, seed: int = 0, explain: bool = False) -> GrowResult:
    f, rule = training.function, training.rule
    run = training.run(seed)
    if run.tree is None:
        raise Undecided(
            Stop.PRECISION,
            "DTNoiseTolerant selects no tree, since no guess at the noise rate matches its own tree's error "
            "on the examples (the set H of Figure 16 is empty). More examples or a smaller Δ may help",
        )
    with activity("finding the tree's error"):
        error = tree_error(run.tree, f, run.distribution)
    return GrowResult(
        inputs=training.inputs(seed),
        function=f,
        rule=rule.name,
        algorithm=training.algorithm,
        tree=run.tree,
        error=error,
        biases=run.distribution if training.smooth and isinstance(run.distribution, Product) else None,
        selection=run.selection,
        training=training,
        explanation=_explanation(run.tree, f, rule, run.distribution) if explain else None,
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
