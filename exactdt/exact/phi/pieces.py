"""Cutting [0, 1] at rational points, so that on each piece every min, max, abs and if takes one branch."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

import sympy

from exactdt.budget import tick
from exactdt.exact.elementary import Undefined
from exactdt.exact.phi.expressions import IF, MIN, P, value
from exactdt.exact.real import Exact, exact_text
from exactdt.exact.signs import Expression, as_quotient, sign, to_fraction


@dataclass(frozen=True)
class Piece:
    """A formula on an open interval. It still has choices if they switch at irrational points."""

    start: Fraction
    end: Fraction
    expression: Expression

    @property
    def has_choices(self) -> bool:
        return bool(self.expression.has(MIN, IF))

    @cached_property
    def quotient(self) -> tuple[Any, Any] | None:
        return as_quotient(self.expression, P)

    @cached_property
    def coefficients(self) -> list[list[Fraction]] | None:
        """Of the numerator and the denominator, lowest power first."""
        if self.quotient is None:
            return None
        return [[to_fraction(c) for c in reversed(part.all_coeffs())] for part in self.quotient]

    def __call__(self, p: Fraction) -> Exact:
        if self.coefficients is None:
            return value(self.expression, p)
        above, below = (_horner(part, p) for part in self.coefficients)
        if not below:
            raise Undefined
        return above / below

    def limit(self, end: Fraction) -> Exact:
        """The limit at one of the two ends. Raises `Undefined` if no finite one is found."""
        try:
            return self(end)  # elementary functions are continuous where they are defined
        except Undefined:
            return value(_limit(self.expression, end, "+" if end == self.start else "-"), end)

    def derivative(self) -> "Piece":
        return Piece(self.start, self.end, self.expression.diff(P))

    def sign(self, expression: Expression) -> int | None:
        return sign(expression, P, self.start, self.end)

    def to_json(self) -> dict[str, Any] | None:
        if self.coefficients is None:
            return None
        above, below = ([exact_text(c) for c in part] for part in self.coefficients)
        return {"until": exact_text(self.end), "numerator": above, "denominator": below}


def _horner(coefficients: list[Fraction], p: Fraction) -> Fraction:
    total = Fraction(0)
    for c in reversed(coefficients):
        total = total * p + c
    return total


def _limit(expression: Expression, point: Fraction, side: str) -> Expression:
    if expression.has(MIN, IF):
        return expression.func(*(_limit(part, point, side) for part in expression.args))
    try:
        return sympy.limit(expression, P, sympy.Rational(point), side)
    except (NotImplementedError, ValueError, sympy.PoleError):
        raise Undefined from None


@lru_cache(maxsize=256)
def pieces_of(
    expression: Expression, start: Fraction = Fraction(0), end: Fraction = Fraction(1)
) -> tuple[Piece, ...]:
    tick()
    for node in sympy.postorder_traversal(expression):
        if node.func not in (MIN, IF):
            continue
        test = node.args[0] if node.func == IF else node.args[0] - node.args[1]
        if test.has(MIN, IF):
            continue
        if (found := sign(test, P, start, end)) is not None:
            return pieces_of(expression.xreplace({node: node.args[-2 if found <= 0 else -1]}), start, end)
        if cuts := sorted(cut for cut in _switches(test) if start < cut < end):
            return tuple(
                piece for ends in pairwise([start, *cuts, end]) for piece in pieces_of(expression, *ends)
            )
    return (Piece(start, end, expression),)


def _switches(test: Expression) -> set[Fraction]:
    """Rational points at which the test may change its sign."""
    quotient = as_quotient(test, P)
    if quotient is None:
        return {Fraction(1, 2)}
    return {to_fraction(root) for part in quotient for root in part.ground_roots()}
