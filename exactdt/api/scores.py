"""What a variable is worth at the root."""

from fractions import Fraction

from exactdt.api.inputs import as_function
from exactdt.exact.impurity import Impurity
from exactdt.exact.real import Real
from exactdt.functions.distribution import Bias
from exactdt.greedy.learners import DTInfluence
from exactdt.greedy.rules import impurity_of


def influence(function: object, variable: str, *, bias: Bias = None) -> Fraction:
    """The probability that flipping the variable changes the function.

    >>> influence("majority(3)", "x1")
    Fraction(1, 2)
    """
    f = as_function(function)
    return DTInfluence(f, f.distribution(bias)).score(f.root, f.index(variable))


def purity_gain(function: object, variable: str, rule: str | Impurity = "gini", *, bias: Bias = None) -> Real:
    """The impurity of the function, less its mean impurity once the variable is known.

    >>> print(purity_gain("majority(3)", "x1", rule="entropy"))
    -1 + 3/4*log2(3)
    """
    f = as_function(function)
    split = f.masses(f.distribution(bias)).split(f.root, f.index(variable))
    impurity = impurity_of(rule)
    return Real.of(impurity.gain(split)) if any(split) else Real()
