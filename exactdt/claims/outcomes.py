"""What a check of a claim can find, and on what kind of evidence."""

from enum import Enum, StrEnum
from typing import NoReturn


class Outcome(str, Enum):  # noqa: UP042  (a StrEnum would be true or false as text is)
    """It equals its JSON text, and is neither true nor false."""

    HOLDS = "holds"
    REFUTED = "refuted"
    UNDECIDED = "undecided"

    def __bool__(self) -> NoReturn:
        raise TypeError("an outcome may be undecided, so it is neither true nor false: compare it")

    def __str__(self) -> str:
        return self.value


class Evidence(StrEnum):
    """From the strongest to the weakest."""

    SYMBOLIC = "symbolic"
    EXHAUSTIVE = "exhaustive"
    SAMPLED = "sampled"
