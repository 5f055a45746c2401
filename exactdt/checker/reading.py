"""Strict reading of JSON: nothing is coerced, defaulted or ignored, and every complaint names its place."""

import json
import re
from collections.abc import Callable, Collection
from fractions import Fraction
from itertools import accumulate
from typing import BinaryIO

MAX_BYTES = 1 << 30
MAX_NESTING = 16
MAX_VARIABLES = 4096
MAX_INTEGER = 10**4000  # Python prints no integer of more than 4,300 digits

Tick = Callable[[], None]
"""Called often during long work; it may raise to stop the check."""


class Malformed(ValueError):
    """The input is not a certificate of a known format."""


class Rejected(Exception):
    """The certificate does not prove what it says."""


class _Inexact(str):
    """The text of a JSON number that is no integer. No reader below accepts it."""


def load(stream: BinaryIO) -> object:
    """Parse JSON, refusing duplicate keys, deep nesting and oversized input."""
    data = bytearray()
    while chunk := stream.read(1 << 20):
        data += chunk
        if len(data) > MAX_BYTES:
            raise Malformed(f"the file is longer than the limit of {MAX_BYTES:,} bytes")
    brackets = re.sub(rb'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++', b"", data)
    if max(accumulate(1 if byte in b"[{" else -1 for byte in brackets), default=0) > MAX_NESTING:
        raise Malformed(f"the JSON is nested deeper than the limit of {MAX_NESTING} levels")
    try:
        source = data.decode("utf-8-sig")
        return json.loads(source, object_pairs_hook=_object, parse_float=_Inexact, parse_constant=_Inexact)
    except UnicodeDecodeError as error:
        raise Malformed(f"byte {error.start}: not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}, column {error.colno}: not JSON ({error.msg})") from None
    except Malformed:
        raise
    except ValueError:
        raise Malformed("an integer is longer than the limit of 4,000 digits") from None


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    result: dict[str, object] = {}
    for key, value in pairs:
        if key in result:
            raise Malformed(f"the key {shown(key)} appears twice in one object")
        result[key] = value
    return result


def shown(value: object) -> str:
    """A short and harmless rendering of any value, for a message."""
    if isinstance(value, str):
        return (value[:60] if type(value) is _Inexact else repr(value[:60])) + "..." * (len(value) > 60)
    if isinstance(value, int):
        return json.dumps(value) if abs(value) < 10**60 else f"an integer of {value.bit_length()} bits"
    if type(value) is list:
        return f"a list of {len(value)}"
    return "null" if value is None else "an object" if type(value) is dict else f"a {type(value).__name__}"


def unexpected(value: object, place: str, wanted: str) -> Malformed:
    return Malformed(f"{place}: expected {wanted}, found {shown(value)}")


def fields(value: object, place: str, required: str, optional: str = "") -> dict[str, object]:
    """An object with all the `required` keys and no others but `optional` ones (separated by spaces)."""
    if type(value) is not dict:
        raise unexpected(value, place, "an object")
    for key in required.split():
        if key not in value:
            raise Malformed(f"{place}: the key {key!r} is missing")
    for key in value:
        if key not in (required + " " + optional).split():
            raise Malformed(f"{place}: unknown key {shown(key)}")
    return value


def tag(value: object, place: str, key: str, choices: Collection[str] | Collection[int]) -> str:
    """The entry of an object that decides which other entries it has."""
    if type(value) is not dict:
        raise unexpected(value, place, "an object")
    if key not in value:
        raise Malformed(f"{place}: the key {key!r} is missing")
    if type(value[key]) not in (str, int) or value[key] not in choices:
        known = ", ".join(map(repr, choices))
        raise Malformed(f"{place}: unknown {key} {shown(value[key])}; this checker reads {known}")
    return str(value[key])


def array(value: object, place: str, length: int | None = None) -> list[object]:
    if type(value) is not list or (length is not None and len(value) != length):
        raise unexpected(value, place, "a list" if length is None else f"a list of {length}")
    return value


def integer(value: object, place: str, what: str = "a count", below: int = MAX_INTEGER) -> int:
    """An integer from 0 up to, but not including, `below`. A bool is not one."""
    if type(value) is not int or not 0 <= value < below:
        span = "a whole number of at most 4,000 digits" if below == MAX_INTEGER else f"0 to {below - 1}"
        raise unexpected(value, place, f"{what} ({span if below else 'there is none'})")
    return value


def text(value: object, place: str, pattern: str = ".*", wanted: str = "a string") -> str:
    if type(value) is not str or not re.fullmatch(pattern, value, re.DOTALL):
        raise unexpected(value, place, wanted)
    return value


def rational(value: object, place: str) -> Fraction:
    pattern = "-?[0-9]{1,4000}(/[1-9][0-9]{0,3999})?"
    return Fraction(text(value, place, pattern, 'a rational such as "3/8", with parts of up to 4,000 digits'))


def rationals(value: object, place: str, length: int | None = None) -> tuple[Fraction, ...]:
    return tuple(rational(item, f"{place}[{k}]") for k, item in enumerate(array(value, place, length)))


def names(value: object, place: str) -> tuple[str, ...]:
    result = tuple(text(item, f"{place}[{k}]") for k, item in enumerate(array(value, place)))
    if len(result) > MAX_VARIABLES:
        raise Malformed(f"{place}: {len(result)} variables are more than the limit of {MAX_VARIABLES}")
    if len(set(result)) < len(result):
        raise Malformed(f"{place}: two variables have the same name")
    return result
