"""The definitions, run on lists of rows with no cleverness. Nothing here imports exactdt's algorithms."""

import random
from fractions import Fraction
from functools import cache
from math import prod

from mpmath import MPContext

from exactdt import BooleanFunction

mp = MPContext()
mp.dps = 120
EQUAL = mp.mpf(10) ** -100


def real(q):
    return mp.mpf(q.numerator) / q.denominator


PHI = {
    "gini": lambda p: real(4 * p * (1 - p)),
    "error": lambda p: real(2 * min(p, 1 - p)),
    "km": lambda p: 2 * mp.sqrt(real(p * (1 - p))),
    "entropy": lambda p: -sum(real(q) * mp.log(real(q), 2) for q in (p, 1 - p) if q),
}


class Plain:
    """A partial function: `labels` maps rows to 0 or 1, and `weights` maps them to their masses."""

    def __init__(self, n, labels, weights=None):
        self.n, self.labels = n, labels
        self.weights = weights or dict.fromkeys(labels, 1)
        self.rows = frozenset(labels)
        for name in ("optimum", "greedy", "errors", "leaves_within", "greedy_errors"):
            setattr(self, name, cache(getattr(self, name)))

    @classmethod
    def of(cls, f, biases=None):
        labels = {r: f.value(r) for r in range(1 << f.n) if f.value(r) is not None}
        weights = biases and {
            r: prod(b if r >> i & 1 else 1 - b for i, b in enumerate(biases)) for r in labels
        }
        return cls(f.n, labels, weights)

    def as_table(self):
        on, off = (sum(1 << r for r, y in self.labels.items() if y == label) for label in (1, 0))
        return BooleanFunction.from_table(self.n, on, off)

    def as_data_set(self):
        return BooleanFunction.from_rows([f"x{i + 1}" for i in range(self.n)], self.labels, self.weights)

    def splits(self, rows):
        """A tested variable leaves a side empty, so these are the untested ones that may be chosen."""
        for i in range(self.n):
            high = frozenset(r for r in rows if r >> i & 1)
            if high and high != rows:
                yield i, rows - high, high

    def constant(self, rows):
        return len({self.labels[r] for r in rows}) <= 1

    def mass(self, rows, label=None):
        return Fraction(sum(self.weights[r] for r in rows if label in (None, self.labels[r])))

    def optimum(self, rows):
        if self.constant(rows):
            return 1, 0
        pairs = [(self.optimum(low), self.optimum(high)) for _, low, high in self.splits(rows)]
        return min(a[0] + b[0] for a, b in pairs), 1 + min(max(a[1], b[1]) for a, b in pairs)

    def score(self, rule, rows, i, *sides):
        if rule == "influence":
            return real(
                self.mass([r for r in rows if self.labels[r] != self.labels[r ^ 1 << i]]) / self.mass(rows)
            )

        def impurity(part):
            return real(self.mass(part) / self.mass(rows)) * PHI[rule](self.mass(part, 1) / self.mass(part))

        return impurity(rows) - sum(map(impurity, sides))

    def ties(self, rule, rows, slack=Fraction(0)):
        scored = [(self.score(rule, rows, *split), split) for split in self.splits(rows)]
        bar = max(score for score, _ in scored) - real(slack) - EQUAL
        return [split for score, split in scored if score > bar]

    def greedy(self, rule, rows, slack=Fraction(0)):
        """Every (leaves, height) that some tie-break gives."""
        if self.constant(rows):
            return {(1, 0)}
        return {
            (a[0] + b[0], 1 + max(a[1], b[1]))
            for _, low, high in self.ties(rule, rows, slack)
            for a in self.greedy(rule, low, slack)
            for b in self.greedy(rule, high, slack)
        }

    def leaf_error(self, rows):
        return min(self.mass(rows, 0), self.mass(rows, 1)) / (self.mass(self.rows) or 1)

    def greedy_errors(self, rule, rows, depth):
        if depth == 0 or self.constant(rows):
            return self.leaf_error(rows), self.leaf_error(rows)
        pairs = [
            [self.greedy_errors(rule, side, depth - 1) for side in sides]
            for _, *sides in self.ties(rule, rows)
        ]
        return min(a[0] + b[0] for a, b in pairs), max(a[1] + b[1] for a, b in pairs)

    def errors(self, rows, depth, leaves):
        """The least error of a tree within both limits."""
        deeper = [
            self.errors(low, depth - 1, k) + self.errors(high, depth - 1, leaves - k)
            for _, low, high in (self.splits(rows) if depth else ())
            for k in range(1, leaves)
        ]
        return min([self.leaf_error(rows), *deeper])

    def leaves_within(self, rows, height):
        if self.constant(rows):
            return 1
        splits = self.splits(rows) if height else ()
        totals = (self.leaves_within(a, height - 1) + self.leaves_within(b, height - 1) for _, a, b in splits)
        return min(totals, default=float("inf"))


def random_plain(seed, *, max_vars=5, total=False, weighted=False):
    """Often with irrelevant or swappable variables, where the shortcuts are."""
    rng = random.Random(seed)
    n = rng.randint(1, max_vars)
    keep, ones = 1 if total else rng.choice([1, 0.8, 0.4]), rng.choice([0.5, 0.5, 0.2])
    counted, ignored = (rng.getrandbits(n) if rng.random() < 0.4 else 0 for _ in range(2))
    drawn = cache(lambda _: int(rng.random() < ones) if rng.random() < keep else None)
    values = {
        r: drawn((r & ~counted & ~ignored, (r & counted & ~ignored).bit_count())) for r in range(1 << n)
    }
    labels = {r: y for r, y in values.items() if y is not None}
    return Plain(n, labels, {r: rng.randint(1, 4) for r in labels} if weighted else None)


def random_biases(seed, n):
    rng = random.Random(seed)
    return [rng.choice([Fraction(1, 2), Fraction(1, 4), Fraction(3, 4), Fraction(1, 4)]) for _ in range(n)]
