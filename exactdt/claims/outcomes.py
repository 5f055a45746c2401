"""What a check of a claim can find, and on what kind of evidence."""

from enum import Enum, StrEnum
from typing import NoReturn


class Judgement(str, Enum):  # noqa: UP042  (a StrEnum would be true or false as text is)
    """An answer that may be "undecided". It equals its JSON text, and is neither true nor false."""

    def __bool__(self) -> NoReturn:
        kind = type(self).__name__.lower()
        raise TypeError(f"this {kind} is neither true nor false: compare it, as in `{kind} == '{self}'`")

    def __str__(self) -> str:
        return str(self.value)


class Outcome(Judgement):
    """What the check of a claim found."""

    HOLDS = "holds"
    REFUTED = "refuted"
    UNDECIDED = "undecided"


class Evidence(StrEnum):
    """From the strongest to the weakest."""

    SYMBOLIC = "symbolic"
    EXHAUSTIVE = "exhaustive"
    SAMPLED = "sampled"
