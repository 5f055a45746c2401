"""Truth tables as ABC and the IWLS contests write them: a line an output, from the all-ones input down."""

import re

from exactdt.errors import InputError
from exactdt.formats.lines import line_error, numbered_lines
from exactdt.formats.outputs import MAX_OUTPUTS, Outputs
from exactdt.functions.function import MAX_TABLE_VARIABLES, BooleanFunction

_ON = str.maketrans("-", "0")
_OFF = str.maketrans("01-", "100")


def read_truth(text: str) -> Outputs:
    tables: list[str] = []
    for number, line in numbered_lines(text, comment="#"):
        table = "".join(line.split())
        if len(table) > 1 << MAX_TABLE_VARIABLES:
            raise line_error(number, f"a truth table has at most {MAX_TABLE_VARIABLES} variables")
        if bad := re.search(r"[^-01\s]", line):
            raise line_error(number, f"a truth table is made of 0, 1 and - (don't care), not {bad[0]!r}")
        if len(table) & len(table) - 1:
            raise line_error(number, f"the table has {len(table):,} entries, which is not a power of 2")
        if tables and len(table) != len(tables[0]):
            raise line_error(
                number, f"the table has {len(table):,} entries, the first has {len(tables[0]):,}"
            )
        if len(tables) == MAX_OUTPUTS:
            raise line_error(number, f"a file has at most {MAX_OUTPUTS:,} outputs")
        tables.append(table)
    if not tables:
        raise InputError("there is no truth table, only comments")

    def build(k: int) -> BooleanFunction:
        on, off = (int(tables[k].translate(digits), 2) for digits in (_ON, _OFF))
        return BooleanFunction.from_table(len(tables[k]).bit_length() - 1, on, off)

    return Outputs((None,) * len(tables), build)
