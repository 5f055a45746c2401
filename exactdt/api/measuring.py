"""The measures, taking a function in any form that `parse` or `as_function` knows."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from exactdt import measures
from exactdt.api.inputs import as_function
from exactdt.exact.impurity import Impurity
from exactdt.exact.real import Real
from exactdt.functions.classes import class_named
from exactdt.functions.distribution import Bias
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.rules import impurity_of

_Rest = ParamSpec("_Rest")
_Value = TypeVar("_Value")


def _public(
    measure: Callable[Concatenate[BooleanFunction, _Rest], _Value],
) -> Callable[Concatenate[object, _Rest], _Value]:
    @wraps(measure, assigned=("__name__", "__qualname__", "__doc__"))
    def of_anything(f: object, /, *args: _Rest.args, **options: _Rest.kwargs) -> _Value:
        return measure(as_function(f), *args, **options)

    return of_anything


block_sensitivity = _public(measures.block_sensitivity)
certificate_complexity = _public(measures.certificate_complexity)
degree = _public(measures.degree)
depth_for = _public(measures.depth_for)
max_height = _public(measures.max_height)
max_influence = _public(measures.max_influence)
max_leaves = _public(measures.max_leaves)
min_height = _public(measures.min_height)
min_leaves = _public(measures.min_leaves)
opt_depth_for = _public(measures.opt_depth_for)
opt_height = _public(measures.opt_height)
opt_leaves = _public(measures.opt_leaves)
probability = _public(measures.probability)
relevant = _public(measures.relevant)
sensitivity = _public(measures.sensitivity)
total_influence = _public(measures.total_influence)


def influence(function: object, variable: str, *, bias: Bias = None) -> Fraction:
    """The probability that flipping the variable changes the function.

    >>> influence("majority(3)", "x1")
    Fraction(1, 2)
    """
    return measures.influence(as_function(function), variable, bias=bias)


def purity_gain(function: object, variable: str, rule: str | Impurity = "gini", *, bias: Bias = None) -> Real:
    """The impurity of the function, less its mean impurity once the variable is known.

    >>> print(purity_gain("majority(3)", "x1", rule="entropy"))
    -1 + 3/4*log2(3)
    """
    return Real.of(measures.gain(as_function(function), impurity_of(rule), variable, bias=bias))


def in_class(function: object, name: str) -> bool:
    """Is the function monotone, unate, threshold, read_once_dnf, read_once_formula or symmetric?

    >>> in_class("x1&~x2 | x3", "unate"), in_class("x1&~x2 | x3", "monotone")
    (True, False)
    """
    return class_named(name).contains(as_function(function))
