"""One greedy tree."""

from exactdt.api.inputs import as_function
from exactdt.budget import limits
from exactdt.exact.impurity import Impurity
from exactdt.functions.distribution import Bias
from exactdt.greedy.rules import rule_of
from exactdt.jobs.grow import GrowResult, grow_function


def grow(
    function: object,
    rule: str | Impurity = "gini",
    *,
    bias: Bias = None,
    ties: str = "first",
    max_depth: int | None = None,
    seed: int = 0,
    explain: bool = False,
    timeout: float | None = None,
) -> GrowResult:
    """One greedy tree and its exact error. `ties` is "first", "best", "worst" or "random".

    >>> grow("majority(3)", max_depth=1).error
    Fraction(1, 4)
    """
    with limits(timeout):
        f = as_function(function)
        return grow_function(
            f, rule_of(rule), f.distribution(bias), ties=ties, max_depth=max_depth, seed=seed, explain=explain
        )
