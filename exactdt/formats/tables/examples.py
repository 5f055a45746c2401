"""Labelled examples as a partial function: absent rows are don't-cares, and repeats are weights."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from operator import getitem

from exactdt.budget import tick
from exactdt.errors import InputError, suggestion
from exactdt.formats.lines import quoted, whole_number
from exactdt.formats.tables.columns import Column
from exactdt.functions.function import BooleanFunction, default_names, require_variables
from exactdt.wording import noun_for

_NAMED_IN_A_NOTE = 6


def function_of_examples(
    examples: Iterable[tuple[int, Sequence[Hashable]]],
    names: Sequence[str],
    *,
    label: str | int | None = None,
    unit: str = "line",
) -> BooleanFunction:
    """Each example is its number, for messages, and a cell for each name. A name may be empty."""
    if len(names) < 2:
        raise InputError("a table needs a column for each variable and one for the label, but has only one")
    require_variables(len(names) - 1)
    target = _label_column(names, label)
    given = [name for k, name in enumerate(names) if k != target]
    variables = BooleanFunction([a or x for a, x in zip(given, default_names(len(given)), strict=True)])
    columns = [Column(f"column {quoted(name) if name else k}") for k, name in enumerate(names)]

    first_seen, repeats = _read(examples, columns, target, unit)
    if not first_seen:
        raise InputError("the table has no rows of values")
    # Only now, since a third value or an empty cell is the likelier cause of both faults.
    if clash := _contradiction(first_seen):
        hint = "; if the label is another column, name it with --label" if label is None else ""
        raise InputError(
            f"{unit}s {clash[0]} and {clash[1]} contradict each other: they differ in the "
            f"label, {columns[target].title}, and in nothing else{hint}"
        )

    # Labels are often 0 and 1 whatever the other columns hold, so a plain label stands for itself.
    flips = [c.flip([] if k == target and c.is_plain else columns) for k, c in enumerate(columns)]
    ordered = [flips[target], *flips[:target], *flips[target + 1 :]]
    mask = sum(flip << k for k, flip in enumerate(ordered))
    labels = {(example ^ mask) >> 1: (example ^ mask) & 1 for example in first_seen}
    weights = {(e ^ mask) >> 1: 1 + repeats.get(e, 0) for e in first_seen} if repeats else None
    notes = [
        f"The label is {columns[target].title}{', the last' * (label is None)}.",
        *_value_notes(columns, flips),
    ]
    if label is None and len(columns[target].values_met) == 1 < len(labels):
        notes.append("That label never changes; if another column is meant, name it with --label.")
    f = BooleanFunction.from_rows(variables.variables, labels, weights)
    if f.is_data_set and repeats:
        total = len(labels) + repeats.total()
        notes.append(f"The {total:,} rows are {len(labels):,} distinct ones; their repeats are weights.")
    return f.described(None, notes)


def _read(
    examples: Iterable[tuple[int, Sequence[Hashable]]], columns: list[Column], target: int, unit: str
) -> tuple[dict[int, int], Counter[int]]:
    """Where each distinct example first occurs, and how often after that. Its label is its bit 0."""
    first_seen: dict[int, int] = {}
    repeats: Counter[int] = Counter()
    for count, (number, cells) in enumerate(examples):
        if not count & 255:
            tick()
        try:
            bits = "".join(map(getitem, columns, cells))
        except InputError as error:
            raise InputError(f"{unit} {number}: {error}") from None
        example = int((bits[target] + bits[:target] + bits[target + 1 :])[::-1], 2)
        if example in first_seen:
            repeats[example] += 1
        else:
            first_seen[example] = number
    return first_seen, repeats


def _contradiction(first_seen: dict[int, int]) -> tuple[int, int] | None:
    """The numbers of the first two examples that differ in the label alone."""
    for example, number in first_seen.items():
        if first_seen.get(example ^ 1, number) < number:
            return first_seen[example ^ 1], number
    return None


def _label_column(names: Sequence[str], label: str | int | None) -> int:
    if label is None:
        return len(names) - 1
    if isinstance(label, str) and label and label in names:
        if names.count(label) > 1:
            raise InputError(f"several columns have the name {label!r}; give the label's index, from 0")
        return names.index(label)
    index = whole_number(str(label))
    if index is not None and index < len(names):
        return index
    hint = f"the columns are numbered from 0 to {len(names) - 1}"
    if index is None and any(names):
        hint = suggestion(str(label), filter(None, names))
    raise InputError(f"there is no column {label!r} for the label: {hint}")


def _value_notes(columns: list[Column], flips: list[bool]) -> list[str]:
    alike: dict[str, list[str]] = {}
    for column, flip in zip(columns, flips, strict=True):
        if reading := column.reading(flip):
            alike.setdefault(reading, []).append(column.title.removeprefix("column "))
    notes = []
    for reading, titles in alike.items():
        where = f"{noun_for(len(titles), 'column')} {', '.join(titles[:_NAMED_IN_A_NOTE])}"
        if len(titles) == len(columns):
            where = "every column"
        elif len(titles) > _NAMED_IN_A_NOTE:
            where += f" and {len(titles) - _NAMED_IN_A_NOTE:,} more"
        notes.append(f"In {where}, {reading}.")
    return notes
