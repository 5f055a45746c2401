"""Parsing with a Lark grammar, with errors that point at the place. Text is never run as Python."""

import re
from functools import cache
from typing import TYPE_CHECKING

from exactdt.errors import InputError, error_at

if TYPE_CHECKING:
    from lark import Lark, ParseTree

MAX_TEXT = 2_000_000  # characters in one formula or expression
MAX_NESTING = 5_000  # brackets open at once


@cache
def _parser(grammar: str) -> "Lark":
    from lark import Lark

    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True)


def parse_text(grammar: str, text: str, what: str, *, start: int = 0, end: int | None = None) -> "ParseTree":
    """Parse `text[start:end]`; positions, in the tree and in errors, count from the start of `text`."""
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(text) > MAX_TEXT:
        raise InputError(f"the {what} has {len(text):,} characters; the limit is {MAX_TEXT:,}")
    part = " " * start + text[start:end]
    if not part.strip():
        raise error_at(text, start, f"the {what} is empty")
    unclosed = _open_brackets(text, part)
    try:
        return _parser(grammar).parse(part)
    except UnexpectedCharacters as error:
        cause = f"{error.char!r} has no meaning in the {what}"
        raise error_at(text, error.pos_in_stream or 0, cause) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            cause = f"unexpected {error.token[:30]!r} in the {what}"
            raise error_at(text, error.token.start_pos or 0, cause) from None
        if unclosed and "RPAR" in error.expected:
            raise error_at(text, unclosed[-1], "this bracket is never closed") from None
        raise error_at(text, len(part.rstrip()), f"the {what} ends too soon") from None


def _open_brackets(text: str, part: str) -> list[int]:
    """The positions of the brackets left open, after refusing any nesting past the limit."""
    opened: list[int] = []
    for bracket in re.finditer(r"[()]", part):
        if bracket[0] == "(":
            opened.append(bracket.start())
            if len(opened) > MAX_NESTING:
                raise error_at(text, bracket.start(), f"brackets nest more than {MAX_NESTING:,} deep")
        elif opened:
            opened.pop()
    return opened
