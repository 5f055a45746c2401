"""How accurate estimates must be."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from exactdt.budget import limits
from exactdt.errors import InputError, prefixed
from exactdt.exact.arithmetic import as_rational, parse_numbers, parse_rational
from exactdt.exact.impurity import Impurity
from exactdt.exact.real import readable
from exactdt.functions.distribution import Number
from exactdt.greedy.rules import impurity_of
from exactdt.greedy.statistical import SPLIT_ACCURACY
from exactdt.jobs.accuracy import MAX_HEIGHT, AccuracyResult, check_accuracy

_LEMMA_C1, _LEMMA_C2 = "2^(-2*h)", SPLIT_ACCURACY
_MOST_LISTED = 1_000


def accuracy(
    rule: str | Impurity = "gini",
    heights: int | str | Iterable[int] = "1..5",
    *,
    eps: Number | Callable[[int], Number] | None = None,
    weights: bool = False,
    timeout: float | None = None,
) -> AccuracyResult:
    """Do all estimates within `eps` keep each strict order of gains, and what is the largest that does?

    `eps` is a number, an expression in h, or a function of h. The probabilities of the two children are
    estimated, as in Fiat and Pechyony's Lemma C1; with `weights` so are Pr[s₀] and Pr[s₁], as in Lemma C2.
    The default accuracy is that lemma's.

    >>> [row.failures for row in accuracy("gini", "1..4").rows]
    [0, 2, 2, 6]
    """
    stated = eps if eps is not None else _LEMMA_C2 if weights else _LEMMA_C1
    with limits(timeout):
        accuracies = {height: _accuracy_at(height, stated) for height in _heights(heights)}
        formula = None if callable(stated) else " ".join(str(stated).split())
        return check_accuracy(impurity_of(rule), accuracies, weights=weights, formula=formula)


def _accuracy_at(height: int, eps: Number | Callable[[int], Number]) -> Fraction:
    stated = eps(height) if callable(eps) else eps
    with prefixed(f"the accuracy at h = {height}:"):
        value = parse_rational(stated, {"h": height}) if isinstance(stated, str) else as_rational(stated)
    if value < 0:
        raise InputError(f"the accuracy at h = {height} is negative: {readable(value)}")
    return value


def _heights(heights: object) -> list[int]:
    if isinstance(heights, str):
        heights = parse_numbers(heights, most=_MOST_LISTED)
    found = set()
    for height in heights if isinstance(heights, Iterable) else [heights]:
        value = as_rational(height)
        if value.denominator != 1 or not 1 <= value <= MAX_HEIGHT:
            raise InputError(f"a height is a whole number from 1 to {MAX_HEIGHT}, not {readable(value)}")
        found.add(int(value))
    if not found:
        raise InputError("there is no height to check")
    return sorted(found)
