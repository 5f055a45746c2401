from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

import exactdt
from exactdt import BooleanFunction, InputError, Symmetry, parse
from exactdt.functions.classes import CLASSES
from exactdt.functions.classes.symmetry import flip, swap
from exactdt.functions.cubes import every_row
from exactdt.greedy.rules import RULES
from exactdt.measures.registry import MEASURES, Parameter


def specimen(seed, n):
    """From every class, since random tables alone nearly always have every measure at n."""
    random = Random(seed)
    return random.choice(list(CLASSES.values())).sample(n, random)


def packing(blocks, used=0):
    free = [block for block in blocks if not block & used]
    return max((1 + packing(free[k + 1 :], used | block) for k, block in enumerate(free)), default=0)


def by_definition(f):
    rows, bits = range(1 << f.n), [1 << i for i in range(f.n)]
    v = [f.value(x) for x in rows]
    return {
        "relevant": sum(any(v[x] != v[x ^ b] for x in rows) for b in bits),
        "sensitivity": max(sum(v[x] != v[x ^ b] for b in bits) for x in rows),
        "block_sensitivity": max(packing([b for b in rows if v[x] != v[x ^ b]]) for x in rows),
        "certificate_complexity": max(
            min(s.bit_count() for s in rows if all(v[y] == v[x] for y in rows if not (x ^ y) & s))
            for x in rows
        ),
        "degree": max(
            (s.bit_count() for s in rows if sum((-1) ** (x & s).bit_count() * v[x] for x in rows)), default=0
        ),
    }


def test_complexity_measures_match_their_definitions():
    small = [f for n in range(5) for f in CLASSES["all"].members(n, Symmetry.OUTPUT)]
    found = [by_definition(f) for f in small]
    assert any(m["sensitivity"] < m["block_sensitivity"] for m in found)
    larger = [specimen(seed, 5) for seed in range(15)]
    for f, expected in zip(small + larger, found + list(map(by_definition, larger)), strict=True):
        assert {name: getattr(exactdt, name)(f) for name in expected} == expected, f


@pytest.mark.parametrize(
    ("text", "s", "bs", "c", "degree", "height"),
    [
        ("majority(7)", 4, 4, 4, 7, 7),
        ("parity(6)", 6, 6, 6, 6, 6),
        ("addressing(2)", 3, 3, 3, 3, 3),
        ("tribes(3, 3)", 3, 3, 3, 9, 9),
        ("compose((a^b) | (b^c), (a^b) | (b^c))", 9, 9, 9, 4, 9),  # not-all-equal, iterated
    ],
)
def test_known_values(text, s, bs, c, degree, height):
    measures = ("sensitivity", "block_sensitivity", "certificate_complexity", "degree", "opt_height")
    assert [getattr(exactdt, name)(text) for name in measures] == [s, bs, c, degree, height]


@pytest.mark.parametrize("seed", range(20))
def test_tree_measures_match_certify(seed):
    f, rule = specimen(seed, 3 + seed % 5), ("gini", "error", "influence")[seed % 3]
    result = exactdt.certify(f, rule, bias="1/3", engine="search", check=False)
    assert (exactdt.opt_leaves(f), exactdt.opt_height(f)) == (result.optimum.leaves, result.optimum.height)
    exactdt.max_leaves(f, rule)  # what is remembered of another distribution must not be used
    for end, measure in product(("min", "max"), ("leaves", "height")):
        expected = getattr(getattr(result.greedy, measure), end)
        assert getattr(exactdt, f"{end}_{measure}")(f, rule, bias="1/3") == expected


@pytest.mark.parametrize("seed", range(8))
def test_influences_match_their_definition(seed):
    f, bias = specimen(seed, 4), [Fraction(k, 7) for k in (1, 2, 4, 6)]
    weight = [prod(b if x >> i & 1 else 1 - b for i, b in enumerate(bias)) for x in range(16)]
    each = [sum(weight[x] for x in range(16) if f.value(x) != f.value(x ^ 1 << i)) for i in range(4)]
    assert exactdt.total_influence(f, bias=bias) == sum(each)
    assert exactdt.max_influence(f, bias=bias) == max(each)
    assert exactdt.probability(f, bias=bias) == sum(weight[x] * f.value(x) for x in range(16))


@pytest.mark.parametrize("name", MEASURES)
def test_each_measure_has_the_symmetry_on_which_a_hunt_relies(name):
    measure = MEASURES[name]

    def value(table, bias, variable, rule):
        given = {Parameter.RULE: rule, Parameter.VARIABLE: variable, Parameter.NUMBER: Fraction(1, 8)}
        options = {"bias": bias} if measure.biased else {}
        return measure.compute(
            BooleanFunction.from_table(4, table), *map(given.get, measure.parameters), **options
        )

    for seed in range(25):
        table, rule = specimen(seed, 4).table()[0], RULES[("gini", "entropy", "error", "influence")[seed % 4]]
        a, b, c, d = Random(seed).choices([Fraction(1, 4), Fraction(1, 2), Fraction(2, 3)], k=4)
        images = {
            Symmetry.RENAMING: (swap(table, 0, 2, 4), [c, b, a, d], "x3"),
            Symmetry.NEGATION: (flip(table, 0, 4), [1 - a, b, c, d], "x1"),
            Symmetry.OUTPUT: (table ^ every_row(4), [a, b, c, d], "x1"),
        }
        for symmetry, image in images.items():
            if symmetry <= measure.symmetry:
                assert value(*image, rule) == value(table, [a, b, c, d], "x1", rule)


def test_partial_functions():
    f = BooleanFunction.from_table(2, 0b1000, 0b0001)
    assert (exactdt.opt_leaves(f), exactdt.opt_height(f), exactdt.max_leaves(f)) == (2, 1, 2)
    for name in ("sensitivity", "block_sensitivity", "certificate_complexity", "degree", "total_influence"):
        with pytest.raises(InputError, match="needs a total function"):
            getattr(exactdt, name)(f)


def test_large_functions():
    assert exactdt.relevant(parse("majority(101)", vars=200)) == 101
    with pytest.raises(InputError, match="truth table has from 0 to 26 variables"):
        exactdt.degree("majority(101)")
