"""The draws have the laws that they claim, and the confidence intervals are Clopper and Pearson's."""

import math
from collections import Counter
from fractions import Fraction as F
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from laws import assert_follows

from exactdt.exact import draws
from exactdt.exact.confidence import Rate
from exactdt.exact.draws import below, binomial, hypergeometric, offset, stream


@pytest.fixture(params=["one by one", "by rejection"])
def method(request, monkeypatch):
    if request.param == "by rejection":  # small counts, at which a wrong envelope or mode would show
        monkeypatch.setattr(draws, "_FEW_COINS", 0)
        monkeypatch.setattr(draws, "_FEW_DRAWS", 0)


@pytest.mark.parametrize(
    ("n", "p"), [(1, F(1, 3)), (7, F(1, 2)), (30, F(2, 7)), (200, F(1, 100)), (9, F(9, 10))]
)
def test_the_binomial_law(method, n, p):
    rng = Random(1)
    law = {k: math.comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)}
    assert_follows(Counter(binomial(rng, n, p) for _ in range(3000)), law)


@pytest.mark.parametrize(("total", "marked", "taken"), [(2, 1, 1), (20, 7, 9), (40, 35, 30), (200, 90, 31)])
def test_the_hypergeometric_law(method, total, marked, taken):
    rng = Random(2)
    law = {
        k: F(math.comb(marked, k) * math.comb(total - marked, taken - k), math.comb(total, taken))
        for k in range(taken + 1)
    }
    assert_follows(Counter(hypergeometric(rng, total, marked, taken) for _ in range(3000)), law)


@pytest.mark.parametrize("n", [2**63 + 1, 3**200])
def test_huge_counts_have_the_right_spread_down_to_the_last_bit(n):
    rng, p = Random(3), F(1, 3)
    counts = [binomial(rng, n, p) for _ in range(800)]
    sigma = math.isqrt(2 * n // 9)
    bins = Counter(max(-2, min(1, (count - n // 3) // sigma)) for count in counts)
    assert_follows(bins, {-2: 0.158655, -1: 0.341345, 0: 0.341345, 1: 0.158655})
    assert_follows(Counter(count % 4 for count in counts), dict.fromkeys(range(4), 0.25))


def test_a_rare_event_among_huge_counts_is_poisson():
    rng = Random(4)
    law = {k: math.exp(-2) * 2**k / math.factorial(k) for k in range(30)}
    assert_follows(Counter(binomial(rng, 2**80, F(1, 2**79)) for _ in range(1500)), law)


@given(st.integers(0, 2**70), st.integers(0, 2**70), st.integers(0, 2**70), st.integers(0, 9))
def test_draws_stay_in_their_support(a, b, c, seed):
    rng, (taken, marked, total) = Random(seed), sorted((a, b, c))
    assert max(0, taken + marked - total) <= hypergeometric(rng, total, marked, taken) <= taken
    assert 0 <= binomial(rng, taken, F(marked, total or 1)) <= taken
    assert 0 <= below(rng, total + 1) <= total
    assert abs(offset(rng, F(total + 1))) < total + 1


def test_a_seed_gives_the_same_counts_everywhere():
    rng = stream(7, "examples")
    found = (
        binomial(rng, 100, F(1, 3)),
        binomial(rng, 2**70, F(1, 3)),
        hypergeometric(rng, 10**9, 10**8, 10**7),
    )
    assert found == (39, 393530540241620250971, 1000480)
    assert stream(1, "a").getrandbits(64) not in (
        stream(-1, "a").getrandbits(64),
        stream(1, "b").getrandbits(64),
    )


@given(st.integers(1, 60), st.data())
def test_an_interval_is_the_tightest_on_its_grid(trials, data):
    rate, step = Rate(data.draw(st.integers(0, trials)), trials), F(1, 10_000)

    def chance(p, counts):
        return sum(math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in counts)

    above, under = range(rate.successes, trials + 1), range(rate.successes + 1)
    assert rate.lower == 0 or chance(rate.lower, above) <= F(1, 40)
    assert rate.upper == 1 or chance(rate.upper, under) <= F(1, 40)
    assert chance(rate.lower + step, above) >= F(1, 40) <= chance(rate.upper - step, under)


def test_well_known_intervals():
    assert str(Rate(5, 10)) == "5/10 [0.1870, 0.8130]"  # 0.18709 and 0.81291, rounded outward
    assert str(Rate(0, 100)) == "0/100 [0.0000, 0.0363]"
