"""Reading a tree from the JSON that `Tree.to_json` writes, or that someone wrote to match it."""

from collections.abc import Mapping
from typing import Any

from exactdt.budget import tick
from exactdt.errors import InputError
from exactdt.trees.tree import FORMAT, Tree, unfold

_Node = int | tuple[str, int, int]


def tree_from_json(value: object) -> Tree:
    """The tree in a table of nodes, which may come in any order, or in a result of `grow` or `optimum`."""
    for key in ("tree", "smallest_tree"):
        if isinstance(value, Mapping) and key in value and not isinstance(value.get("nodes"), list):
            _require_version(value)
            value = value[key]
    if not isinstance(value, Mapping) or not isinstance(value.get("nodes"), list):
        raise InputError('not a tree: expected an object with "format", "root" and a list of "nodes"')
    _require_version(value)
    count = len(value["nodes"])
    nodes = [_node(entry, place, count) for place, entry in enumerate(value["nodes"])]
    root = _place(value, "root", "the tree", count)
    tested = list(dict.fromkeys(node[0] for node in nodes if isinstance(node, tuple)))
    variables = value.get("variables", tested)
    if not isinstance(variables, list) or not all(isinstance(name, str) for name in variables):
        raise InputError('"variables" must be a list of names')
    index = {name: i for i, name in enumerate(dict.fromkeys(variables))}
    for name in tested:
        if name not in index:
            raise InputError(f'the tree tests {name!r}, which is not among its "variables"')
    _refuse_cycles(nodes, root)

    def step(place: int) -> int | tuple[int, int, int]:
        node = nodes[place]
        return node if isinstance(node, int) else (index[node[0]], node[1], node[2])

    return unfold(list(index), root, step)


def _require_version(value: Mapping[str, Any]) -> None:
    if "format" not in value:
        raise InputError(f'the tree does not give its version: add "format": {FORMAT}')
    if type(value["format"]) is not int or value["format"] != FORMAT:
        raise InputError(f"unknown format version {value['format']!r:.40}; this exactdt reads {FORMAT}")


def _node(entry: object, place: int, count: int) -> _Node:
    tick()
    if not isinstance(entry, Mapping) or ("leaf" in entry) == ("test" in entry):
        raise InputError(f'node {place} must have either "leaf", or "test", "low" and "high"')
    if "leaf" in entry:
        if entry["leaf"] not in (0, 1):
            raise InputError(f"node {place}: a leaf is 0 or 1, not {entry['leaf']!r:.40}")
        return int(entry["leaf"])
    if not isinstance(entry["test"], str):
        raise InputError(f'node {place}: "test" is the name of a variable, not {entry["test"]!r:.40}')
    low, high = (_place(entry, side, f"node {place}", count) for side in ("low", "high"))
    return entry["test"], low, high


def _place(entry: Mapping[str, Any], key: str, owner: str, count: int) -> int:
    place = entry.get(key)
    if type(place) is not int or not 0 <= place < count:
        found = f"it is {place!r:.40}" if key in entry else "it is missing"
        raise InputError(f'{owner}: "{key}" must be the place, from 0, of one of the {count} nodes; {found}')
    return place


def _refuse_cycles(nodes: list[_Node], root: int) -> None:
    left: dict[int, bool] = {}  # False while the walk is below the node
    stack = [(root, False)]
    while stack:
        tick()
        place, leaving = stack.pop()
        if leaving:
            left[place] = True
        elif place in left:
            if not left[place]:
                raise InputError(f"node {place} lies below itself: the tree has a cycle")
        elif isinstance(node := nodes[place], tuple):
            left[place] = False
            stack += [(place, True), (node[1], False), (node[2], False)]
