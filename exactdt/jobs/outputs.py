"""One job on every output of a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from exactdt.budget import activity
from exactdt.errors import Stop, Undecided, prefixed
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.result import Attempt, Result, Status


@dataclass(frozen=True)
class OutputRow:
    name: str | None
    status: Status = Status.UNDECIDED
    # The JSON alone is kept: a result holds on to its engine, which may be gigabytes.
    result: dict[str, Any] | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class OutputsResult(Result):
    command = "outputs"

    job: str  # the command that ran on each
    rows: tuple[OutputRow, ...]
    caveat: str | None

    @property
    def status(self) -> Status:
        statuses = {row.status for row in self.rows}
        return Status.FAILED if Status.FAILED in statuses else max(statuses)

    def _findings(self) -> dict[str, Any]:
        rows = [{"index": k, "name": row.name, "result": row.result} for k, row in enumerate(self.rows)]
        return {"command": self.job, "outputs": rows, "caveat": self.caveat}


def run_on_outputs(
    command: str,
    job: Callable[[BooleanFunction], Result],
    source: str,
    names: Sequence[str | None],
    build: Callable[[int], BooleanFunction],
) -> OutputsResult:
    """A limit that stops one output stops the later ones too, and they get no result."""
    rows: list[OutputRow] = []
    with Attempt() as attempt, activity(lambda: f"output {len(rows)} of {len(names):,}"):
        for k, name in enumerate(names):
            f = build(k)
            with prefixed(f"output {k}:"):
                result = job(f)
            rows.append(OutputRow(name, result.status, result.to_json()))
            if result.stopped in (Stop.TIME, Stop.INTERRUPT):
                raise Undecided(result.stopped)
    rows += map(OutputRow, names[len(rows) :])
    return OutputsResult(
        inputs={"function": source},
        stopped=attempt.stopped,
        caveat=attempt.caveat,
        job=command,
        rows=tuple(rows),
    )
