"""Tables of examples as people save them: finding the separator, the header and the columns that hold data.

The layout is judged from the top of the file. Whatever is left out on that judgement is said in a note, and
every row below must then fit the layout or be refused.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from exactdt.budget import tick
from exactdt.errors import InputError
from exactdt.formats.lines import line_error, lines_of, numbered_lines, quoted
from exactdt.formats.outputs import Outputs, single
from exactdt.formats.tables.columns import Value, is_missing, is_plain, value_of
from exactdt.formats.tables.examples import function_of_examples
from exactdt.functions.function import MAX_VARIABLES

_Row = tuple[int, list[str]]  # a line's number, and its cells

_SAMPLE = 300  # rows from which the layout is judged
_MOST_HEADER_ROWS = 3
_SEPARATORS = "\t;|,"  # a comma may be a decimal mark beside any other, so it comes last
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?[\t;, ]*$', re.IGNORECASE | re.MULTILINE)
# The lines that frame a typed or a Markdown table.
_RULE = re.compile(r"[\s|+:,;]*[-=]{3}[-=\s|+:,;]*|\|[-\s|:]*:-[-\s|:]*|```\w*")
_ROW_NAMES = ("", "#", "Unnamed: 0")  # what pandas, R and spreadsheets call the column that numbers the rows


@dataclass(frozen=True)
class _Layout:
    start: int  # the line of the first example
    width: int  # the cells of a row, up to the last column of data
    kept: list[int]  # the columns of data
    row_names: int | None
    header: list[str] | None
    notes: list[str]


def read_table(text: str, *, label: str | int | None = None) -> Outputs:
    separator = _separator(text)
    comments: list[_Row] = []
    rows = _rows(text, separator, comments)
    sample = list(map(_narrow, islice(rows, _SAMPLE)))
    if not sample:
        raise InputError("the table has no rows of values")
    layout = _layout(sample, comments, separator)
    names = [" ".join(layout.header[k].split()) if layout.header else "" for k in layout.kept]
    f = function_of_examples(_examples(chain(sample, rows), layout), names, label=label)
    notes = layout.notes
    if inside := [number for number, _ in comments if number > layout.start]:
        notes = [*notes, f"Lines that start with # are skipped ({len(inside):,}, from line {inside[0]})."]
    return single(f.described(None, notes))


def _narrow(row: _Row) -> _Row:
    """Refuse at once a row that is too wide even with a label and a row's name."""
    number, cells = row
    if _filled(cells) > MAX_VARIABLES + 2:
        raise line_error(number, f"{_filled(cells):,} columns; the limit is {MAX_VARIABLES:,} and the label")
    return row


def _separator(text: str) -> str:
    """The first separator that most lines have. A space stands for any run of spaces and tabs."""
    if declared := _DECLARED_SEPARATOR.match(text):
        return " " if declared[1] == '"' else declared[1]
    lines = [line for _, line in islice(numbered_lines(text), _SAMPLE) if line[0] != "#"]
    # Neither what is quoted nor the padding beside a separator separates anything.
    lines = [re.sub(r'"[^"]*"', "q", line[:10_000]) for line in lines]
    lines = ["".join(part.strip() for part in re.split(r"([;|,])", line)) for line in lines]
    counts = {mark: sum(mark in line for line in lines) for mark in _SEPARATORS + " "}
    if lines and re.search(r"(^|\t)[-+]?[01] +[-+]?[01](\s|$)", lines[-1]):
        counts["\t"] = 0  # spaces and tabs, mixed
    likely = [mark for mark in _SEPARATORS if 2 * counts[mark] > max(counts.values())]
    in_last_line = [mark for mark in _SEPARATORS if counts[mark] and mark in lines[-1]]
    return [*(mark for mark in likely if mark in in_last_line), *likely, *in_last_line, " "][0]


