"""Claims: statements with a scope and a recorded outcome, and the search that tests them.

The names load on first use, because every pytest run imports this package for its plugin.
"""

from importlib import import_module
from typing import TYPE_CHECKING

REGISTER = "__exactdt_claims__"  # the name under which a module lists the claims that it states

if TYPE_CHECKING:
    from exactdt.claims.checks import Check as Check
    from exactdt.claims.checks import assume as assume
    from exactdt.claims.checks import compare as compare
    from exactdt.claims.checks import fails as fails
    from exactdt.claims.checks import undecided as undecided
    from exactdt.claims.definition import Claim as Claim
    from exactdt.claims.definition import claim as claim
    from exactdt.claims.figures import Count as Count
    from exactdt.claims.figures import Figure as Figure
    from exactdt.claims.figures import Greatest as Greatest
    from exactdt.claims.figures import Least as Least
    from exactdt.claims.figures import Point as Point
    from exactdt.claims.figures import Row as Row
    from exactdt.claims.function_scopes import all_functions as all_functions
    from exactdt.claims.function_scopes import functions_in as functions_in
    from exactdt.claims.outcomes import Evidence as Evidence
    from exactdt.claims.outcomes import Outcome as Outcome
    from exactdt.claims.results import ClaimResult as ClaimResult
    from exactdt.claims.running import run_claim as run_claim
    from exactdt.claims.scopes import Scope as Scope
    from exactdt.claims.scopes import cases as cases
    from exactdt.claims.scopes import each as each
    from exactdt.claims.scopes import seeds as seeds
    from exactdt.claims.scopes import symbolically as symbolically
    from exactdt.claims.search import Checks as Checks
    from exactdt.functions.classes import Symmetry as Symmetry
else:
    _NAMES = {
        "checks": ("Check", "assume", "compare", "fails", "undecided"),
        "definition": ("Claim", "claim"),
        "figures": ("Count", "Figure", "Greatest", "Least", "Point", "Row"),
        "function_scopes": ("Symmetry", "all_functions", "functions_in"),
        "outcomes": ("Evidence", "Outcome"),
        "results": ("ClaimResult",),
        "running": ("run_claim",),
        "scopes": ("Scope", "cases", "each", "seeds", "symbolically"),
        "search": ("Checks",),
    }
    _HOMES = {name: home for home, names in _NAMES.items() for name in names}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
