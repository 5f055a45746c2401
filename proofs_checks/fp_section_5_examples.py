"""Fiat and Pechyony, Section 5 and the end of Appendix C: learning from examples (Lemma 12, Theorem 2)."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

from exactdt.claims import Check, Checks, Row, Scope, cases, claim, compare, symbolically, undecided
from exactdt.errors import Stop, Undecided
from exactdt.exact.confidence import Rate
from exactdt.exact.draws import stream
from exactdt.exact.estimates import Estimates
from exactdt.exact.impurity import GINI, HALF
from exactdt.exact.real import to_ball
from exactdt.functions.cubes import WHOLE, Cube
from exactdt.functions.distribution import Bias
from exactdt.functions.families import over_variables
from exactdt.functions.function import BooleanFunction
from exactdt.functions.notation import parse_function
from exactdt.greedy import statistical
from exactdt.greedy.approximate import DTApproxPG
from exactdt.greedy.learners import AnyEstimates
from exactdt.greedy.rules import impurity_of
from exactdt.greedy.sample import Batch, Sample, draw_sample
from exactdt.greedy.topdown import Ranges, grow_tree, ranges
from exactdt.jobs.training import Training
from exactdt.jobs.trials import run_trials
from exactdt.measures import opt_height, opt_leaves
from proofs_checks.fp_optimality import (
    PAPER,
    THREE,
    explained,
    read_once_dnfs,
    threshold_functions,
    up_to_symmetry,
)

DELTA = Fraction(1, 10)  # the δ of the sampled claims
RUNS = 40  # if all succeed, the confidence interval lies above 1 − δ

_SMALL = (("x2", 3), ("x1 & ~x2", 3), ("x1&x2 | x3", 4), ("majority(3)", 3), ("ltf([3, 2, 1, -1], 0)", 4))
_PAST_64_BITS = ("read_once_dnf(1, 6)", 7)
_LARGE = (("read_once_dnf(2, 2)", 30), ("majority(5)", 6), ("read_once_dnf(3, 4)", 12), ("majority(7)", 7))


@claim("fp.lemma-12", over=up_to_symmetry("all", 4), source=f"{PAPER}, Lemma 12")
def probability_is_dyadic(f: BooleanFunction, bias: Bias = None) -> Check:
    """Under the uniform distribution, Pr[f = 1] is a multiple of 2^−h if f has a tree of height h."""
    p, h = f.probability(bias), opt_height(f)  # the least h has the coarsest grid
    names, where = ("Pr[f = 1]·2^h", "its whole part"), f"Pr[f = 1] = {p} and h = {h}"
    return explained(compare(p * 2**h, "==", int(p * 2**h), names=names, where=where), f, bias=bias)


def target(function: str, n: int) -> BooleanFunction:
    return over_variables(parse_function(function), n)


def has_least_ranges(f: BooleanFunction, found: Ranges) -> Checks:
    leaves, height = ("greedy's most leaves", "least leaves"), ("greedy's greatest height", "least height")
    yield compare(found.leaves.max, "==", opt_leaves(f), names=leaves)
    yield compare(found.height.max, "==", opt_height(f), names=height)


def is_likely(rate: Rate, event: str) -> Check:
    """Whether the chance is at least 1 − δ, as far as its confidence interval tells."""
    if rate.lower < 1 - DELTA <= rate.upper:
        return undecided(f"{event} in {rate} runs, and that interval has 1 − δ inside it")
    return compare(rate.upper, ">=", 1 - DELTA, names=(f"upper bound on the chance that {event}", "1 − δ"))


def cubes(h: int, n: int) -> int:
    """The number of nodes of depth at most h that any tree could have."""
    return sum(math.comb(n, depth) << depth for depth in range(h + 1))


def sufficient_samples(h: int, n: int, delta: Fraction = DELTA) -> int:
    """16·2^(9h)·⌈log₂((2n + 3)N/δ)⌉, for N `cubes`. For a fixed n that is O(2^(9h) ln(1/δ))."""
    return 16 * (1 << 9 * h) * (math.ceil((2 * n + 3) * cubes(h, n) / delta) - 1).bit_length()


@claim(
    "fp.lemma-c3",
    over=(read_once_dnfs(7) + threshold_functions(5)).each(rule=THREE),
    full=(read_once_dnfs(11) + threshold_functions(6)).each(rule=THREE),
    source=f"{PAPER}, Lemma C3",
    note="The text prints 2^(4n). It is read as 2^(4h), as in Lemma C2, which allows more error.",
)
def estimates_suffice(f: BooleanFunction, rule: str) -> Checks:
    """For a read-once DNF or a threshold function of least height h, DTApproxPG builds a tree with the fewest
    nodes and the least height, under every set of estimates within 1/(4·2^(4h)) and every tie-break."""
    accuracy = statistical.split_accuracy(opt_height(f))
    yield from has_least_ranges(f, ranges(AnyEstimates(f, impurity_of(rule), accuracy)))


def _union_bound(h: int, n: int, delta: Fraction) -> Checks:
    """Each cube gets half of its share of the examples (Chernoff), and then good estimates (Hoeffding).

    These are of Pr[f = 1], and of Pr[xᵢ = 1] for each of the n variables.
    """
    from flint import ctx

    m, eps = sufficient_samples(h, n, delta), statistical.split_accuracy(h)
    share = Fraction(m, 2**h)
    with ctx.workprec(128):
        starved, misled = to_ball(-share / 8).exp(), 2 * to_ball(-2 * eps**2 * share / 2).exp()
        failure = cubes(h, n) * (starved + (n + 1) * misled)
        mantissa, exponent = failure.upper().man_exp()
    bound = int(mantissa) * Fraction(2) ** int(exponent)
    yield compare(bound, "<=", delta, names=("bound on the chance of a bad estimate", "δ"))


def _is_accurate(f: BooleanFunction, sample: Sample, eps: Fraction) -> bool:
    """Whether all four estimates of every variable are within ε, at each inner node of the learnt tree."""
    masses, tree = f.masses(), grow_tree(DTApproxPG(sample, GINI))

    def holds_below(place: int, cube: Cube) -> bool:
        node = tree.nodes[place]
        if isinstance(node, int):
            return True
        g, seen = f.space.restrict(f.root, cube), sample.splits(cube)
        pairs = [(Estimates.exact(split), Estimates.exact(masses.split(g, i))) for i, split in seen.items()]
        return (
            len(seen) == f.n - cube.fixed.bit_count()
            and all(abs(vars(a)[key] - vars(b)[key]) < eps for a, b in pairs for key in vars(a))
            and all(map(holds_below, node[1:], sample.children(cube, node.variable)))
        )

    return holds_below(tree.root, WHOLE)


def runs_on(*targets: tuple[str, int]) -> Scope:
    """Each target is a function and its number of variables."""
    text = f"{RUNS} seeded runs on each of {len(targets)} functions, at δ = {DELTA}"
    return cases(targets, text, evidence="sampled")


@claim(
    "fp.lemma-c4",
    over=runs_on(*_SMALL),
    full=runs_on(*_SMALL, _PAST_64_BITS, *_LARGE),
    source=f"{PAPER}, Lemma C4",
    gap="its union bound counts the nodes of one tree, but not the n variables at each, nor that the tree "
    "depends on the examples. With N subcubes that fix at most h variables, "
    "16·2^(9h)·⌈log₂((2n + 3)N/δ)⌉ examples suffice, which is within the stated bound only for a fixed n.",
    note="The words “for a fixed n” are not in the paper, and are needed: see fp.theorem-2.any-width.",
)
def examples_give_estimates(function: str, n: int) -> Checks:
    """For a fixed n, O(2^(9h) ln²(1/δ)) uniform examples of a read-once DNF or a threshold function give
    every estimate at every inner node within 1/(4·2^(4h)), with probability at least 1 − δ."""
    f = target(function, n)
    h = opt_height(f)
    for delta in (HALF, DELTA, Fraction(1, 10**9)):
        yield from _union_bound(h, n, delta)
    m, eps = sufficient_samples(h, n), statistical.split_accuracy(h)
    samples = (draw_sample(f, f.distribution(), m, stream(seed, "examples")) for seed in range(RUNS))
    accurate = Rate(sum(_is_accurate(f, sample, eps) for sample in samples), RUNS)
    yield Row(
        "Runs with every estimate accurate",
        {"function": function, "n": n, "h": h, "examples": m, "accurate": str(accurate)},
    )
    yield is_likely(accurate, "every estimate is accurate")


def optimal_runs(training: Training) -> Rate:
    """How often the tree is correct, with the fewest leaves and the least height."""
    result = run_trials([training], RUNS)
    if result.stopped or result.rows[0].optimal is None:
        raise Undecided(result.stopped or Stop.TIME)
    return result.rows[0].optimal


@claim(
    "fp.theorem-2.fixed-width",
    over=runs_on(*_SMALL, _PAST_64_BITS).each(rule=THREE),
    full=runs_on(*_SMALL, _PAST_64_BITS, *_LARGE).each(rule=THREE),
    source=f"{PAPER}, Theorem 2, repaired",
    note="The runs take the explicit sample size of fp.lemma-c4, and the worst tie-break.",
)
def examples_suffice(function: str, n: int, rule: str) -> Checks:
    """For a fixed n, from O(2^(9h) ln²(1/δ)) uniform examples of a read-once DNF or a threshold function,
    DTApproxPG builds a correct tree with the fewest nodes and the least height, with probability at least
    1 − δ."""
    f = target(function, n)
    m = sufficient_samples(opt_height(f), n)
    optimal = optimal_runs(
        Training(function=f, rule=impurity_of(rule), distribution=f.distribution(), samples=m, ties="worst")
    )
    yield Row(
        "Runs of DTApproxPG",
        {"function": function, "n": n, "rule": rule, "examples": m, "optimal": str(optimal)},
    )
    yield is_likely(optimal, "the tree is optimal")


def _tie_chances(m: int, n: int) -> dict[int, Fraction]:
    """Over every sample of x1 with both labels: the chance that so many others tie with x1 at the root."""
    found: Counter[int] = Counter()
    for rows in product(product((0, 1), repeat=n), repeat=m):
        sample = Sample([f"x{i + 1}" for i in range(n)], [Batch(row[0], 1, row) for row in rows], Random(0))
        if all(sample.counts(WHOLE)):
            best = DTApproxPG(sample, GINI).best_splits(WHOLE).variables
            found[best.bit_count() - 1 if best & 1 else -1] += 1
    return {ties: Fraction(count, found.total()) for ties, count in found.items()}


@claim(
    "fp.theorem-2.any-width",
    over=symbolically("f = x1 among n = 2^(m+1) variables, for every number m of examples"),
    expected="refuted",
    repaired_by="fp.theorem-2.fixed-width",
    source=f"{PAPER}, Theorem 2",
    note="A factor log n is missing, here and in Theorem 3. Take f = x1 and m examples. An irrelevant "
    "variable equals x1 or its negation on all of them with probability p = 2^(1−m), and then ties with it. "
    "So a random tie-break finds x1 with probability at most (1 − (1 − p)^n)/(np) < 1/(np). For any other "
    "tie-break, the same bound holds on average over which variable is f.",
)
def examples_suffice_at_any_width() -> Checks:
    """However many variables there are, from O(2^(9h) ln²(1/δ)) uniform examples of a read-once DNF or a
    threshold function, DTApproxPG builds a correct tree with probability at least 1 − δ."""
    import sympy

    for size, width in ((2, 3), (3, 3)):
        tie = Fraction(2, 2**size)
        law = {t: math.comb(width - 1, t) * tie**t * (1 - tie) ** (width - 1 - t) for t in range(width)}
        if _tie_chances(size, width) != law:
            yield undecided("the learner's ties do not follow the binomial law on which the bound rests")
            return
    for size in (3, 4, 5):
        f = target("x1", 2 ** (size + 1))
        training = Training(function=f, rule=GINI, distribution=f.distribution(), samples=size, ties="random")
        yield Row(
            "Runs of DTApproxPG on x1", {"examples": size, "n": f.n, "correct": str(optimal_runs(training))}
        )
    # With T ~ Binomial(n − 1, p) ties, x1 wins with chance E[1/(1 + T)] = (1 − (1 − p)^n)/(np) < 1/(np).
    m = sympy.Symbol("m", positive=True, integer=True)
    bound = Fraction(str(sympy.simplify(1 / (2 ** (m + 1) * 2 ** (1 - m)))))
    yield compare(
        bound,
        ">=",
        HALF,
        names=("upper bound on the chance of a correct tree", "1 − δ"),
        where="δ = 1/2 and n = 2^(m+1), for every m",
        command=("grow", "x1", "--vars", "512", "--samples", "8", "--ties", "random", "--trials", "100"),
    )
