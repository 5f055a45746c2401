"""A table of measures along a family of functions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from exactdt.budget import activity, limits, seconds_left
from exactdt.claims.language import Expression
from exactdt.claims.language.expressions import NoValue
from exactdt.errors import InputError, Stop, prefixed
from exactdt.exact.real import Exact, exact_text
from exactdt.functions.distribution import Bias
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.result import Attempt, Result
from exactdt.measures.registry import MEASURES
from exactdt.wording import values_phrase

MAX_ROWS = 10_000

Parameter = int | Fraction
Value = Exact | int | bool
Family = Callable[[Mapping[str, Parameter]], BooleanFunction]


@dataclass(frozen=True)
class SweepResult(Result):
    """Each row maps the parameters and the measures, as typed, to values. One that is not known is None."""

    command = "sweep"

    parameters: tuple[str, ...]
    measures: tuple[str, ...]
    rows: tuple[dict[str, Value | None], ...]
    notes: tuple[str, ...]  # why values are missing

    def _findings(self) -> dict[str, Any]:
        rows = [{name: _as_json(value) for name, value in row.items()} for row in self.rows]
        return {
            "rows": rows,
            "parameters": list(self.parameters),
            "measures": list(self.measures),
            "notes": list(self.notes),
        }


def _as_json(value: Value | None) -> object:
    return value if value is None or isinstance(value, int) else exact_text(value)


def sweep_family(
    family: Family,
    values: Mapping[str, Sequence[Parameter]],
    columns: Sequence[Expression],
    *,
    bias: Bias,
    row_timeout: float | None,
    inputs: Mapping[str, Any],
) -> SweepResult:
    measures = tuple(dict.fromkeys(column.text for column in columns))
    rows: list[dict[str, Value | None]] = []
    notes, stopped = [], None
    for setting in _settings(values):
        where = values_phrase(setting.items())
        row: dict[str, Value | None] = {**setting, **dict.fromkeys(measures)}
        rows.append(row)
        with (
            prefixed(f"at {where}:"),
            Attempt() as attempt,
            limits(row_timeout),
            activity(f"the row for {where}"),
        ):
            f = family(setting)
            _require_one_meaning(setting, measures, f)
            for column in columns:
                try:
                    row[column.text] = column.value(f, bias, setting)
                except NoValue as error:
                    notes.append(f"At {where}, {error}.")
        if attempt.stopped:
            stopped = attempt.stopped
            notes.append(f"At {where}, {attempt.caveat}.")
            if stopped is Stop.INTERRUPT or seconds_left() <= 0:
                break
    return SweepResult(tuple(values), measures, tuple(rows), tuple(notes), inputs=inputs, stopped=stopped)


def _require_one_meaning(
    setting: Mapping[str, Parameter], columns: Sequence[str], f: BooleanFunction
) -> None:
    """A parameter may be called n, but a column must not take it for the number of variables."""
    for name in setting.keys() & MEASURES.keys() & set(re.findall(r"\w+", " ".join(columns))):
        if name != "n" or setting[name] != f.n:
            raise InputError(f"{name} is both a parameter and a measure; give the parameter another name")


def _settings(values: Mapping[str, Sequence[Parameter]]) -> Iterator[dict[str, Parameter]]:
    count = prod(map(len, values.values()))
    if not values or not 0 < count <= MAX_ROWS:
        raise InputError(f"a sweep has from 1 to {MAX_ROWS:,} rows, not {count if values else 0:,}")
    return (dict(zip(values, setting, strict=True)) for setting in product(*values.values()))
