"""Formulas, such as `x1&x2 | ~x3`, `a and not b` and `(a ⊕ b) → c`."""

import re
from typing import Any

from exactdt.errors import error_at
from exactdt.exact.syntax import parse_text
from exactdt.functions.diagram import ONE, ZERO, Diagram
from exactdt.functions.function import BooleanFunction, require_variables

KEYWORDS = frozenset({"not", "and", "xor", "or", "implies", "iff", "true", "false"})

_GRAMMAR = r"""
?start: equivalence
?equivalence: implication (_IFF implication)*
?implication: disjunction (_IMPLIES disjunction)*
?disjunction: parity (_OR parity)*
?parity: conjunction (_XOR conjunction)*
?conjunction: literal (_AND literal)*
?literal: _NOT literal -> negation | "(" equivalence ")" | (NAME | QUOTED) -> variable
        | TRUE -> true | FALSE -> false
_IFF.2: /<->|<=>|↔|⇔|iff\b/i
_IMPLIES.2: /->|=>|→|⇒|implies\b/i
_OR.2: /\|\|?|∨|or\b/i
_XOR.2: /\^|⊕|⊻|xor\b/i
_AND.2: /&&?|∧|and\b/i
_NOT.2: /~|!|¬|not\b/i
TRUE.2: /1\b|⊤|true\b/i
FALSE.2: /0\b|⊥|false\b/i
NAME: /[^\W\d]\w*/
QUOTED: /"([^"\\]|\\.)+"/
%ignore /\s+/
"""


def parse_formula(text: str, *, start: int = 0, end: int | None = None) -> BooleanFunction:
    """The function of the formula `text[start:end]`, over the variables that it names, in natural order."""
    tree = parse_text(_GRAMMAR, text, "formula", start=start, end=end)
    nodes: list[Any] = list(tree.iter_subtrees())
    tokens = sorted(
        (node.children[0] for node in nodes if node.data == "variable"), key=lambda t: t.start_pos
    )
    # Variables that are written together go together in the diagram, which keeps it small.
    appearance = list(dict.fromkeys(map(_name, tokens)))
    try:
        require_variables(len(appearance))
    except ValueError as error:
        raise error_at(text, start, str(error)) from None
    variables = sorted(appearance, key=natural_order)
    index = {name: i for i, name in enumerate(variables)}
    diagram = Diagram([index[name] for name in appearance])
    values: dict[int, int] = {}
    for node in nodes:
        if node.data == "variable":
            value = diagram.literal(index[_name(node.children[0])])
        elif node.data in ("true", "false"):
            value = ONE if node.data == "true" else ZERO
        else:
            value = _connect(diagram, node.data, [values[id(child)] for child in node.children])
        values[id(node)] = value
    return BooleanFunction.from_diagram(variables, diagram, values[id(tree)])


def _connect(diagram: Diagram, connective: str, operands: list[int]) -> int:
    match connective:
        case "negation":
            return diagram.negation(operands[0])
        case "conjunction":
            return diagram.conjunction(operands)
        case "disjunction":
            return diagram.disjunction(operands)
        case "parity":
            return diagram.parity(operands)
        case "implication":  # a -> (b -> c) is ~a | ~b | c
            return diagram.disjunction([*map(diagram.negation, operands[:-1]), operands[-1]])
        case _:  # each <-> is a XOR and a negation
            return diagram.parity([*operands, (len(operands) - 1) % 2])


def _name(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token[0] == '"' else str(token)


def formula_name(name: str) -> str:
    """A variable's name as a formula must write it: in quotes, unless it is a plain word."""
    if re.fullmatch(r"[^\W\d]\w*", name) and name.lower() not in KEYWORDS:
        return name
    return '"' + re.sub(r'(["\\])', r"\\\1", name) + '"'


def natural_order(name: str) -> tuple[list[tuple[int, str]], str]:
    """A sort key that puts x2 before x10."""
    parts = re.split(r"([0-9]+)", name)
    return [(len(p.lstrip("0")), p.lstrip("0")) if k % 2 else (0, p) for k, p in enumerate(parts)], name
