"""Exact scores. A score is Σ c·√m, or for entropy Σ c·log₂ m, with rational c and positive integers m.

Integer approximations with a known error give the sign of a sum that is not zero, and algebra says
whether it is zero. No tolerance is involved.
"""

from collections.abc import Iterable, Sequence
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt

from .reading import Rejected, Tick

Terms = list[tuple[int, Fraction]]
"""The pairs (m, c) of a sum."""

Piece = tuple[Fraction, tuple[Fraction, ...], tuple[Fraction, ...]]
"""Where a piece of an impurity ends, then its numerator and denominator, lowest power first."""


def impurity(rule: str, pieces: Sequence[Piece], off: Fraction, on: Fraction) -> Terms:
    """w·φ(on / w), where w = off + on is positive."""
    w = off + on
    if rule == "entropy":  # w·log w − off·log off − on·log on
        parts = [(x, c) for x, c in ((w, w), (off, -off), (on, -on)) if x]
        return [term for x, c in parts for term in ((x.numerator, c), (x.denominator, -c))]
    if rule == "km":  # 2·√(off·on), and √(a/b) = √(ab)/b
        a, b = (off * on).as_integer_ratio()
        return [(a * b, Fraction(2, b))] if a else []
    if rule == "gini":
        return [(1, 4 * off * on / w)]
    if rule == "error":
        return [(1, 2 * min(off, on))]
    p = on / w
    polynomials = next(piece[1:] for piece in pieces if p <= piece[0])
    numerator, denominator = (sum(c * p**k for k, c in enumerate(each)) for each in polynomials)
    if not denominator:
        raise Rejected("greedy.impurity: a denominator is zero at a probability that greedy meets")
    return [(1, w * numerator / denominator)]


def negated(terms: Terms) -> Terms:
    return [(m, -c) for m, c in terms]


def sign(terms: Terms, logarithms: bool, tick: Tick) -> int:
    collected: dict[int, Fraction] = {}
    for m, c in terms:
        collected[m] = collected[m] + c if m in collected else c
    terms = [(m, c) for m, c in collected.items() if c]
    scaled, vanishes = (_scaled_log, _logs_vanish) if logarithms else (_scaled_root, _roots_vanish)
    error, digits = 2 * sum(abs(c) for _, c in terms), 32
    while True:
        tick()
        estimate = sum((c * scaled(m, digits) for m, c in terms), Fraction(0))
        if abs(estimate) > error:
            return 1 if estimate > 0 else -1
        if digits == 32 and vanishes(terms):
            return 0
        digits *= 2


def _scaled_root(m: int, digits: int) -> int:
    """10^digits·√m, to within 2."""
    return isqrt(m * 10 ** (2 * digits))


@lru_cache(maxsize=4096)
def _scaled_log(m: int, digits: int) -> int:
    """10^digits·ln m, to within 2: `ln` is correctly rounded, and has under 20 digits before its point."""
    context = Context(prec=digits + 20, Emin=MIN_EMIN, Emax=MAX_EMAX, traps=[])
    return int(context.scaleb(context.ln(Decimal(m)), digits))


def _roots_vanish(terms: Iterable[tuple[int, Fraction]]) -> bool:
    """Square roots are linearly independent over the rationals, unless a ratio of two is rational."""
    classes: dict[int, Fraction] = {}
    for m, c in terms:
        r = next((r for r in classes if isqrt(m * r) ** 2 == m * r), m)
        classes[r] = classes.get(r, 0) + c * isqrt(m * r) / r  # √m = (√(mr) / r)·√r
    return not any(classes.values())


def _logs_vanish(terms: Iterable[tuple[int, Fraction]]) -> bool:
    """The logarithms of pairwise coprime integers above 1 are linearly independent over the rationals."""
    pending = list(terms)
    coprime: dict[int, Fraction] = {}
    while pending:  # each split divides the product of all the numbers by their common factor
        m, c = pending.pop()
        if m > 1 and c:
            other = next((other for other in coprime if gcd(m, other) > 1), None)
            if other is None:
                coprime[m] = c
            else:
                common, d = gcd(m, other), coprime.pop(other)
                pending += [(common, c + d), (m // common, c), (other // common, d)]
    return not coprime
