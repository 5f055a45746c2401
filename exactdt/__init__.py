"""An exact verifier for decision-tree learning on Boolean functions.

Only the names in `__all__` are promised. Each loads on first use, so that a small job starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from exactdt.version import VERSION

if TYPE_CHECKING:
    from exactdt.api.approximating import frontier
    from exactdt.api.auditing import audit, check_learner
    from exactdt.api.certification import certify, optimum
    from exactdt.api.counting import census
    from exactdt.api.estimation import accuracy
    from exactdt.api.export import export_report, export_tree, tree_text
    from exactdt.api.growing import grow
    from exactdt.api.inputs import as_function, parse, to_networkx, to_numpy, to_pandas, to_sympy
    from exactdt.api.scores import influence, purity_gain
    from exactdt.api.sweeping import sweep
    from exactdt.api.verification import verify
    from exactdt.errors import InputError, Undecided
    from exactdt.exact.impurity import Impurity
    from exactdt.functions.function import BooleanFunction
    from exactdt.jobs.certify import Verdict
    from exactdt.trees.tree import Tree

__version__ = VERSION

__all__ = [
    "BooleanFunction",
    "Impurity",
    "InputError",
    "Tree",
    "Undecided",
    "Verdict",
    "accuracy",
    "as_function",
    "audit",
    "census",
    "certify",
    "check_learner",
    "export_report",
    "export_tree",
    "frontier",
    "grow",
    "influence",
    "optimum",
    "parse",
    "purity_gain",
    "sweep",
    "to_networkx",
    "to_numpy",
    "to_pandas",
    "to_sympy",
    "tree_text",
    "verify",
]

_HOMES = {
    "api.approximating": "frontier",
    "api.auditing": "audit check_learner",
    "api.certification": "certify optimum",
    "api.counting": "census",
    "api.estimation": "accuracy",
    "api.export": "export_report export_tree tree_text",
    "api.growing": "grow",
    "api.inputs": "as_function parse to_networkx to_numpy to_pandas to_sympy",
    "api.scores": "influence purity_gain",
    "api.sweeping": "sweep",
    "api.verification": "verify",
    "errors": "InputError Undecided",
    "exact.impurity": "Impurity",
    "functions.function": "BooleanFunction",
    "jobs.certify": "Verdict",
    "trees.tree": "Tree",
}

if not TYPE_CHECKING:  # a type checker sees the imports above, and so still reports a misspelt name

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                value = globals()[name] = getattr(import_module(f"exactdt.{home}"), name)
                return value
        raise AttributeError(f"module 'exactdt' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