def _rows(text: str, separator: str, comments: list[_Row]) -> Iterator[_Row]:
    """The rows that hold something, without their empty cells at the end. Comments are set aside."""

    def prepared() -> Iterator[str]:
        for number, line in enumerate(lines_of(text), 1):
            if separator == " ":
                line = " ".join(line.split())
            if "#" in line and _is_comment(line, separator):
                comments.append((number, [c.strip('" ') for c in line.lstrip("# \t").split(separator)]))
                line = ""
            elif _RULE.fullmatch(line) or (number == 1 and _DECLARED_SEPARATOR.match(line)):
                line = ""
            yield line + "\n"

    reader = csv.reader(prepared(), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise line_error(number, "a cell is far too long; is a quotation mark left open?") from None


def _is_comment(line: str, separator: str) -> bool:
    """A cell may start with # too, and then its row must not vanish."""
    first = line.partition(separator)[0].strip()
    if not first.startswith("#") or is_missing(first):
        return False
    if separator == " " or separator not in line:
        return True
    return first[1:2] == " " or is_plain(value_of(first[1:]))


def _layout(sample: list[_Row], comments: list[_Row], separator: str) -> _Layout:
    # The width that most rows have; of two as common the later, since titles come first.
    widths = Counter(len(cells) for _, cells in reversed(sample) if len(cells) > 1)
    if not widths:
        cause = "a table has a column for each variable and one for the label, but this row has one cell"
        raise line_error(sample[-1][0], f"{cause}; separate cells by commas, semicolons, tabs or spaces")
    width = widths.most_common(1)[0][0]
    top = _count_headings(sample, width)
    if top == len(sample):
        raise InputError("the table has no rows of values")
    start, body = sample[top][0], [cells for _, cells in sample[top:]]
    above = sample[:top]
    header = _header(above, body, width, separator)
    if header is None and not above:  # NumPy writes its header as a comment
        last = [row for row in comments if row[0] < start][-1:]
        header = next((row for row in last if len(row[1]) == width and _is_heading(row[1], body)), None)

    names = [*header[1], *[""] * (width - len(header[1]))] if header else None
    width = max(width, len(names or ()))
    held = [k for k in range(width) if any(k < len(c) and c[k].strip() for c in [names or [], *body])]
    notes = [f"Line {header[0]} is the header." if header else "There is no header."]
    if titles := [row for row in above if row[0] != (header[0] if header else 0)]:
        notes.append(f"Skipped as a title: {_lines(titles)}.")
    row_names = None
    if names and names[held[0]].strip() in _ROW_NAMES and _are_row_names(body, held[0]):
        row_names = held.pop(0)
        notes.append("The first column only names the rows, and is left out.")
    if header and header[0] == 1 and not any(is_plain(value_of(name)) for name in header[1]):
        del notes[0]  # goes without saying
    return _Layout(start, width, held, row_names, names, notes)


def _count_headings(sample: list[_Row], width: int) -> int:
    """How many rows at the top are titles or a header. A faulty example must not pass for one."""
    wide: list[int] = []  # the headings that fill the table's width
    top = 0
    while top < len(sample) and len(wide) <= _MOST_HEADER_ROWS:
        tick()
        cells = sample[top][1]
        below = [other for _, other in sample[top + 1 :] if len(other) == width]
        if len(cells) == width and _filled(cells) > 1:
            if not _is_heading(cells, below, is_first=not wide):
                break
            wide.append(top)
        else:
            known = {value_of(cell) for cell in set(chain.from_iterable(below[1:] or below))} | {0, 1}
            if 2 * sum(value_of(cell) in known for cell in cells if cell.strip()) > _filled(cells):
                break
        top += 1
    # Rows of free text all look like headers, down to the last two. Reading them shows the third value.
    last = sample[top:]
    is_text = len(last) <= 2 and not all(is_plain(value_of(cell)) for _, cells in last for cell in cells)
    return wide[0] + 1 if len(wide) > (1 if is_text else _MOST_HEADER_ROWS) else top


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_heading(cells: list[str], below: list[list[str]], *, is_first: bool = True) -> bool:
    """Do more of these cells look like names than like values? Under another heading, all must."""
    values = [value_of(cell) for cell in cells]
    below = [row for row in below if row != cells]  # files that were joined repeat their header
    names: set[Value] = set()
    examples = 0
    for k, value in enumerate(values):
        under = set(map(value_of, {row[k] for row in below if k < len(row)}))
        if is_missing(value):
            continue
        if value in under or value in (0, 1, -1):
            examples += 1
        elif not is_plain(value) and (len(under) > 1 or all(map(is_plain, under))):
            names.add(value)
    if not is_first:
        return bool(names) and not examples
    filled = [value for value in values if value != ""]
    numbers = filled[:-1] if filled and filled[-1] in names else filled
    is_numbered = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
    return len(names) > examples or (is_numbered and len(filled) > max(2, examples))


def _header(above: list[_Row], body: list[list[str]], width: int, separator: str) -> _Row | None:
    """The row that names the columns: the last above the examples, or the first of a header in two rows."""
    filled = _filled(body[0])
    for number, cells in reversed(above):
        count = _filled(cells)
        if len(cells) == width and count > 1 and (len(set(cells)) > 1 or number == above[0][0]):
            return number, cells
        if len(cells) == width - 1 and _are_row_names(body, 0) and len(body) > 2:
            return number, ["", *cells]  # as R writes it
        if separator != " " and count > max(1, filled - 2) and len(cells) != width:
            raise line_error(
                number, f"the header has {len(cells):,} cells, but the rows below fill {width:,}"
            )
    return None


def _are_row_names(body: list[list[str]], k: int) -> bool:
    count = len({cells[k] for cells in body if k < len(cells)})
    return count > 2 or count == len(body)


def _lines(rows: list[_Row]) -> str:
    if len(rows) == 1:
        return f"line {rows[0][0]}"
    return f"{len(rows):,} lines, from line {rows[0][0]} to line {rows[-1][0]}"


def _examples(rows: Iterator[_Row], layout: _Layout) -> Iterator[_Row]:
    """The cells of data in each row below the header."""
    width, kept = layout.width, layout.kept
    blank = sorted(set(range(width)) - {*kept, layout.row_names})
    for number, cells in rows:
        if number < layout.start or cells == layout.header:  # files that were joined repeat their header
            continue
        if len(cells) != width:
            cause = f"the table has {width:,} columns, but this row fills {len(cells):,}"
            if len(cells) < width:
                cause += "; is a cell empty, or a quotation mark left open?"
            raise line_error(number, cause)
        for k in blank:
            if cells[k].strip():
                raise line_error(number, f"{quoted(cells[k])} stands in a column that is empty above")
        yield number, cells if len(kept) == width else [cells[k] for k in kept]
