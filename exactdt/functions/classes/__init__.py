"""The classes of functions that a claim, a hunt or a census ranges over."""

from exactdt.errors import require_choice
from exactdt.functions.classes.function_class import FunctionClass, Shard, Size
from exactdt.functions.classes.read_once import ReadOnceDnf, ReadOnceFormula
from exactdt.functions.classes.symmetric import Symmetric
from exactdt.functions.classes.symmetry import Orbit, Symmetry
from exactdt.functions.classes.threshold import Threshold
from exactdt.functions.classes.unate import Monotone, Unate
from exactdt.functions.classes.unrestricted import Unrestricted

__all__ = ["CLASSES", "FunctionClass", "Orbit", "Shard", "Size", "Symmetry", "class_named"]

CLASSES: dict[str, FunctionClass] = {
    cls.name: cls
    for cls in (
        Unrestricted(),
        Monotone(),
        Unate(),
        Threshold(),
        ReadOnceDnf(),
        ReadOnceFormula(),
        Symmetric(),
    )
}


def class_named(name: str) -> FunctionClass:
    require_choice("class", name, CLASSES)
    return CLASSES[name]
