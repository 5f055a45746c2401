"""Opening a file of functions: which format it has, and which of its outputs is meant."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from exactdt.budget import activity
from exactdt.errors import InputError
from exactdt.formats.blif import read_blif
from exactdt.formats.cnf import read_cnf
from exactdt.formats.files import FilePath, read_text, shown_name
from exactdt.formats.outputs import Outputs
from exactdt.formats.pla import read_pla
from exactdt.formats.truth import read_truth
from exactdt.functions.function import BooleanFunction

_READERS: dict[str, Callable[[str], Outputs]] = {
    "pla": read_pla,
    "truth": read_truth,
    "blif": read_blif,
    "cnf": read_cnf,
}


def read_outputs(path: FilePath, *, format: str | None = None, label: str | int | None = None) -> Outputs:
    """The outputs of a file. Each function that they build records the file as its source."""
    text = read_text(path)
    with blamed_on(path), activity(f"reading {shown_name(path)}"):
        outputs = _READERS[format or PurePath(path).suffix[1:]](text)

    def build(index: int) -> BooleanFunction:
        with blamed_on(path), activity(f"reading {shown_name(path)}"):
            return outputs.build(index).described(shown_name(path))

    return Outputs(outputs.names, build)


def read_function(
    path: FilePath,
    *,
    output: str | int | None = None,
    format: str | None = None,
    label: str | int | None = None,
) -> BooleanFunction:
    outputs = read_outputs(path, format=format, label=label)
    with blamed_on(path):
        index = outputs.index(output)
    return outputs.build(index)


@contextmanager
def blamed_on(path: FilePath) -> Iterator[None]:
    """Put the file's name in front of any complaint about its contents."""
    try:
        yield
    except InputError as error:
        separator = "," if re.match(r"lines? \d", str(error)) else ":"
        raise InputError(f"{shown_name(path)}{separator} {error}") from None
