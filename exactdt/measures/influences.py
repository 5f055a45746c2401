"""The measures that depend on a distribution, but on no tree."""

from fractions import Fraction

from exactdt.exact.real import Exact
from exactdt.functions.distribution import Bias, product_of
from exactdt.functions.function import BooleanFunction, require_total
from exactdt.greedy.rules import INFLUENCE, Rule, impurity_of, rule_of


def probability(f: BooleanFunction, *, bias: Bias = None) -> Fraction:
    """Pr[f = 1]."""
    return f.probability(bias)


def variable_bias(f: BooleanFunction, variable: str, *, bias: Bias = None) -> Fraction:
    """Pr[the variable is 1]."""
    return product_of(bias, f.variables).biases[f.index(variable)]


def influence(f: BooleanFunction, variable: str, *, bias: Bias = None) -> Fraction:
    """The probability that flipping the variable changes f."""
    require_total(f, "influence")
    return f.masses(f.distribution(bias)).influence(f.root, f.index(variable))


def total_influence(f: BooleanFunction, *, bias: Bias = None) -> Fraction:
    """The sum of the influences of all variables."""
    return sum(_influences(f, bias), Fraction(0))


def max_influence(f: BooleanFunction, *, bias: Bias = None) -> Fraction:
    """The greatest influence of a variable."""
    return max(_influences(f, bias), default=Fraction(0))


def gain(f: BooleanFunction, rule: str | Rule, variable: str, *, bias: Bias = None) -> Exact:
    """The score that a rule gives a variable at the root: its purity gain, or its influence."""
    if rule_of(rule) == INFLUENCE:
        return influence(f, variable, bias=bias)
    split = f.masses(f.distribution(bias)).split(f.root, f.index(variable))
    return impurity_of(rule).gain(split) if any(split) else Fraction(0)


def _influences(f: BooleanFunction, bias: Bias) -> list[Fraction]:
    require_total(f, "influence")
    masses = f.masses(f.distribution(bias))
    return [masses.influence(f.root, i) for i in range(f.n)]
