"""The checker accepts true certificates, and its findings equal those of brute force."""

import itertools
import random
from fractions import Fraction

import pytest
from checker.plain_certificates import as_bdd, as_rows, make, product, rows_of, table, tabulate

from exactdt.checker import Rejected, check, difference

TENT = {
    "pieces": [
        {"until": "1/3", "numerator": ["0", "3"], "denominator": ["1"]},
        {"until": "2/3", "numerator": ["1"], "denominator": ["1"]},
        {"until": "1", "numerator": ["6", "-6"], "denominator": ["2"]},
    ]
}


def random_function(rng, n, kind, *, total):
    on = rng.getrandbits(1 << n)
    if n and rng.random() < 0.3:  # make the last variable irrelevant
        half = 1 << n - 1
        on = on % (1 << half) * ((1 << half) + 1)
    specified = (1 << (1 << n)) - 1 if total else rng.getrandbits(1 << n) | rng.getrandbits(1 << n)
    function = table(n, on & specified, ~on & specified)
    if kind == "rows":
        return as_rows(function, lambda: rng.choice([1, 1, 2, 5]))
    return as_bdd(function, rng.sample(range(n), n)) if kind == "bdd" else function


@pytest.mark.parametrize("kind", ["table", "bdd", "rows"])
@pytest.mark.parametrize("rule", ["gini", "entropy", "km", "error", "influence", "phi"])
def test_greedy_ranges_equal_those_of_brute_force(kind, rule):
    rng = random.Random(kind + rule)
    for _ in range(12):
        n = rng.choice([0, 1, 2, 3, 3, 3, 4, 4])
        function = random_function(rng, n, kind, total=rule == "influence" or rng.random() < 0.5)
        biases = rng.choice([["1/2"], ["1/4"], ["1/2", "1/3", "2/3"]])
        greedy = {"rule": rule, "distribution": product(*rng.choices(biases, k=n))}
        if kind == "rows" and rng.random() < 0.6:
            greedy["distribution"] = {"kind": "rows"}
        if rng.random() < 0.3:
            greedy["slack"] = rng.choice(["1/4", "1/20", "1"])
        if rule == "phi":
            greedy["impurity"] = TENT
        certificate = make(function, greedy, swaps=rng.random() < 0.8)
        confirmed = check(certificate)
        assert {"leaves": confirmed.leaves, "height": confirmed.height} == certificate["claim"]
        assert confirmed.greedy.leaves == tuple(certificate["greedy"]["leaves"].values())


def test_every_partial_function_of_two_variables():
    for labels in itertools.product((0, 1, None), repeat=4):
        function = table(2, *(sum((y == label) << r for r, y in enumerate(labels)) for label in (1, 0)))
        for form in (function, as_rows(function)):
            certificate = make(form, {"rule": "gini", "distribution": product("1/2", "1/2")})
            assert check(certificate).leaves == certificate["claim"]["leaves"]


@pytest.mark.parametrize("form", [lambda f: f, as_rows])
def test_a_partial_function_with_no_essential_variable_needs_two_leaves_and_no_more(form):
    certificate = make(form(table(2, 0b1000, 0b0001)))
    del certificate["subfunctions"][1:]
    assert (check(certificate).leaves, check(certificate).height) == (2, 1)
    certificate["subfunctions"][0][3] = 3  # it depends on two variables, but a tree need not test both
    with pytest.raises(Rejected, match="proves only 2 leaves"):
        check(certificate)


def test_idle_variables_double_the_tree():
    function = tabulate(4, lambda a, b, c, d: b ^ c)
    confirmed = check(make(function, {"rule": "gini", "distribution": product(*["1/2"] * 4)}))
    assert (confirmed.greedy.leaves, confirmed.greedy.height) == ((4, 16), (2, 4))


@pytest.mark.parametrize("rule", ["gini", "entropy", "km", "influence"])
def test_a_bias_of_one_half_plus_a_hair_breaks_a_tie(rule):
    function = tabulate(2, lambda a, b: a & b)
    certificate = make(function, {"rule": rule, "distribution": product("1/2", "1/2")})
    assert certificate["greedy"]["ties"][0] == [0, [0, 1], False]
    certificate["greedy"]["distribution"]["biases"][0] = str(Fraction(1, 2) + Fraction(1, 10**200))
    with pytest.raises(Rejected, match=r"best variables at row 0 are \[1\]"):
        check(certificate)
    certificate["greedy"]["ties"][0][1] = [1]
    assert check(certificate).greedy.leaves == (3, 3)


def test_figure_6_on_random_read_once_formulas():
    rng = random.Random(6)
    for _ in range(20):
        terms = [[] for _ in range(rng.randrange(4))]
        for i in rng.sample(range(4), 4 if terms else 0):
            rng.choice([*terms, []]).append([i, rng.randrange(2)])
        function = tabulate(4, lambda *x, terms=terms: any(all(x[i] == b for i, b in t) for t in terms))
        certificate = make(rng.choice([function, as_rows(function)]), {"rule": "minterm", "terms": terms})
        assert check(certificate).greedy.leaves == (certificate["claim"]["leaves"],) * 2


def test_figure_7_on_random_weights():
    rng = random.Random(7)
    for _ in range(30):
        a, t = [Fraction(rng.randint(-6, 6), 2) for _ in range(4)], rng.randint(-5, 5)
        function = tabulate(4, lambda *x, a=a, t=t: sum(a[i] * (2 * x[i] - 1) for i in range(4)) > t)
        certificate = make(function, {"rule": "coeff", "weights": list(map(str, a)), "threshold": str(t)})
        assert check(certificate).greedy.leaves == (certificate["claim"]["leaves"],) * 2


def test_sameness_goes_by_names_across_kinds_and_orders():
    rng = random.Random(1)
    for _ in range(40):
        function = random_function(rng, 3, "table", total=False)
        other = rng.choice([function, random_function(rng, 3, "table", total=False)])
        if rng.random() < 0.5:
            other = other | {"off": hex(int(other["off"], 16) & ~(1 << rng.randrange(8)))}
        reversed_rows = as_rows(other)
        reversed_rows["variables"].reverse()
        reversed_rows["rows"] = [[x[::-1], y, w] for x, y, w in reversed_rows["rows"]]
        for first in (function, as_rows(function), as_bdd(function, [1, 0, 2])):
            for second in (other, reversed_rows, as_bdd(other, [0, 2, 1])):
                assert (difference(first, second) is None) == (rows_of(function) == rows_of(other))


def test_irrelevant_variables_and_weights_make_a_difference():
    assert "'x2'" in difference(table(1, 0b10), table(2, 0b1010))
    uneven, doubled = (as_rows(table(1, 0b10), iter(weights).__next__) for weights in ([1, 2], [2, 4]))
    for even in (table(1, 0b10), as_rows(table(1, 0b10), lambda: 2)):
        assert "weights" in difference(even, uneven)
        assert "weights" in difference(uneven, even)
        assert difference(even, as_rows(table(1, 0b10))) is None
    assert difference(uneven, doubled) is None
