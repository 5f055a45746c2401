"""Exact scores. A score is Σ c·√m, or for entropy Σ c·log₂ m, with rational c and positive integers m.

Integer approximations with a known error give the sign of a sum that is not zero, and algebra says
whether it is zero. No tolerance is involved.
"""

from collections.abc import Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt

from .reading import Rejected, Tick

Terms = list[tuple[int, Fraction]]  # the pairs (m, c) of a sum
Piece = tuple[Fraction, tuple[Fraction, ...], tuple[Fraction, ...]]  # until, numerator, denominator


def impurity(rule: str, pieces: Sequence[Piece], off: Fraction, on: Fraction) -> Terms:
    """w·φ(on / w), where w = off + on is positive."""
    w = off + on
    if rule == "entropy":  # w·log w − off·log off − on·log on
        parts = [(x, c) for x, c in ((w, w), (off, -off), (on, -on)) if x]
        return [term for x, c in parts for term in ((x.numerator, c), (x.denominator, -c))]
    if rule == "km":  # 2·√(off·on), and √(a/b) = √(ab)/b
        a, b = (off * on).as_integer_ratio()
        return [(a * b, Fraction(2, b))] if a else []
    if rule != "phi":
        return [(1, 4 * off * on / w if rule == "gini" else 2 * min(off, on))]
    polynomials = next(piece[1:] for piece in pieces if on / w <= piece[0])
    numerator, denominator = (sum(c * (on / w) ** k for k, c in enumerate(each)) for each in polynomials)
    if not denominator:
        raise Rejected("greedy.impurity: a denominator is zero at a probability that greedy meets")
    return [(1, w * numerator / denominator)]


def at_least(x: Terms, y: Terms, logarithms: bool, tick: Tick) -> bool:
    collected: dict[int, Fraction] = {}
    for m, c in x + [(m, -c) for m, c in y]:
        collected[m] = collected[m] + c if m in collected else c
    terms = [(m, c) for m, c in collected.items() if c]
    if len(terms) <= 1 and not logarithms:  # as for every rational rule
        return all(c > 0 for _, c in terms)
    error, digits = 2 * sum(abs(c) for _, c in terms), 32
    while abs(estimate := sum((c * _scaled(m, digits, logarithms) for m, c in terms), Fraction(0))) <= error:
        tick()
        if digits == 32 and (_logs_vanish if logarithms else _roots_vanish)(terms):
            return True
        digits *= 2
    return estimate > 0


@lru_cache(maxsize=4096)
def _scaled(m: int, digits: int, logarithm: bool) -> int:
    """10^digits times √m or ln m, to within 2: `ln` is correctly rounded, and is below 10^20."""
    if not logarithm:
        return isqrt(m * 10 ** (2 * digits))
    context = Context(prec=digits + 20, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    return int(context.scaleb(context.ln(Decimal(m)), digits))


def _roots_vanish(terms: Terms) -> bool:
    """Square roots are linearly independent over the rationals, unless a ratio of two is rational."""
    classes: dict[int, Fraction] = {}
    for m, c in terms:
        r = next((r for r in classes if isqrt(m * r) ** 2 == m * r), m)
        classes[r] = classes.get(r, 0) + c * isqrt(m * r) / r  # √m = (√(mr) / r)·√r
    return not any(classes.values())


def _logs_vanish(terms: Terms) -> bool:
    """The logarithms of pairwise coprime integers above 1 are linearly independent over the rationals."""
    pending = list(terms)
    coprime: dict[int, Fraction] = {}
    while pending:  # each split divides the product of all the numbers by their common factor
        m, c = pending.pop()
        if other := next((other for other in coprime if gcd(m, other) > 1), None):
            common, d = gcd(m, other), coprime.pop(other)
            pending += [(common, c + d), (m // common, c), (other // common, d)]
        elif m > 1 and c:
            coprime[m] = c
    return not coprime
