from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactdt import BooleanFunction, parse, relevant
from exactdt.functions.classes import CLASSES
from exactdt.functions.printing import formula_of, short_formula


def table_of(formula, n):
    return parse(formula, vars=n).table()[0]


def test_every_function_of_three_variables_parses_again():
    for table in range(256):
        assert table_of(short_formula(BooleanFunction.from_table(3, table)), 3) == table


@given(st.integers(0, 6), st.randoms(use_true_random=False))
def test_a_formula_agrees_with_a_partial_function_on_its_rows(n, random):
    values, specified = random.getrandbits(1 << n), random.getrandbits(1 << n) | random.getrandbits(1 << n)
    f = BooleanFunction.from_table(n, values & specified, ~values & specified)
    assert table_of(short_formula(f, max_literals=999), n) & specified == values & specified


@pytest.mark.parametrize("seed", range(12))
def test_a_read_once_function_names_each_variable_once(seed):
    f = CLASSES["read_once_formula"].sample(10, Random(seed))
    formula = formula_of(f)
    assert formula.literals == relevant(f)
    assert table_of(formula.text, 10) == f.table()[0]


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("majority(3)", "x1&x2 | x1&x3 | x2&x3"),
        ("parity(5)", "x1 ^ x2 ^ x3 ^ x4 ^ x5"),
        ("a <-> b", "a ^ ~b"),
        ("a&c | a&d | b&c | b&d", "(a | b)&(c | d)"),
        ("a&b ^ c | d", "d | (c ^ a&b)"),
        ("a | ~a", "1"),
        ('"and" & ~"<b>\\"q\\"</b>"', '~"<b>\\"q\\"</b>"&"and"'),
    ],
)
def test_known_formulas(text, short):
    assert short_formula(parse(text)) == short


def test_it_gives_up_on_long_formulas():
    assert short_formula(parse("majority(9)")) is None
    assert short_formula(parse("majority(15)"), max_literals=10**9) is None
    assert short_formula(parse("majority(101)")) is None
    assert short_formula(parse("majority(3)"), max_literals=5) is None
