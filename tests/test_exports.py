"""A package that loads its names lazily lists them twice: for type checkers, and for the look-up."""

import ast
import inspect
from importlib import import_module

import pytest


@pytest.mark.parametrize("name", ["exactdt", "exactdt.claims"])
def test_a_type_checker_sees_the_names_that_load(name):
    package = import_module(name)
    guard = next(node for node in ast.parse(inspect.getsource(package)).body if isinstance(node, ast.If))
    homes = {alias.name: node.module for node in guard.body for alias in node.names}
    assert sorted(homes) == sorted(package.__all__)
    for export, home in homes.items():
        assert getattr(package, export) is getattr(import_module(home), export)
