"""Upper bounds: a tree, stored with shared subtrees, is measured and run against the function."""

from .functions import Function
from .reading import (
    MAX_VARIABLES,
    Malformed,
    PastLimit,
    Rejected,
    array,
    fields,
    integer,
    names,
    shown,
    tag,
    text,
)


def check_tree(f: Function, value: object, place: str) -> tuple[int, int]:
    """The leaves and the height of a tree, which must agree with f on every specified row."""
    tag(value, place, "format", [1])
    tag(value, place, "kind", ["tree"])
    tree = fields(value, place, "format kind variables root nodes")
    declared = set(names(tree["variables"], f"{place}.variables"))
    index = {name: i for i, name in enumerate(f.variables) if name in declared}
    nodes: list[int | tuple[int, int, int]] = []
    measures: list[tuple[int, int, int]] = []  # leaves, height, and the mask of the variables tested
    for k, item in enumerate(array(tree["nodes"], f"{place}.nodes")):
        f.tick()
        here = f"{place}.nodes[{k}]"
        if type(item) is dict and "leaf" in item:
            nodes.append(integer(fields(item, here, "leaf")["leaf"], here, "a label", 2))
            measures.append((1, 0, 0))
            continue
        node = fields(item, here, "test low high")
        if (name := text(node["test"], here)) not in index:
            raise Malformed(f"{here}: {shown(name)} is not a variable of both the tree and the function")
        low, high = (integer(node[side], here, "an earlier node", k) for side in ("low", "high"))
        (leaves0, height0, tested0), (leaves1, height1, tested1) = measures[low], measures[high]
        if max(height0, height1) >= 2 * MAX_VARIABLES:
            raise PastLimit(f"{here}: the tree is taller than the limit of {2 * MAX_VARIABLES}")
        nodes.append((index[name], low, high))
        measures.append((leaves0 + leaves1, 1 + max(height0, height1), tested0 | tested1 | 1 << index[name]))
    root = integer(tree["root"], f"{place}.root", "a node", len(nodes))

    # A state is a node, the subfunction that reaches it, and the variables already found to be 0 and 1.
    # Only those that are tested again below are remembered, so that shared subtrees are walked once.
    pending, seen = [(root, f.root, 0, 0)], set()
    while pending:
        f.tick()
        k, g, zeros, ones = pending.pop()
        state = (k, g, zeros & measures[k][2], ones & measures[k][2])
        if state in seen or not f.labels(g):
            continue
        seen.add(state)
        match nodes[k]:
            case (variable, low, high):
                bit, (g0, g1) = 1 << variable, f.cofactors(g, variable)
                if not ones & bit:
                    pending.append((low, g0, zeros | bit, ones))
                if not zeros & bit:
                    pending.append((high, g1, zeros, ones | bit))
            case int(label) if f.labels(g) != 1 << label:
                path = [f"{shown(x)} = {ones >> i & 1}" for x, i in index.items() if (zeros | ones) >> i & 1]
                raise Rejected(f"{place}.nodes[{k}]: this leaf is wrong for " + (", ".join(path) or "a row"))
    return measures[root][:2]
