"""The one door through which text, files and other libraries' objects become functions and trees."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from exactdt.errors import InputError
from exactdt.formats.files import FilePath, read_json
from exactdt.formats.reading import blamed_on, read_function
from exactdt.formats.sympy_bridge import from_sympy, function_to_sympy, tree_to_sympy
from exactdt.formats.tree_json import tree_from_json
from exactdt.functions.families import over_variables
from exactdt.functions.function import BooleanFunction
from exactdt.functions.notation import parse_function
from exactdt.trees.tree import Tree

# No formula or family ends in an extension, or has a slash outside brackets and quotes.
_LIKE_A_FILE = re.compile(r'\.[A-Za-z]\w{0,9}$|^[^("]*/[^("]*$')


def is_file(text_or_path: FilePath) -> bool:
    """Is this an existing path, `-`, or text that looks like a file's name?"""
    if not isinstance(text_or_path, str) or text_or_path == "-":
        return True
    if os.path.exists(text_or_path) and not os.path.isdir(text_or_path):
        return True
    return len(text_or_path) < 4096 and _LIKE_A_FILE.search(text_or_path) is not None


def parse(
    text_or_path: FilePath,
    *,
    vars: int | None = None,
    output: str | int | None = None,
    format: str | None = None,
    label: str | int | None = None,
    variables: Sequence[str] | None = None,
) -> BooleanFunction:
    """The function that a formula, a family or a file denotes."""
    if is_file(text_or_path):
        f = read_function(text_or_path, output=output, format=format, label=label)
    else:
        f = parse_function(str(text_or_path))
    return f if vars is None else over_variables(f, vars)


def as_function(anything: object) -> BooleanFunction:
    if isinstance(anything, BooleanFunction):
        return anything
    if isinstance(anything, str | os.PathLike):
        return parse(anything)
    if _is_instance(anything, "sympy", "Basic"):
        return from_sympy(anything)
    raise InputError(f"a {type(anything).__name__} is not a Boolean function")


def as_tree(anything: object, f: BooleanFunction) -> Tree:
    if isinstance(anything, str | os.PathLike):
        value = read_json(anything)
        with blamed_on(anything):
            return tree_from_json(value).over(f.variables)
    if isinstance(anything, Tree):
        return anything.over(f.variables)
    if isinstance(anything, Mapping):
        return tree_from_json(anything).over(f.variables)
    raise InputError(f"a {type(anything).__name__} is not a tree")


def to_sympy(function_or_tree: object) -> Any:
    if isinstance(function_or_tree, Tree):
        return tree_to_sympy(function_or_tree)
    return function_to_sympy(as_function(function_or_tree))


def _is_instance(value: object, library: str, name: str) -> bool:
    """A library that was never imported has made no object, so there is no need to import it."""
    kind = getattr(sys.modules.get(library), name, None)
    return kind is not None and isinstance(value, kind)
