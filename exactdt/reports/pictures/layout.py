"""Where the nodes of a sketch go: a tidy layout for a tree, and Graphviz's where subtrees are shared."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from exactdt.reports.pictures.drawing import Point
from exactdt.reports.sketch import Kind, Sketch

_APART = 7  # between neighbours in a row
_LEAST_SPREAD = 34  # between the two children of a node
_AIR, _FEW_NODES = 12, 31  # a small tree can afford to spread further
_BETWEEN_ROWS = 22
_POINTS_PER_INCH = 72


@dataclass(frozen=True)
class Layout:
    """The origin is anywhere. An edge, named (node, side), is straight unless it has a curve."""

    centres: list[Point]
    curves: dict[tuple[int, int], tuple[Point, ...]]


def lay_out(shown: Sketch, extents: Sequence[Point]) -> Layout:
    """`extents` has the width and the height of each node."""
    return _layered(shown, extents) if shown.is_shared else _tidy(shown, extents)


def _tidy(shown: Sketch, extents: Sequence[Point]) -> Layout:
    """Subtrees are pushed together until their outlines nearly touch, and a parent sits midway."""
    air = _AIR if len(shown.nodes) <= _FEW_NODES and not shown.has(Kind.FOLDED) else 0
    offsets = [0.0] * len(shown.nodes)  # from the parent
    outlines: list[list[Point]] = []  # how far each row of a subtree reaches, to the left and right
    for node, (width, _) in zip(shown.nodes, extents, strict=True):
        if len(node.children) == 2:
            low, high = node.children
            overlaps = (
                left[1] - right[0] for left, right in zip(outlines[low], outlines[high], strict=False)
            )
            spread = max(_LEAST_SPREAD, max(overlaps) + _APART) + air
            offsets[low], offsets[high] = -spread / 2, spread / 2
        rows: dict[int, Point] = {}
        for child in node.children:
            for depth, (left, right) in enumerate(outlines[child]):
                rows[depth] = (
                    rows[depth][0] if depth in rows else left + offsets[child],
                    right + offsets[child],
                )
        outlines.append([(-width / 2, width / 2), *rows.values()])

    xs, depths = [0.0] * len(shown.nodes), [0] * len(shown.nodes)
    heights = [0.0] * len(outlines[shown.root])
    for place in reversed(range(len(shown.nodes))):
        heights[depths[place]] = max(heights[depths[place]], extents[place][1])
        for child in shown.nodes[place].children:
            xs[child], depths[child] = xs[place] + offsets[child], depths[place] + 1
    tops = [0, *accumulate(height + _BETWEEN_ROWS for height in heights)]
    return Layout([(x, tops[d] + heights[d] / 2) for x, d in zip(xs, depths, strict=True)], {})


def _layered(shown: Sketch, extents: Sequence[Point]) -> Layout:
    """Graphviz sees only numbered boxes, and none of the user's text."""
    from pygraphviz import AGraph

    graph = AGraph(directed=True, strict=False)
    graph.graph_attr.update(nodesep=(2 * _APART) / _POINTS_PER_INCH, ranksep=_BETWEEN_ROWS / _POINTS_PER_INCH)
    graph.node_attr.update(shape="box", style="rounded", fixedsize="true", label="")
    graph.edge_attr.update(dir="none", headclip="false", tailclip="false")
    edges = [
        (place, side, child)
        for place in reversed(range(len(shown.nodes)))
        for side, child in enumerate(shown.nodes[place].children)
    ]
    for place, (width, height) in enumerate(extents):
        graph.add_node(place, width=width / _POINTS_PER_INCH, height=height / _POINTS_PER_INCH)
    for place, side, child in edges:
        graph.add_edge(place, child, key=str(side))
    graph.layout(prog="dot")
    curves = {
        (place, side): tuple(map(_point, graph.get_edge(place, child, key=str(side)).attr["pos"].split()))
        for place, side, child in edges
    }
    return Layout([_point(graph.get_node(place).attr["pos"]) for place in range(len(extents))], curves)


def _point(text: str) -> Point:
    x, y = text.split(",")
    return float(x), -float(y)
