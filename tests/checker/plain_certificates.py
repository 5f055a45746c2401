"""Certificates made, and claims judged, by brute force over subcubes. Nothing here is clever or fast."""

import itertools
from collections import namedtuple
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache
from math import prod

WIDE = Context(prec=80)
Row = namedtuple("Row", "bits label weight")


def names(n):
    return [f"x{i + 1}" for i in range(n)]


def table(n, on, off=None):
    off = (1 << (1 << n)) - 1 ^ on if off is None else off
    return {"kind": "table", "variables": names(n), "on": hex(on), "off": hex(off)}


def tabulate(n, predicate):
    return table(n, sum(bool(predicate(*(r >> i & 1 for i in range(n)))) << r for r in range(1 << n)))


def rows_of(function):
    n = len(function["variables"])
    if function["kind"] == "rows":
        return frozenset(Row(tuple(map(int, x)), y, w) for x, y, w in function["rows"])
    rows = set()
    for r in range(1 << n):
        bits = tuple(r >> i & 1 for i in range(n))
        if function["kind"] == "table":
            label = 1 if int(function["on"], 16) >> r & 1 else 0 if int(function["off"], 16) >> r & 1 else 2
        else:
            label = function["root"]
            while label > 2:
                variable, *children = function["nodes"][label - 3]
                label = children[bits[variable]]
        if label < 2:
            rows.add(Row(bits, label, 1))
    return frozenset(rows)


def as_rows(function, weigh=lambda: 1):
    rows = [["".join(map(str, row.bits)), row.label, weigh()] for row in sorted(rows_of(function))]
    return {"kind": "rows", "variables": list(function["variables"]), "rows": rows}


def as_bdd(function, order):
    """The full, unreduced tree of the function in this order."""
    nodes = []

    def build(rows, depth):
        if depth == len(order):
            return rows[0].label if rows else 2
        i = order[depth]
        children = [build([row for row in rows if row.bits[i] == b], depth + 1) for b in (0, 1)]
        nodes.append([i, *children])
        return len(nodes) + 2

    root = build(list(rows_of(function)), 0)
    variables = list(function["variables"])
    return {"kind": "bdd", "variables": variables, "order": list(order), "nodes": nodes, "root": root}


def side(rows, i, b):
    return frozenset(row for row in rows if row.bits[i] == b)


def is_constant(rows):
    return len({row.label for row in rows}) < 2


def dividers(rows):
    return [
        i for i, column in enumerate(zip(*(row.bits for row in rows), strict=True)) if len(set(column)) > 1
    ]


@cache
def optimum(rows):
    if is_constant(rows):
        return 1, 0
    splits = [(optimum(side(rows, i, 0)), optimum(side(rows, i, 1))) for i in dividers(rows)]
    return min(a[0] + b[0] for a, b in splits), min(1 + max(a[1], b[1]) for a, b in splits)


def best_tree(function, measure):
    nodes = []

    def cost(rows, i):
        a, b = (optimum(side(rows, i, value))[measure] for value in (0, 1))
        return max(a, b) if measure else a + b

    def build(rows):
        if is_constant(rows):
            node = {"leaf": max((row.label for row in rows), default=0)}
        else:
            i = min(dividers(rows), key=lambda i: cost(rows, i))
            low, high = build(side(rows, i, 0)), build(side(rows, i, 1))
            node = {"test": function["variables"][i], "low": low, "high": high}
        if node not in nodes:
            nodes.append(node)
        return nodes.index(node)

    root = build(rows_of(function))
    return {
        "format": 1,
        "kind": "tree",
        "variables": list(function["variables"]),
        "root": root,
        "nodes": nodes,
    }


