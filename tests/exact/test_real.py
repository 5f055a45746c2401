import pickle
from fractions import Fraction

import mpmath
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import exactdt
from exactdt.exact.arithmetic import as_rational, parse_numbers, parse_rational
from exactdt.exact.real import Real, exact_text, log2, sqrt

F = Fraction
positive = st.fractions(min_value=F(1, 60), max_value=60, max_denominator=60)
factors = st.fractions(min_value=-5, max_value=5, max_denominator=6)


@given(positive, positive)
def test_identities_are_exact_ties(a, b):
    assert log2(a * b) == log2(a) + log2(b)
    assert sqrt(a * b * b) == b * sqrt(a)
    assert hash(sqrt(a * a)) == hash(a)
    assert not sqrt(a) + log2(b * 8) - 3 < log2(b) + sqrt(4 * a) / 2


@given(st.lists(st.tuples(factors, st.sampled_from([sqrt, log2]), positive), max_size=5), factors)
def test_signs_agree_with_sympy(terms, constant):
    number = sum((c * function(q) for c, function, q in terms), Real(constant))
    with mpmath.workdps(80):
        plain = {sqrt: mpmath.sqrt, log2: lambda x: mpmath.log(x, 2)}
        value = mpmath.mpf(1) * constant + sum(c * plain[f](mpmath.mpf(1) * q) for c, f, q in terms)
        assert (number > 0, number < 0) == (value > 1e-60, value < -1e-60)
    assert float(sympy.sympify(number)) == pytest.approx(float(value), abs=1e-12)
    assert pickle.loads(pickle.dumps(number)) == number


def test_a_difference_far_below_any_float_has_a_sign():
    tiny = F(1, 10**3000)
    assert log2(3 + tiny) > log2(F(3))
    assert sqrt(2 - tiny) < sqrt(F(2))


@pytest.mark.parametrize("rule", ["gini", "entropy", "km", "influence"])
def test_a_tiny_bias_breaks_a_tie(rule):
    assert exactdt.grow("x1 & x2", rule).root == "x1"
    assert exactdt.grow("x1 & x2", rule, bias="x1 = 1/2 + 10^-40").root == "x2"
    assert exactdt.certify("x1 & x2", rule, bias="x1 = 1/2 + 10^-40").checked


def test_gains_of_majority():
    assert exactdt.influence("majority(3)", "x1") == F(1, 2)
    assert exactdt.purity_gain("majority(3)", "x1") == F(1, 4)
    entropy = exactdt.purity_gain("majority(3)", "x1", rule="entropy").to_sympy()
    assert sympy.simplify(entropy - (sympy.Rational(3, 4) * sympy.log(3, 2) - 1)) == 0


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", F(1, 10)),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2**-2", F(1, 4)),
        ("1e-3", F(1, 1000)),
        ("1-2-3", -4),
    ],
)
def test_typed_numbers(text, value):
    assert parse_rational(text) == value


def test_lists_and_floats():
    assert parse_numbers("1..3, 2^4", most=9) == [1, 2, 3, 16]
    assert as_rational(0.1) == F(1, 10)
    assert len(exact_text(F(1, 10**5000))) == 5003


@pytest.mark.parametrize("text", ["1/0", "9^9^9", "1e999999999", "2^(1/2)", "__import__('os')", "", "(1"])
def test_bad_numbers(text):
    with pytest.raises(exactdt.InputError, match="column"):
        parse_rational(text)
