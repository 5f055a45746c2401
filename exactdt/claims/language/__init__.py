"""The language of conjectures and of a sweep's columns. Its text is parsed, and never run as Python."""

from exactdt.claims.language.expressions import Expression
from exactdt.claims.language.parsing import parse_expressions, parse_quantity, parse_statement

__all__ = ["Expression", "parse_expressions", "parse_quantity", "parse_statement"]
