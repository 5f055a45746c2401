"""Greedy under a depth budget: its least and greatest error, over every tie-break."""

from fractions import Fraction
from typing import Any

from exactdt.greedy.learners import FunctionLearner
from exactdt.greedy.topdown import top_down


def error_range(learner: FunctionLearner[Any], depth: int) -> tuple[Fraction, Fraction]:
    """The errors of the best and the worst tree of at most this depth, with majority leaves."""
    masses = learner.masses

    def leaf(state: Any, label: int) -> tuple[int, int]:
        wrong = masses.of(learner.subfunction(state))[1 - label]
        return wrong, wrong

    def split(i: int, low: tuple[int, int], high: tuple[int, int]) -> tuple[int, int]:
        return masses.join(i, low[0], high[0]), masses.join(i, low[1], high[1])

    def merge(errors: list[tuple[int, int]]) -> tuple[int, int]:
        return min(least for least, _ in errors), max(greatest for _, greatest in errors)

    least, greatest = top_down(learner, leaf=leaf, split=split, merge=merge, max_depth=depth)
    whole = sum(masses.of(learner.function.root)) or 1
    return Fraction(least, whole), Fraction(greatest, whole)
