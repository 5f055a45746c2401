"""The three ways to write a function down, and whether two sections denote the same one."""

import sys

from .datasets import DataSet
from .diagrams import ONE, UNSPECIFIED, ZERO, Diagram
from .reading import Malformed, Tick, array, fields, integer, names, shown, tag, text

MAX_TABLE_VARIABLES = 26
MIXED = 3  # `labels` of a subfunction that is not constant

Function = Diagram | DataSet

_KEYS = {"bdd": "order nodes root", "table": "on off", "rows": "rows"}


def read_function(value: object, tick: Tick) -> Function:
    kind = tag(value, "function", "kind", _KEYS)
    section = fields(value, "function", "kind variables " + _KEYS[kind])
    variables = names(section["variables"], "function.variables")
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 900 + 5 * len(variables)))
    return {"bdd": _read_bdd, "table": _read_table, "rows": _read_rows}[kind](section, variables, tick)


def _read_bdd(section: dict[str, object], variables: tuple[str, ...], tick: Tick) -> Function:
    n = len(variables)
    place = "function.order"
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


def _read_table(section: dict[str, object], variables: tuple[str, ...], tick: Tick) -> Function:
    n = len(variables)
    if n > MAX_TABLE_VARIABLES:
        raise Malformed(f"function.variables: a table has at most {MAX_TABLE_VARIABLES} variables, not {n}")
    on, off = (
        int(text(section[key], f"function.{key}", "0x[0-9a-fA-F]+", 'a number such as "0xe8"'), 16)
        for key in ("on", "off")
    )
    if on & off:
        raise Malformed(f"function: row {(on & off).bit_length() - 1} is both on and off")
    if (on | off) >> (1 << n):
        raise Malformed(f"function: a table of {n} variables has no row {(on | off).bit_length() - 1}")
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


def _read_rows(section: dict[str, object], variables: tuple[str, ...], tick: Tick) -> Function:
    rows: dict[str, tuple[int, int]] = {}
    for k, item in enumerate(array(section["rows"], "function.rows")):
        tick()
        place = f"function.rows[{k}]"
        bits, label, weight = array(item, place, 3)
        row = text(bits, place, f"[01]{{{len(variables)}}}", f"a string of {len(variables)} bits")
        if row in rows:
            raise Malformed(f"{place}: the row {shown(row)} appears twice")
        rows[row] = integer(label, place, "a label", 2), integer(weight, place, "a weight")
        if weight == 0:
            raise Malformed(f"{place}: a weight must be positive")
    return DataSet(variables, rows, tick)


def as_diagram(f: Function) -> Diagram:
    if isinstance(f, Diagram):
        return f
    result = Diagram(f.variables, range(len(f.variables)), f.tick)
    below = {row: label for row, (label, _) in f.rows.items()}  # the subfunction after each prefix of a row
    for i in reversed(range(len(f.variables))):
        f.tick()
        below = {
            prefix: result.node(i, below.get(prefix + "0", UNSPECIFIED), below.get(prefix + "1", UNSPECIFIED))
            for prefix in {row[:i] for row in below}
        }
    result.root = below.get("", UNSPECIFIED)
    return result


def difference(first: object, second: object, tick: Tick = lambda: None) -> str | None:
    """How two "function" sections differ, or None if they denote the same function of the same variables.

    Irrelevant variables count, and so do the weights of two data sets: greedy's choices depend on both.
    """
    one, other = read_function(first, tick), read_function(second, tick)
    if unshared := set(one.variables) ^ set(other.variables):
        return f"only one of them has the variable {shown(min(unshared))}"
    position = {name: j for j, name in enumerate(other.variables)}
    renamed = [position[name] for name in one.variables]
    f, other_f = as_diagram(one), as_diagram(other)
    partner = {terminal: terminal for terminal in (ZERO, ONE, UNSPECIFIED)}
    pending = [(f.root, other_f.root)]
    while pending:
        tick()
        g, h = pending.pop()
        if g not in partner:
            variable, low, high = f.nodes[g]
            pending += zip((low, high), other_f.cofactors(h, renamed[variable]), strict=True)
        if partner.setdefault(g, h) != h:  # both diagrams are canonical, so equal functions pair off
            return "they differ on some input"
    if isinstance(one, DataSet) and isinstance(other, DataSet):
        reordered = {"".join(row[j] for j in renamed): entry for row, entry in other.rows.items()}
        if reordered != one.rows:
            return "their rows have different weights"
    return None
