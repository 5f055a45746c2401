from fractions import Fraction

import pytest
from brute_force import Plain, random_biases, random_plain

from exactdt import InputError, certify, grow, parse

IMPURITIES = ["gini", "entropy", "km", "error"]


def extremes(pairs):
    leaves, heights = zip(*pairs, strict=True)
    return {
        "leaves": {"min": min(leaves), "max": max(leaves)},
        "height": {"min": min(heights), "max": max(heights)},
    }


def confirm(f, plain, rule, bias=None, slack=Fraction(0)):
    pairs = plain.greedy(rule, plain.rows, slack)
    result = certify(f, rule, bias=bias, slack=slack)
    assert result.checked
    assert result.greedy.to_json() == extremes(pairs)
    assert (result.verdict == "optimal") == (pairs == {plain.optimum(plain.rows)})
    assert (result.costly_split is None) == (result.verdict == "optimal")
    if not slack:
        grown = {ties: grow(f, rule, bias=bias, ties=ties) for ties in ("first", "best", "worst", "random")}
        shapes = {ties: (tree.leaves, tree.height) for ties, tree in grown.items()}
        assert (shapes["best"], shapes["worst"]) == (min(pairs), max(pairs))
        assert set(shapes.values()) <= pairs
        assert all(tree.error == 0 for tree in grown.values())


@pytest.mark.parametrize("rule", [*IMPURITIES, "influence"])
def test_every_tie_break_against_brute_force(rule):
    for seed in range(70):
        plain = random_plain(seed, total=rule == "influence", weighted=True)
        f, biases = plain.as_table(), random_biases(seed, plain.n)
        confirm(f, Plain.of(f), rule)
        confirm(f, Plain.of(f, biases), rule, biases)
        confirm(f, Plain.of(f), rule, slack=Fraction(1, 8))
        confirm(plain.as_data_set(), plain, rule)
        confirm(plain.as_data_set(), Plain.of(f, biases), rule, biases)


def test_first_tie_is_the_first_untested_variable_relevant_or_not():
    assert grow(parse("x2 ^ x3", vars=4)).root == "x1"
    assert grow(parse("x2 ^ x3", vars=4), "influence").root == "x2"


@pytest.mark.parametrize(
    ("text", "rule", "leaves"),
    [
        ("~a&b | c&~d&e", "minterm", 9),
        ("tribes(2, 6)", "minterm", 127),
        ("ltf([5, -3, 2, 2, -1], 1)", "coeff", 12),
        ("a&b | a&c | b&c", "coeff", 6),
        ("1", "minterm", 1),
        ("0", "coeff", 1),
    ],
)
def test_learners_of_formulas_and_weights(text, rule, leaves):
    result = certify(text, rule)
    assert (result.verdict, result.checked, result.greedy.leaves.max) == ("optimal", True, leaves)


def test_coeff_follows_the_given_weights():
    assert grow("ltf([2, 2, 3], 0)", "coeff").root == "x3"
    assert grow("ltf([2, 2, 3], 0)", "influence").root == "x1"


@pytest.mark.parametrize(("text", "rule"), [("majority(3)", "minterm"), ("tribes(2, 2)", "coeff")])
def test_a_function_outside_the_class_is_refused(text, rule):
    with pytest.raises(InputError, match="is not one"):
        certify(text, rule)


def test_influence_needs_a_total_function():
    with pytest.raises(InputError, match="total"):
        certify(Plain(2, {0: 0, 3: 1}).as_table(), "influence")


def test_an_even_majority_leaf_says_0():
    result = grow("parity(2)", max_depth=0)
    assert (result.tree.value(0), result.error) == (0, Fraction(1, 2))


@pytest.mark.parametrize("option", ["slack", "accuracy"])
def test_wider_ties_never_narrow_the_range(option):
    widened = 0
    for seed in range(25):
        f = random_plain(seed).as_table()
        plain = last = certify(f).greedy
        assert certify(f, **{option: 0}).greedy == plain
        for value in ("1/1000", "1/50", "1/8", "2"):
            found = certify(f, **{option: value}).greedy
            for old, new in ((last.leaves, found.leaves), (last.height, found.height)):
                assert new.min <= old.min <= old.max <= new.max
            last = found
        widened += last != plain
    assert widened


def test_estimates_are_said_to_be_unchecked():
    assert certify("x1 & x2", accuracy="1/100").unchecked == ("greedy",)


def test_a_depth_budget_is_whole():
    with pytest.raises(InputError, match="whole number"):
        grow("a & b & c", max_depth=1.5)
