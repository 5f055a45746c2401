"""Two results against oracles that share no code with the product: truth tables and closed forms."""

import random
from fractions import Fraction as F
from functools import cache
from itertools import product
from math import prod

import pytest
from mpmath import mp

from exactdt import certify
from proofs_checks.blqt_memory_first import first_c

HIGH = mp.clone()
HIGH.dps = 60
INSIDE, ROUNDING = 1 - F(1, 10**20), HIGH.mpf(10) ** -50
IMPURITIES = {
    "gini": lambda p: 4 * p * (1 - p),
    "error": lambda p: 2 * min(p, 1 - p),
    "km": lambda p: 2 * HIGH.sqrt(p * (1 - p)),
    "entropy": lambda p: -sum(x * HIGH.log(x, 2) for x in (p, 1 - p) if x),
}


def real(x):
    return HIGH.mpf(x.numerator) / x.denominator


def ranges_under_estimates(table, biases, rule, eps):
    """The (least, greatest) leaves and height of Figure 4, from a closed box just inside the open one."""

    def near(x):
        low, high = max(x - eps * INSIDE, F(0)), min(x + eps * INSIDE, F(1))
        return [real(y) for y in (low, high, x, F(1, 2)) if low <= y <= high]

    def fix(cube, i, value):
        return (*cube[:i], value, *cube[i + 1 :])

    @cache
    def mean(cube):
        if None not in cube:
            return F(table >> sum(bit << i for i, bit in enumerate(cube)) & 1)
        i = cube.index(None)
        return (1 - biases[i]) * mean(fix(cube, i, 0)) + biases[i] * mean(fix(cube, i, 1))

    @cache
    def terms(weight, p):
        return [w * IMPURITIES[rule](q) for w, q in product(near(weight), near(p))]

    def extreme(which, cube, i):
        return sum(which(terms(w, mean(fix(cube, i, b)))) for b, w in enumerate((1 - biases[i], biases[i])))

    @cache
    def trees(cube):
        if mean(cube) in (0, 1):
            return {(1, 0)}
        free = [i for i, bit in enumerate(cube) if bit is None]
        bar = min(extreme(max, cube, i) for i in free) + ROUNDING
        return {
            (low[0] + high[0], 1 + max(low[1], high[1]))
            for i in free
            if extreme(min, cube, i) <= bar
            for low, high in product(trees(fix(cube, i, 0)), trees(fix(cube, i, 1)))
        }

    return [(min(values), max(values)) for values in zip(*trees((None,) * len(biases)), strict=True)]


def random_case(seed):
    rng = random.Random(seed)
    n = rng.choice((3, 4, 4, 5))
    relevant = n - rng.choice((0, 0, 1, 2))
    junta = rng.getrandbits(2**relevant)
    table = sum((junta >> row % 2**relevant & 1) << row for row in range(2**n))
    biases = [rng.choice((F(1, 2), F(1, 4), F(2, 3))) if seed % 2 else F(1, 2) for _ in range(n)]
    return table, biases, rng.choice(list(IMPURITIES)), F(1, rng.choice((5, 8, 16, 32, 64, 96, 256, 4096)))


@pytest.mark.parametrize("seed", range(40))
def test_the_trees_that_estimates_allow(seed):
    table, biases, rule, eps = random_case(seed)
    found = certify(f"table({len(biases)}, {table})", rule, bias=biases, accuracy=eps, check=False).greedy
    assert [(r.min, r.max) for r in (found.leaves, found.height)] == ranges_under_estimates(
        table, biases, rule, eps
    )


def memory_comes_first(k, c, first_bias):
    """For Gini on xor_addressing(k, c), where a gain is 4q(1 − q)·gap². All other biases are 1/100."""
    q = F(1, 100)
    rest = (1 - 2 * q) ** (c * k - 1)

    def law(biases):
        leans = [(1 - 2 * bias) * rest for bias in biases]
        return [prod((1 + (-1) ** (a >> i) * lean) / 2 for i, lean in enumerate(leans)) for a in range(2**k)]

    biases = [first_bias, *[q] * (k - 1)]
    laws = [[law([*biases[:i], F(b), *biases[i + 1 :]]) for b in (0, 1)] for i in range(k)]
    shifts = [[one - zero for zero, one in zip(*pair, strict=True)] for pair in laws]
    gains = [q * (1 - q) * chance**2 for chance in law(biases)]

    @cache
    def holds(memory):
        untested = [a for a, mean in enumerate(memory) if mean == q]
        if not untested:
            return True
        best = max(gains[a] for a in untested)
        gaps = [sum(s * mean for s, mean in zip(shift, memory, strict=True)) for shift in shifts]
        return all(b * (1 - b) * gap**2 < best for b, gap in zip(biases, gaps, strict=True)) and all(
            holds((*memory[:a], bit, *memory[a + 1 :]))
            for a in untested
            if gains[a] == best
            for bit in (1, 0)
        )

    return holds((q,) * 2**k)


@pytest.mark.parametrize(
    ("k", "first_bias", "c"), [(1, F(1, 100), 55), (2, F(1, 100), 44), (1, F(1, 2), 115), (2, F(1, 2), 76)]
)
def test_the_first_c_at_which_the_memory_comes_first(k, first_bias, c):
    assert next(size for size in range(1, 200) if memory_comes_first(k, size, first_bias)) == c
    assert first_c(k, "gini", first_bias) == c
