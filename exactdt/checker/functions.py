"""Data sets, the three ways to write a function down, and whether two of those say the same."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd, prod

from .diagrams import ONE, UNSPECIFIED, ZERO, Diagram
from .reading import Malformed, Tick, array, fields, integer, names, shown, tag, text


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    return tuple(i for i, bit in enumerate(reversed(bin(mask))) if bit == "1")


def _mask(flags: Iterable[int]) -> int:
    return int("0" + "".join("01"[flag] for flag in flags), 2)


class DataSet:
    """Distinct rows, each with a label and a weight. A subfunction is the mask of the rows that reach it."""

    def __init__(self, variables: tuple[str, ...], rows: dict[str, tuple[int, int]], tick: Tick) -> None:
        self.variables, self.rows, self.tick = variables, rows, tick
        self.root, self.on = (1 << len(rows)) - 1, _mask(label for label, _ in rows.values())
        self.columns: list[int] = []
        self.sensitive: list[int] = []  # the rows whose neighbour along a variable has the other label
        labels = {int("0" + row[::-1], 2): label for row, (label, _) in rows.items()}
        for i in range(len(variables)):
            tick()
            self.columns.append(int("0" + "".join([row[i] for row in rows]), 2))
            self.sensitive.append(_mask(labels.get(x ^ 1 << i, y) != y for x, y in labels.items()))

    def cofactors(self, g: int, variable: int) -> tuple[int, int]:
        return g & ~self.columns[variable], g & self.columns[variable]

    def labels(self, g: int) -> int:
        return (g & self.on != g) | (g & self.on != 0) << 1

    def splitters(self, g: int) -> int:
        return sum(1 << i for i, column in enumerate(self.columns) if 0 != g & column != g)

    def essential(self, g: int) -> int:
        # g is all the rows of a subcube. That leaves a splitter free, so a row's neighbour along it is in g.
        return self.splitters(g) & sum(1 << i for i, rows in enumerate(self.sensitive) if g & rows)

    def weigh(self, biases: Sequence[Fraction] | None) -> None:
        """Use the rows' own weights or, given biases, integers in proportion to their probabilities."""
        odds = [{"0": p.denominator - p.numerator, "1": p.numerator} for p in biases or ()]
        planes: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(len(self.rows)))
        for r, (row, (_, own)) in enumerate(self.rows.items()):
            self.tick()
            for k in members(own if biases is None else prod(odds[i][bit] for i, bit in enumerate(row))):
                planes[k][r] = 1
        self._planes = {k: _mask(flags) for k, flags in planes.items()}  # the rows whose weight has bit k

    def _weight(self, rows: int) -> Fraction:
        return Fraction(sum((rows & plane).bit_count() << k for k, plane in self._planes.items()))

    def masses(self, g: int, variable: int) -> list[tuple[Fraction, Fraction]]:
        return [(self._weight(h & ~self.on), self._weight(h & self.on)) for h in self.cofactors(g, variable)]

    def sensitive_mass(self, g: int, variable: int) -> Fraction:
        return self._weight(g & self.sensitive[variable])


Function = Diagram | DataSet


def read_function(value: object, tick: Tick) -> Function:
    kinds = {"bdd": ("order nodes root", _bdd), "table": ("on off", _table), "rows": ("rows", _rows)}
    keys, read = kinds[tag(value, "function", "kind", kinds)]
    section = fields(value, "function", "kind variables " + keys)
    variables = names(section["variables"], "function.variables")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 900 + 5 * len(variables)))
    return read(section, variables, tick)


def _bdd(section: dict[str, object], variables: tuple[str, ...], tick: Tick) -> Function:
    n, place = len(variables), "function.order"
    order = [integer(item, place, "a variable", n) for item in array(section["order"], place, n)]
    if len(set(order)) < n:
        raise Malformed(f"{place}: a variable appears twice")
    f, ids = Diagram(variables, order, tick), [ZERO, ONE, UNSPECIFIED]
    for k, item in enumerate(array(section["nodes"], "function.nodes")):
        place = f"function.nodes[{k}]"
        first, *children = array(item, place, 3)
        variable = integer(first, place, "a variable", n)
        low, high = (ids[integer(child, place, "an earlier node", len(ids))] for child in children)
        if any(f.rank[f.nodes[child][0]] <= f.rank[variable] for child in (low, high)):
            raise Malformed(f"{place}: a child's variable does not come later in the order")
        ids.append(f.node(variable, low, high))
    f.root = ids[integer(section["root"], "function.root", "a node", len(ids))]
    return f