def tree_measures(function, tree):
    """The leaves and height of a tree, or None if it is wrong on some row."""
    for row in rows_of(function):
        node = tree["nodes"][tree["root"]]
        while "test" in node:
            node = tree["nodes"][
                node["high" if row.bits[function["variables"].index(node["test"])] else "low"]
            ]
        if node["leaf"] != row.label:
            return None

    def measure(k):
        node = tree["nodes"][k]
        if "leaf" in node:
            return 1, 0
        a, b = measure(node["low"]), measure(node["high"])
        return a[0] + b[0], 1 + max(a[1], b[1])

    return measure(tree["root"])


def phi(greedy, p):
    """Irrational values to 80 digits: the tests' small cases have no gap near 10^-60."""
    rule = greedy["rule"]
    if rule == "phi":
        piece = next(piece for piece in greedy["impurity"]["pieces"] if p <= Fraction(piece["until"]))
        above, below = (
            sum(Fraction(c) * p**k for k, c in enumerate(piece[key])) for key in ("numerator", "denominator")
        )
        return above / below
    return named_phi(rule, p)


@cache
def named_phi(rule, p):
    def decimal(q):
        return WIDE.divide(q.numerator, q.denominator)

    if rule == "km":
        return 2 * Fraction(WIDE.sqrt(decimal(p * (1 - p))))
    if rule == "entropy":
        return -sum(q * Fraction(WIDE.ln(decimal(q))) for q in (p, 1 - p) if q) / Fraction(
            WIDE.ln(Decimal(2))
        )
    return 4 * p * (1 - p) if rule == "gini" else 2 * min(p, 1 - p)


def best_variables(greedy, rows):
    """The tied variables among all that leave a row on both sides, and whether a score of 0 would tie."""
    biases = [Fraction(p) for p in greedy["distribution"].get("biases", [])]

    def weight(some):
        if greedy["distribution"]["kind"] == "rows":
            return Fraction(sum(row.weight for row in some))
        return sum(prod(p if b else 1 - p for p, b in zip(biases, row.bits, strict=True)) for row in some)

    def mixed(some):
        return weight(some) * phi(greedy, weight([row for row in some if row.label]) / weight(some))

    def score(i):
        if greedy["rule"] == "influence":
            label = {row.bits: row.label for row in rows}
            return weight(
                [r for r in rows if label[(*r.bits[:i], 1 - r.bits[i], *r.bits[i + 1 :])] != r.label]
            )
        return mixed(rows) - mixed(side(rows, i, 0)) - mixed(side(rows, i, 1))

    scores = {i: score(i) / weight(rows) for i in dividers(rows)}
    enough = max(scores.values()) - Fraction(greedy.get("slack", 0)) - Fraction(1, 10**60)
    return [i for i in scores if scores[i] >= enough], enough <= 0


def greedy_ranges(function, greedy):
    """Every tree that the rule can build, by the papers' figures."""

    def join(splits):
        return {(a + c, 1 + max(b, d)) for low, high in splits for a, b in low for c, d in high}

    @cache
    def by_score(rows):
        if is_constant(rows):
            return {(1, 0)}
        return join([by_score(side(rows, i, b)) for b in (0, 1)] for i in best_variables(greedy, rows)[0])

    def by_terms(terms):
        if not terms or frozenset() in terms:
            return {(1, 0)}
        shortest = [term for term in terms if len(term) == min(map(len, terms))]
        return join((by_terms(terms - {t}), by_terms(terms - {t} | {t - {x}})) for t in shortest for x in t)

    def by_weights(a, t):
        if sum(map(abs, a)) <= t or -sum(map(abs, a)) > t:
            return {(1, 0)}
        largest = [i for i in range(len(a)) if abs(a[i]) == max(map(abs, a))]
        return join([by_weights(a[:i] + a[i + 1 :], t + s * a[i]) for s in (1, -1)] for i in largest)

    if greedy["rule"] == "minterm":
        trees = by_terms(frozenset(frozenset(map(tuple, term)) for term in greedy["terms"]))
    elif greedy["rule"] == "coeff":
        trees = by_weights([Fraction(a) for a in greedy["weights"]], Fraction(greedy["threshold"]))
    else:
        trees = by_score(rows_of(function))
    leaves, heights = zip(*trees, strict=True)
    return {
        "leaves": {"min": min(leaves), "max": max(leaves)},
        "height": {"min": min(heights), "max": max(heights)},
    }


