"""Trees and results as files."""

from exactdt.formats.files import FilePath
from exactdt.reports.writing import write_tree
from exactdt.trees.tree import Tree


def export_tree(tree: Tree, path: FilePath) -> None:
    """Write a tree in the form that the extension names: .svg, .dot, .tikz, .tex or .json."""
    write_tree(tree, path)


def tree_text(tree: Tree, form: str) -> str:
    """A tree as "svg", "dot", "tikz", "latex" or "json"."""
    from exactdt.reports import exports

    return exports.tree_text(tree, form)
