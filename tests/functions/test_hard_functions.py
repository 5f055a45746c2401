"""The slides' hard functions, the codes behind them, and smoothed distributions."""

import math
from fractions import Fraction as F
from functools import reduce
from itertools import combinations
from random import Random

import pytest

from exactdt import InputError, parse
from exactdt.functions.codes import generator_rows
from exactdt.functions.distribution import Product, balanced, smoothed


@pytest.mark.parametrize("k", range(1, 6))
@pytest.mark.parametrize("distance", [1, 2, 3, 7, 240])
def test_a_code_has_its_distance_and_a_linear_length(k, distance):
    rows, length = generator_rows(k, distance)
    words = [reduce(set.__xor__, map(set, chosen)) for r in range(k) for chosen in combinations(rows, r + 1)]
    assert min(map(len, words)) >= distance
    assert max(map(max, rows)) < length <= k + 1 + math.log(2**k * 3**distance, 1.5)


def address(row, k):
    return sum((row >> i ^ row >> k) % 2 << i for i in range(k))


@pytest.mark.parametrize("k", [1, 2, 3])
def test_coded_addressing_by_its_definition(k):
    f = parse(f"coded_addressing({k})")
    assert f.n == k + 1 + 2**k
    assert all(f.value(row) == row >> k + 1 + address(row, k) & 1 for row in range(2**f.n))
    assert parse(f"coded_addressing({k}, 1)") == parse(f"addressing({k})")
    assert parse(f"agnostic_addressing({k}, 1)") == f


def test_agnostic_addressing_by_its_definition():
    f = parse("agnostic_addressing(3, 1/4)")
    assert f.n == 6
    for row in range(64):
        assert f.value(row) == [row >> 4 & 1, row >> 5 & 1, 0, 0, 0, 1, 1, 1][address(row, 3)]


@pytest.mark.parametrize(
    "text", ["xor_addressing(2, 2)", "coded_addressing(2, 5)", "agnostic_addressing(2, 0, 3)"]
)
def test_the_groups_of_a_family_are_those_of_its_table(text):
    f = parse(text)
    plain = parse(f"table({f.n}, {f.table()[0]:#x})")
    assert f.space.groups(f.root) == plain.space.groups(plain.root)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("coded_addressing()", "takes 1 or 2 arguments"),
        ("coded_addressing(2, 0)", "at least 1"),
        ("coded_addressing(12)", "at most 11 bits"),
        ("coded_addressing(2, 10^9)", "4,096 variables"),
        ("coded_addressing(10, 4000)", "4,096 variables"),
        ("agnostic_addressing(3, 1/8)", "an even number"),
        ("agnostic_addressing(3, 1/3)", "an even number"),
        ("agnostic_addressing(3, 2)", "from 0 to 1"),
    ],
)
def test_bad_arguments(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_smoothing_fills_its_interval_and_stays_inside():
    biases = smoothed(Product((F(1, 10),) * 2000), F(1, 10), Random(0)).biases
    assert 0 < min(biases) < F(1, 500) and F(99, 500) < max(biases) < F(1, 5)
    assert abs(sum(biases) / 2000 - F(1, 10)) < F(1, 200)
    biases = balanced(2000, Random(0)).biases
    assert F(1, 100) < min(biases) < F(1, 50) and F(49, 50) < max(biases) < F(99, 100)
