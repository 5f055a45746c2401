"""A column of a data set has two values. Which of them is 1 is decided here, for files and arrays alike."""

import re
import unicodedata
from collections.abc import Hashable
from decimal import Decimal

from exactdt.errors import InputError
from exactdt.formats.lines import quoted

Value = Decimal | str  # a cell, with every spelling of one number or of one truth word made equal

_NUMBER = re.compile(r"[-+]?(([1-9][0-9]*|0)([.,][0-9]*)?|\.[0-9]+)(e[-+]?[0-9]{1,4})?")
_TRUTH_WORDS = ("false", "true", "no", "yes")
_PLAIN_PAIRS: tuple[set[Value], ...] = (
    {Decimal(0), Decimal(1)},
    {Decimal(-1), Decimal(1)},
    {"false", "true"},
    {"no", "yes"},
)
_MEANS_ONE = (Decimal(1), "true", "yes", "t", "y", "on")
# Nothing, what programs write for nothing, or a spreadsheet's error in any language.
_MISSING = re.compile(r"|\?|n/?a|na[nt]|null|<na>|\\n|#n/?[adv]|#\S+[!?]", re.IGNORECASE)
_OPEN = frozenset({"-", "–", "—", "*", "x", ".", "none"})  # beside a 0 or a 1, these mean "either"


def value_of(cell: object) -> Value:
    text = "" if cell is None else unicodedata.normalize("NFKC", str(cell)).strip()
    folded = text.lower().replace("−", "-").replace("–", "-")
    if folded.endswith("-"):  # as accounts write a negative number
        folded = "-" + folded[:-1]
    if _NUMBER.fullmatch(folded):
        return Decimal(folded.replace(",", "."))
    return folded if folded in _TRUTH_WORDS else text


def is_plain(value: Value) -> bool:
    """Is it a number or a truth word, which is seldom the name of a column?"""
    return isinstance(value, Decimal) or value in _TRUTH_WORDS


def is_missing(value: Value) -> bool:
    return isinstance(value, str) and _MISSING.fullmatch(value) is not None


class Column(dict[Hashable, str]):
    """Maps a cell to "0" if it has the first value met, and to "1" if the second, learning as it goes.

    So a row costs one look-up a cell, and no row is kept. `flip` tells afterwards whether to swap the two.
    """

    def __init__(self, title: str) -> None:
        self.title = title
        self.values_met: list[Value] = []
        self._spellings: list[str] = []

    def __missing__(self, cell: Hashable) -> str:
        value = value_of(cell)
        if is_missing(value):
            found = f"has {quoted(str(value))}, a missing value" if value else "is empty"
            raise InputError(f"{self.title} {found}; fill the cell in, or remove the row")
        if "\n" in str(value):
            raise InputError(f"in {self.title}, a quotation mark is not closed on its line")
        if value not in self.values_met:
            self._admit(value, str(cell).strip())
        code = self[cell] = str(self.values_met.index(value))
        return code

    def _admit(self, value: Value, spelling: str) -> None:
        if len(self.values_met) == 2:
            known = " and ".join(map(quoted, self._spellings))
            raise InputError(
                f"{self.title} has a third value, {quoted(spelling)}, after {known}; a column may have two"
            )
        self.values_met.append(value)
        self._spellings.append(spelling)
        marks = [v for v in self.values_met if isinstance(v, str) and v.lower() in _OPEN]
        if marks and any(v in pair for v in self.values_met for pair in _PLAIN_PAIRS):
            raise InputError(
                f"{self.title} has {quoted(marks[0])} beside a truth value; a table has no mark for "
                '"don\'t care": leave such rows out, or write a PLA file'
            )

    def flip(self, others: "list[Column]") -> bool:
        """Is the first value met the one that stands for 1?"""
        first = self.values_met[0]
        if len(self.values_met) == 2:
            return first == _later(self.values_met)
        # A column that never changes follows the other columns that have its value, if they agree.
        varying = [other.values_met for other in others if len(other.values_met) == 2]
        readings = {first == _later(values) for values in varying if first in values}
        if len(readings) == 1:
            return readings.pop()
        return first in _MEANS_ONE or str(first).lower() in _MEANS_ONE

    @property
    def is_plain(self) -> bool:
        return any(pair.issuperset(self.values_met) for pair in _PLAIN_PAIRS)

    def reading(self, flipped: bool) -> str | None:
        """How the values were read, unless that goes without saying."""
        if self.is_plain and flipped == self.flip([]):
            return None
        parts = sorted((k ^ flipped, spelling) for k, spelling in enumerate(self._spellings))
        return " and ".join(f"{quoted(spelling)} is {bit}" for bit, spelling in reversed(parts))


def _later(values: list[Value]) -> Value:
    """Numbers sort by value, and anything else as text."""
    return max(values) if all(isinstance(value, Decimal) for value in values) else max(values, key=str)
