"""Impurity functions, and the purity gain of a split."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from exactdt.errors import InputError, suggestion
from exactdt.exact.real import Exact, Real, log2, sqrt

HALF = Fraction(1, 2)


class SplitMass(NamedTuple):
    """The weight of the rows with f = 0 and with f = 1 on each side of a split, in any one unit."""

    off0: int
    on0: int
    off1: int
    on1: int


@dataclass(frozen=True, init=False)
class Impurity:
    """A continuous, concave function on [0, 1] that is symmetric about 1/2 and zero at both ends.

    `Impurity("phi(p) = 4*p*(1-p)")` and `Impurity(sympy_expression)` check these properties, and refuse a
    formula with a point at which one fails. `Impurity(name, phi)` takes a Python function on trust.
    """

    name: str
    phi: Callable[[Fraction], Exact] = field(repr=False)
    pieces: list[dict[str, Any]] | None = field(compare=False, repr=False)
    """A formula's rational pieces, as a certificate holds them, if it has such a form."""
    notes: tuple[str, ...] = field(compare=False, repr=False)
    """Sentences on what was proved of a formula."""
    proved: bool = field(compare=False, repr=False)
    """False if one of the properties could be neither proved nor refuted."""
    summit: Fraction | None = field(compare=False, repr=False)
    """The least point at which φ is greatest, where that is known."""

    def __init__(
        self,
        definition: object,
        phi: Callable[[Fraction], Exact] | None = None,
        *,
        summit: Fraction | None = None,
    ) -> None:
        if phi is not None:
            if not isinstance(sample := phi(Fraction(1, 3)), Fraction | int | Real):
                raise InputError(f"an impurity must give exact numbers, not {type(sample).__name__}")
            vars(self).update(
                name=str(definition), phi=phi, pieces=None, notes=(), proved=True, summit=summit
            )
        elif isinstance(definition, str) and definition in IMPURITIES:
            vars(self).update(vars(IMPURITIES[definition]))
        else:
            from exactdt.exact.phi.admission import admit
            from exactdt.exact.phi.expressions import text_of

            formula = admit(definition if isinstance(definition, str) else text_of(definition))
            vars(self).update(name=formula.name, phi=formula, pieces=formula.pieces_json())
            vars(self).update(notes=formula.notes, proved=formula.proved, summit=formula.summit)

    def __call__(self, p: Fraction) -> Exact:
        return self.phi(p)

    def gain(self, split: SplitMass) -> Exact:
        """φ(p) − Pr[s₀]·φ(p₀) − Pr[s₁]·φ(p₁)."""
        return _gain(self, split)


@lru_cache(maxsize=1 << 15)  # the small functions of a class meet the same few splits again and again
def _gain(phi: Impurity, split: SplitMass) -> Exact:
    total = sum(split)
    gain = phi(Fraction(split.on0 + split.on1, total))
    for off, on in (split[:2], split[2:]):
        if off and on:
            gain = gain - Fraction(off + on, total) * phi(Fraction(on, off + on))
    return gain


def _gini(p: Fraction) -> Exact:
    return 4 * p * (1 - p)


def _entropy(p: Fraction) -> Exact:
    return -(p * log2(p) + (1 - p) * log2(1 - p)) if 0 < p < 1 else Fraction(0)


def _kearns_mansour(p: Fraction) -> Exact:
    return 2 * sqrt(p * (1 - p))


def _error(p: Fraction) -> Exact:
    return 2 * min(p, 1 - p)


GINI = Impurity("gini", _gini, summit=HALF)
ENTROPY = Impurity("entropy", _entropy, summit=HALF)
KM = Impurity("km", _kearns_mansour, summit=HALF)
ERROR = Impurity("error", _error, summit=HALF)

IMPURITIES = {impurity.name: impurity for impurity in (GINI, ENTROPY, KM, ERROR)}


def parse_impurity(text: str) -> Impurity:
    """The impurity with this name, or with a formula such as `phi(p) = 4*p*(1-p)`."""
    if text in IMPURITIES:
        return IMPURITIES[text]
    if re.fullmatch(r"[\w-]*", text):
        hint = f"{suggestion(text, IMPURITIES)} (or write 'phi(p) = ...')"
        raise InputError(f"there is no impurity {text[:40]!r}: {hint}")
    return Impurity(text)
