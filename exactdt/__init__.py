"""An exact verifier for decision-tree learning on Boolean functions.

Only the names in `__all__` are promised. Each loads on first use, so that a small job starts at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from exactdt.version import VERSION

if TYPE_CHECKING:
    from exactdt.api.accuracies import accuracy
    from exactdt.api.auditing import audit
    from exactdt.api.censuses import census
    from exactdt.api.certification import certify
    from exactdt.api.checking import check
    from exactdt.api.conversion import to_networkx, to_numpy, to_pandas, to_sympy
    from exactdt.api.export import export_report, export_tree, tree_text
    from exactdt.api.growing import grow, grow_trials
    from exactdt.api.hunting import hunt
    from exactdt.api.inputs import as_function, parse
    from exactdt.api.learner_check import check_learner
    from exactdt.api.measuring import (
        block_sensitivity,
        certificate_complexity,
        degree,
        depth_for,
        in_class,
        influence,
        max_height,
        max_influence,
        max_leaves,
        min_height,
        min_leaves,
        opt_depth_for,
        opt_height,
        opt_leaves,
        probability,
        purity_gain,
        relevant,
        sensitivity,
        total_influence,
    )
    from exactdt.api.optima import frontier, optimum
    from exactdt.api.sweeping import sweep
    from exactdt.api.verification import verify
    from exactdt.claims.checks import assume, compare, fails, undecided
    from exactdt.claims.definition import Claim, claim
    from exactdt.claims.figures import Count, Greatest, Least, Point, Row
    from exactdt.claims.function_scopes import all_functions, functions_in
    from exactdt.claims.outcomes import Evidence, Outcome
    from exactdt.claims.scopes import cases, each, seeds, symbolically
    from exactdt.errors import InputError, Undecided
    from exactdt.exact.impurity import Impurity
    from exactdt.functions.classes import Symmetry
    from exactdt.functions.function import BooleanFunction
    from exactdt.jobs.certify import Verdict
    from exactdt.trees.tree import Tree

__version__ = VERSION

__all__ = [
    "BooleanFunction",
    "Claim",
    "Count",
    "Evidence",
    "Greatest",
    "Impurity",
    "InputError",
    "Least",
    "Outcome",
    "Point",
    "Row",
    "Symmetry",
    "Tree",
    "Undecided",
    "Verdict",
    "accuracy",
    "all_functions",
    "as_function",
    "assume",
    "audit",
    "block_sensitivity",
    "cases",
    "census",
    "certificate_complexity",
    "certify",
    "check",
    "check_learner",
    "claim",
    "compare",
    "degree",
    "depth_for",
    "each",
    "export_report",
    "export_tree",
    "fails",
    "frontier",
    "functions_in",
    "grow",
    "grow_trials",
    "hunt",
    "in_class",
    "influence",
    "max_height",
    "max_influence",
    "max_leaves",
    "min_height",
    "min_leaves",
    "opt_depth_for",
    "opt_height",
    "opt_leaves",
    "optimum",
    "parse",
    "probability",
    "purity_gain",
    "relevant",
    "seeds",
    "sensitivity",
    "sweep",
    "symbolically",
    "to_networkx",
    "to_numpy",
    "to_pandas",
    "to_sympy",
    "total_influence",
    "tree_text",
    "undecided",
    "verify",
]

_HOMES = {
    "api.accuracies": "accuracy",
    "api.auditing": "audit",
    "api.censuses": "census",
    "api.certification": "certify",
    "api.checking": "check",
    "api.conversion": "to_networkx to_numpy to_pandas to_sympy",
    "api.export": "export_report export_tree tree_text",
    "api.growing": "grow grow_trials",
    "api.hunting": "hunt",
    "api.inputs": "as_function parse",
    "api.learner_check": "check_learner",
    "api.measuring": (
        "block_sensitivity certificate_complexity degree depth_for in_class influence purity_gain "
        "max_height max_influence max_leaves min_height min_leaves opt_depth_for opt_height "
        "opt_leaves probability relevant sensitivity total_influence"
    ),
    "api.optima": "frontier optimum",
    "api.sweeping": "sweep",
    "api.verification": "verify",
    "claims.checks": "assume compare fails undecided",
    "claims.definition": "Claim claim",
    "claims.figures": "Count Greatest Least Point Row",
    "claims.function_scopes": "all_functions functions_in",
    "claims.outcomes": "Evidence Outcome",
    "claims.scopes": "cases each seeds symbolically",
    "errors": "InputError Undecided",
    "exact.impurity": "Impurity",
    "functions.classes": "Symmetry",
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
