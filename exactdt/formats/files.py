"""Reading files as people save them, and writing them whole or not at all."""

import codecs
import io
import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from exactdt.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

LONGEST_PATH = 4096  # characters; any longer text is no name of a file
MAX_FILE_BYTES = 512 << 20
MAX_UNPACKED_BYTES = 128 << 20  # only unpacking shows the size, and a refusal must be quick


def shown_name(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def blamed_on(path: FilePath) -> Iterator[None]:
    """Put the file's name in front of any complaint about its contents."""
    try:
        yield
    except InputError as error:
        separator = "," if re.match(r"(lines?|column) \d", str(error)) else ":"
        raise InputError(f"{shown_name(path)}{separator} {error}") from None


def read_bytes(path: FilePath) -> bytes:
    """The contents of a file, or of standard input for `-`."""
    if "\0" in os.fspath(path):
        raise InputError(f"{os.fspath(path)!r} is not the name of a file")
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                if size > MAX_FILE_BYTES:
                    raise _too_large(path)
                data = file.read(size + 1 if size else MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{shown_name(path)}: cannot be read: {error.strerror or error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise _too_large(path)
    return data


def _too_large(path: FilePath) -> InputError:
    return InputError(f"{shown_name(path)}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB")


def read_text(path: FilePath) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending in a line feed."""
    data = _unpacked(read_bytes(path), path)
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{shown_name(path)}: not a text file")
    # Files that were joined keep their byte-order marks, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\u200b", "").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _unpacked(data: bytes, path: FilePath) -> bytes:
    """Public collections of tables and of CNF files come compressed with gzip."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{shown_name(path)}: a spreadsheet or an archive; save it as CSV, or unpack it")
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip
    import zlib

    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{shown_name(path)}: the gzip file is damaged or cut short") from None
    if len(data) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES >> 20} MiB"
        raise InputError(f"{shown_name(path)}: larger than the limit of {limit} for gzip; unpack it first")
    return data


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    head = data[:400]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    return "utf-16-be" if head[::2].count(0) > len(head) // 4 else "utf-8"


def read_json(path: FilePath) -> Any:
    text = read_text(path)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{shown_name(path)}, {place}: not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{shown_name(path)}: the JSON nests too deep, or has too long a number") from None


def require_writable(path: FilePath) -> None:
    """Refuse now, before a long computation, a file that could not be written after it."""
    _open_beside(path).unlink()


def require_separate(outputs: Iterable[FilePath | None], *, inputs: Iterable[FilePath]) -> None:
    """Refuse now an output that cannot be written, or that would replace an input or another output."""
    taken = list(inputs)
    for path in outputs:
        if path is not None:
            if any(_same_file(path, other) for other in taken):
                raise InputError(f"{os.fspath(path)}: this would overwrite an input or another output")
            require_writable(path)
            taken.append(path)


def _same_file(path: FilePath, other: FilePath) -> bool:
    if os.path.exists(path) and os.path.exists(other):
        return os.path.samefile(path, other)
    return len(os.fspath(other)) < LONGEST_PATH and os.path.realpath(path) == os.path.realpath(other)


def write_file(path: FilePath, content: str | bytes) -> None:
    """Replace the file in one step: a reader, or a crash, sees the old contents or the new."""
    draft, target = _open_beside(path), Path(path).resolve()
    try:
        with draft.open("wb") as file:
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_json(path: FilePath, value: object) -> None:
    write_file(path, json.dumps(value, separators=(",", ":")) + "\n")


def _open_beside(path: FilePath) -> Path:
    """A new, empty file in the folder of `path`, from which a rename is atomic."""
    if os.fspath(path) == "-":
        raise _unwritable(path, "standard output holds the result, so name a file")
    try:
        target = Path(path).resolve()
        if os.path.exists(path) and not target.is_file():
            raise _unwritable(path, "it is not a regular file")
        if target.exists() and not os.access(target, os.W_OK):
            raise _unwritable(path, "it is read-only")
        draft = target.with_name(f".exactdt-{os.urandom(6).hex()}.part")
        draft.touch(exist_ok=False)
    except FileNotFoundError:
        raise _unwritable(path, "its folder does not exist") from None
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from None
    return draft


def _unwritable(path: FilePath, cause: str) -> InputError:
    return InputError(f"{os.fspath(path)}: cannot be written: {cause}")
