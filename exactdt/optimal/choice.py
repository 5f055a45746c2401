"""Which engine gets a function."""

from exactdt.errors import InputError, suggestion
from exactdt.functions.function import BooleanFunction
from exactdt.optimal.engine import Engine
from exactdt.optimal.sat import SatEngine
from exactdt.optimal.search import SearchEngine

ENGINES = ("auto", "sat", "search")


def engine_for(function: BooleanFunction, name: str = "auto") -> Engine:
    if name not in ENGINES:
        raise InputError(f"there is no engine {name!r}: {suggestion(name, ENGINES)}")
    if name == "sat" or (name == "auto" and function.n <= 8):
        return SatEngine(function)
    return SearchEngine(function)