def _table(section: dict[str, object], variables: tuple[str, ...], tick: Tick) -> Function:
    n, form = len(variables), ("0x[0-9a-fA-F]+", 'a number such as "0xe8"')
    on, off = (int(text(section[key], f"function.{key}", *form), 16) for key in ("on", "off"))
    if n > 26:
        raise Malformed(f"function.variables: {n} are more than the limit of 26 for a table")
    if stray := on & off or (on | off) >> (1 << n) << (1 << n):
        raise Malformed(f"function: row {stray.bit_length() - 1} is both on and off, or beyond the table")
    f = Diagram(variables, range(n - 1, -1, -1), tick)
    built = {(0, 1, 0): ONE, (0, 0, 1): ZERO, (0, 0, 0): UNSPECIFIED}

    def build(k: int, on: int, off: int) -> int:
        if (k, on, off) not in built:
            half = 1 << k - 1
            low = build(k - 1, on & (1 << half) - 1, off & (1 << half) - 1)
            built[k, on, off] = f.node(k - 1, low, build(k - 1, on >> half, off >> half))
        return built[k, on, off]

    f.root = build(n, on, off)
    return f


def _rows(section: dict[str, object], variables: tuple[str, ...], tick: Tick) -> Function:
    rows: dict[str, tuple[int, int]] = {}
    for k, item in enumerate(array(section["rows"], "function.rows")):
        tick()
        place = f"function.rows[{k}]"
        bits, label, weight = array(item, place, 3)
        row = text(bits, place, f"[01]{{{len(variables)}}}", f"a string of {len(variables)} bits")
        if row in rows or weight == 0:
            raise Malformed(f"{place}: {'this row appears twice' if row in rows else 'the weight is 0'}")
        rows[row] = integer(label, place, "a label", 2), integer(weight, place, "a weight")
    return DataSet(variables, rows, tick)


def as_diagram(f: Function) -> Diagram:
    if isinstance(f, Diagram):
        return f
    result = Diagram(f.variables, range(len(f.variables)), f.tick)
    below = {row: label for row, (label, _) in f.rows.items()}  # the subfunction after each prefix of a row
    for i in reversed(range(len(f.variables))):
        f.tick()
        sides = {row[:i]: [below.get(row[:i] + bit, UNSPECIFIED) for bit in "01"] for row in below}
        below = {prefix: result.node(i, low, high) for prefix, (low, high) in sides.items()}
    result.root = below.get("", UNSPECIFIED)
    return result


def difference(first: object, second: object, tick: Tick = lambda: None) -> str | None:
    """How two "function" sections differ, if at all. Idle variables and weights count: greedy feels both."""
    one, other = read_function(first, tick), read_function(second, tick)
    if unshared := set(one.variables) ^ set(other.variables):
        return f"only one of them has the variable {shown(min(unshared))}"
    renamed = [other.variables.index(name) for name in one.variables]
    f, other_f = as_diagram(one), as_diagram(other)
    pending, partner = [(f.root, other_f.root)], {ZERO: ZERO, ONE: ONE, UNSPECIFIED: UNSPECIFIED}
    while pending:
        tick()
        g, h = pending.pop()
        if g not in partner:
            variable, low, high = f.nodes[g]
            pending += zip((low, high), other_f.cofactors(h, renamed[variable]), strict=True)
        if partner.setdefault(g, h) != h:  # both diagrams are canonical, so equal functions pair off
            return "they differ on some input"
    reordered = {"".join(row[j] for j in renamed): share for row, share in _uneven_weights(other).items()}
    return None if reordered == _uneven_weights(one) else "their rows have different weights"


def _uneven_weights(f: object) -> dict[str, int]:
    """The rows' weights in lowest terms; nothing if they are all equal, as a table's or a diagram's are."""
    weights = {row: weight for row, (_, weight) in f.rows.items()} if isinstance(f, DataSet) else {}
    unit = gcd(*weights.values())
    return {row: weight // unit for row, weight in weights.items()} if len({*weights.values()}) > 1 else {}
