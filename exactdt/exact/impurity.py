"""Impurity functions, and the purity gain of a split."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from exactdt.errors import InputError, suggestion
from exactdt.exact.real import Exact, log2, sqrt

HALF = Fraction(1, 2)


class SplitMass(NamedTuple):
    """The weight of the rows with f = 0 and with f = 1 on each side of a split, in any one unit."""

    off0: int
    on0: int
    off1: int
    on1: int


@dataclass(frozen=True)
class Impurity:
    """A concave function on [0, 1] that is symmetric about 1/2 and zero at both ends."""

    name: str
    phi: Callable[[Fraction], Exact]
    pieces: list[dict[str, Any]] | None = field(default=None, compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    proved: bool = field(default=True, compare=False)
    summit: Fraction | None = field(default=None, compare=False)

    def __call__(self, p: Fraction) -> Exact:
        return self.phi(p)

    def gain(self, split: SplitMass) -> Exact:
        """φ(p) − Pr[s₀]·φ(p₀) − Pr[s₁]·φ(p₁)."""
        total = sum(split)
        gain = self.phi(Fraction(split.on0 + split.on1, total))
        for off, on in (split[:2], split[2:]):
            if off and on:
                gain = gain - Fraction(off + on, total) * self.phi(Fraction(on, off + on))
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
    """The impurity with this name."""
    if text not in IMPURITIES:
        raise InputError(f"there is no impurity {text!r}: {suggestion(text, IMPURITIES)}")
    return IMPURITIES[text]
