"""What every reader returns: a file's outputs, each of which is built only when it is asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from exactdt.budget import tick
from exactdt.errors import InputError, suggestion
from exactdt.functions.function import MAX_VARIABLES, BooleanFunction

MAX_OUTPUTS = 100_000
_LISTED = 30
_BLOCK = 1 << 16


@dataclass(frozen=True)
class Outputs:
    names: tuple[str | None, ...]  # None where the file gives no name
    build: Callable[[int], BooleanFunction]

    def index(self, output: str | int | None) -> int:
        """The output that a user means. A name wins over an index; a Python integer is always an index."""
        count = len(self.names)
        if output is None and count == 1:
            return 0
        if output is None:
            raise InputError(f"there are {count:,} outputs; choose one with --output: {self._listing()}")
        if isinstance(output, str) and self.names.count(output) > 1:
            raise InputError(f"several outputs have the name {output!r}; give an index: {self._listing()}")
        if isinstance(output, str) and output in self.names:
            return self.names.index(output)
        index = whole_number(str(output))
        if index is not None and index < count:
            return index
        named = [name for name in self.names if name]
        hint = suggestion(str(output), named) if index is None and named else f"choose from {self._listing()}"
        raise InputError(f"there is no output {output!r}: {hint}")

    def title(self, index: int) -> str:
        name = self.names[index]
        return f"{index} ({name})" if name else str(index)

    def _listing(self) -> str:
        count = len(self.names)
        if count > 3 and not any(self.names):
            return f"0 to {count - 1}"
        shown = ", ".join(map(self.title, range(min(count, _LISTED))))
        return shown + (f", …, {self.title(count - 1)}" if count > _LISTED else "")


def single(f: BooleanFunction) -> Outputs:
    return Outputs((None,), lambda _: f)


def lines_of(text: str) -> Iterator[str]:
    """The lines, split a block at a time, so that a fault at the top of a huge file is found at once."""
    start = 0
    while start < len(text):
        tick()
        end = text.find("\n", start + _BLOCK)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1


def numbered_lines(text: str, *, comment: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines that hold something, stripped of comments and margins, with their numbers from 1."""
    for number, line in enumerate(lines_of(text), 1):
        if line := (line.partition(comment)[0] if comment else line).strip():
            yield number, line


def line_error(number: int, cause: str) -> InputError:
    return InputError(f"line {number}: {cause}")


def quoted(text: str) -> str:
    """A piece of a file, short enough for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def whole_number(word: str) -> int | None:
    """The value of plain decimal digits, unless they are too many to count anything."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= 18 else None


def require_inputs(count: int, line: int) -> None:
    if count > MAX_VARIABLES:
        raise line_error(line, f"{count:,} variables; the limit is {MAX_VARIABLES:,}")
