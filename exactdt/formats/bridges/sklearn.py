"""A fitted scikit-learn tree as ours. Only its attributes are read, so scikit-learn is never imported."""

import copy
import math
from collections.abc import Sequence
from typing import Any

from exactdt.errors import InputError
from exactdt.formats.bridges.arrays import examples_of
from exactdt.formats.tables.columns import Column
from exactdt.functions.distribution import Product
from exactdt.functions.function import BooleanFunction
from exactdt.trees.tree import Tree, unfold


def tree_of_classifier(classifier: Any, variables: Sequence[str]) -> Tree:
    """Each feature has two values, and the greater is 1: so the left child is the side of 0."""
    if not hasattr(classifier, "tree_"):
        raise InputError(
            f"this {type(classifier).__name__} holds no tree: give a DecisionTreeClassifier that was fitted"
        )
    if not hasattr(classifier, "classes_") or classifier.n_outputs_ != 1:
        raise InputError("the scikit-learn tree must be a classifier with one output")
    fitted = classifier.tree_
    labels, variable_of = _labels(classifier.classes_.tolist()), _variables(classifier, variables)
    left, right, feature = (a.tolist() for a in (fitted.children_left, fitted.children_right, fitted.feature))
    majority: list[int] = fitted.value[:, 0, :].argmax(axis=1).tolist()  # as `predict` chooses

    def step(state: tuple[int, int]) -> int | tuple[int, tuple[int, int], tuple[int, int]]:
        node, tested = state
        if left[node] < 0:
            return labels[majority[node]]
        i = variable_of[feature[node]]
        if tested >> i & 1 or fitted.threshold[node] == float("inf"):
            raise InputError(f"the tree was fitted on more than two values of {variables[i]}")
        return i, (left[node], tested | 1 << i), (right[node], tested | 1 << i)

    return unfold(variables, (0, 0), step)


def _labels(classes: list[Any]) -> list[int]:
    """Classes become 0 and 1 by the rule for a column of labels."""
    if len(classes) > 2:
        raise InputError(f"the scikit-learn tree has {len(classes)} classes; a Boolean function has two")
    column = Column("the label")
    codes = [int(column[value]) for value in classes]
    if len(classes) == 1 and not column.is_plain:
        raise InputError(f"the scikit-learn tree has only the class {classes[0]!r}, which may be 0 or 1")
    return [code ^ column.flip([]) for code in codes]


def _variables(classifier: Any, variables: Sequence[str]) -> list[int]:
    """Features go by name if the tree was fitted with any of the function's names, and else by position."""
    index = {name: i for i, name in enumerate(variables)}
    names = [str(name) for name in getattr(classifier, "feature_names_in_", ())]
    if any(name in index for name in names):
        for name in names:
            if name not in index:
                raise InputError(f"the tree was fitted with {name!r}, which the function does not have")
        return [index[name] for name in names]
    if classifier.n_features_in_ != len(variables):
        raise InputError(
            f"the tree was fitted on {classifier.n_features_in_} features, "
            f"but the function has {len(variables)} variables"
        )
    return list(range(len(variables)))


def is_estimator(value: object) -> bool:
    return hasattr(value, "fit") and hasattr(value, "get_params")


def criterion_of(value: object) -> str:
    """The rule that a classifier means to follow. For anything else it is the default, Gini."""
    return "entropy" if getattr(value, "criterion", None) in ("entropy", "log_loss") else "gini"


def fitted_copy(estimator: Any, f: BooleanFunction, bias: Product | None) -> Any:
    """A copy of the estimator, fitted on the rows of f, with their probabilities as weights if biased."""
    x, y = examples_of(f)
    if bias is None:
        return copy.deepcopy(estimator).fit(x, y)
    # Whole numbers, which floats hold exactly up to 2^53.
    odds = bias.odds()
    weights = [float(math.prod(pair[bit] for pair, bit in zip(odds, row, strict=True))) for row in x.tolist()]
    return copy.deepcopy(estimator).fit(x, y, sample_weight=weights)
