"""What the results of all jobs share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ClassVar

from exactdt.errors import Stop, TooLarge, Undecided, stop_of
from exactdt.functions.distribution import Distribution, Product
from exactdt.functions.function import BooleanFunction
from exactdt.version import VERSION

FORMAT = 1


class Status(IntEnum):
    """How a job came out, as the command line's exit code."""

    OK = 0
    FAILED = 1
    UNDECIDED = 3


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    command: ClassVar[str]  # names the result's page and its schema

    inputs: Mapping[str, Any] = field(repr=False)  # as JSON
    stopped: Stop | None = None  # why the job ended early, if it did

    @property
    def status(self) -> Status:
        return Status.UNDECIDED if self.stopped else Status.OK

    @abstractmethod
    def _findings(self) -> dict[str, Any]:
        """The result's own part of the JSON."""

    def to_json(self) -> dict[str, Any]:
        return {
            **self._findings(),
            "stopped": self.stopped and self.stopped.value,
            "format": FORMAT,
            "version": VERSION,
            "inputs": dict(self.inputs),
        }

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from exactdt.reports.notebook import result_html

        return result_html(self)


@dataclass
class Attempt:
    """Catches whatever ends a job early, so that the job can report what it had by then."""

    stopped: Stop | None = None
    caveat: str | None = None

    def __enter__(self) -> "Attempt":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, TooLarge):
            self.stopped, self.caveat = None, str(error)
        elif isinstance(error, Undecided | MemoryError):
            stop = stop_of(error)
            self.stopped, self.caveat = stop.reason, str(stop)
        else:
            return False
        return True


def function_inputs(f: BooleanFunction, distribution: Distribution | None = None) -> dict[str, Any]:
    """The part of a result's inputs that says which function, and under which distribution."""
    inputs: dict[str, Any] = {"function": str(f), "vars": f.n, "notes": list(f.notes)}
    if distribution is not None:
        inputs["bias"] = str(distribution) if isinstance(distribution, Product) else None
    return inputs