def product(*biases):
    return {"kind": "product", "biases": list(biases)}


def make(function, greedy=None, *, swaps=True):
    """A certificate that lists every subfunction with its true optima."""
    n, by_rows = len(function["variables"]), function["kind"] == "rows"
    cube = list(itertools.product((0, 1), repeat=n))

    def values(rows, fixed):
        label = {row.bits: row.label for row in rows}
        return tuple(label.get(tuple(fixed.get(i, b) for i, b in enumerate(x))) for x in cube)

    listed, ties, seen = [], [], set()
    pending = [(None, None, None, rows_of(function), {})]
    for parent, variable, value, rows, fixed in pending:
        key = rows if by_rows else values(rows, fixed)
        if key in seen:
            continue
        seen.add(key)
        splitters = [
            i
            for i in dividers(rows)
            if by_rows or values(rows, fixed | {i: 0}) != values(rows, fixed | {i: 1})
        ]
        pairs = [
            [i, j]
            for i, j in itertools.combinations(splitters if swaps and not by_rows else [], 2)
            if values(rows, fixed | {i: 0, j: 1}) == values(rows, fixed | {i: 1, j: 0})
        ]
        if greedy and greedy["rule"] not in ("minterm", "coeff") and not is_constant(rows):
            tied, idle = best_variables(greedy, rows)
            ties.append([len(listed), [i for i in tied if i in splitters], idle])
        pending += [(len(listed), i, b, side(rows, i, b), fixed | {i: b}) for i in splitters for b in (0, 1)]
        listed.append([parent, variable, value, *optimum(rows), pairs])
    certificate = {
        "format": 1,
        "kind": "certificate",
        "version": "0.1.0",
        "function": function,
        "claim": dict(zip(("leaves", "height"), optimum(rows_of(function)), strict=True)),
        "smallest_tree": best_tree(function, 0),
        "lowest_tree": best_tree(function, 1),
        "subfunctions": listed,
    }
    if greedy:
        certificate["greedy"] = greedy | greedy_ranges(function, greedy)
        if greedy["rule"] not in ("minterm", "coeff"):
            certificate["greedy"]["ties"] = ties
    return certificate


def is_true(certificate):
    """Whether everything that the certificate claims is so, whatever its evidence."""
    function, greedy, given = (
        certificate["function"],
        certificate.get("greedy"),
        certificate.get("given_tree"),
    )
    rows, claim = rows_of(function), certificate["claim"]
    smallest, lowest = (tree_measures(function, certificate[key]) for key in ("smallest_tree", "lowest_tree"))
    if not (
        smallest
        and lowest
        and optimum(rows) == (claim["leaves"], claim["height"]) == (smallest[0], lowest[1])
    ):
        return False
    if given and tree_measures(function, given["tree"]) != (given["leaves"], given["height"]):
        return False
    reached = []
    for parent, variable, value, leaves, height, _ in certificate["subfunctions"]:
        reached.append(rows if parent is None else side(reached[parent], variable, value))
        if leaves > optimum(reached[-1])[0] or height > optimum(reached[-1])[1]:
            return False
    if not greedy:
        return True
    for row in rows:
        if greedy["rule"] == "minterm":
            value = any(all(row.bits[i] == b for i, b in term) for term in greedy["terms"])
        elif greedy["rule"] == "coeff":
            total = sum(Fraction(a) * (2 * b - 1) for a, b in zip(greedy["weights"], row.bits, strict=True))
            value = total > Fraction(greedy["threshold"])
        else:
            break
        if value != row.label:
            return False
    return greedy_ranges(function, greedy) == {key: greedy[key] for key in ("leaves", "height")}
