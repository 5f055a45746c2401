"""Run the independent checker on a certificate, and say exactly what it confirmed."""

from dataclasses import asdict, dataclass, field
from typing import Any

from exactdt import checker
from exactdt.budget import activity, tick
from exactdt.checker.diagrams import ONE, UNSPECIFIED, ZERO, Diagram
from exactdt.checker.functions import Function
from exactdt.errors import InputError
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.certificate import function_section
from exactdt.jobs.optimum import Optimum
from exactdt.jobs.result import Attempt, Result, Status
from exactdt.optimal.collector import collector_paused

MAX_VARIABLES_TABULATED = 8


@dataclass(frozen=True)
class Subject:
    """The function that a certificate is about, as the checker read it."""

    kind: str
    variables: tuple[str, ...]
    on_rows: int
    off_rows: int
    on: str | None  # the on-set and the off-set as tables, for few variables
    off: str | None

    @property
    def is_total(self) -> bool:
        return self.on_rows + self.off_rows == 1 << len(self.variables)


@dataclass(frozen=True, kw_only=True)
class VerifyResult(Result):
    """Nothing but `claim` and `label` is reported of a certificate that was not accepted."""

    command = "verify"

    accepted: bool | None  # None if the check was stopped
    claim: Optimum
    reason: str | None  # why it was rejected, or stopped
    label: str | None = None  # what the certificate calls its function, which nothing confirms
    function: Subject | None = None
    confirmed: checker.Confirmed | None = field(default=None, repr=False)
    written: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        """So that `if verify(...)` cannot pass a forgery."""
        return self.accepted is True

    @property
    def greedy(self) -> checker.Greedy | None:
        return self.confirmed.greedy if self.confirmed else None

    @property
    def given_tree(self) -> tuple[int, int] | None:
        return self.confirmed.given_tree if self.confirmed else None

    @property
    def status(self) -> Status:
        return Status.FAILED if self.accepted is False else super().status

    def _findings(self) -> dict[str, Any]:
        subject, given = self.function, self.given_tree
        return {
            "accepted": self.accepted,
            "claim": {"leaves": self.claim.leaves, "height": self.claim.height},
            "reason": self.reason,
            "label": self.label,
            "function": subject and asdict(subject) | {"variables": list(subject.variables)},
            "greedy": self.greedy and _greedy_json(self.greedy),
            "given_tree": given and {"leaves": given[0], "height": given[1]},
            "written": list(self.written),
        }


def verify_certificate(
    certificate: Any, *, function: BooleanFunction | None, inputs: dict[str, Any]
) -> VerifyResult:
    """`certificate` is parsed JSON. With `function`, it must also be about that function."""
    confirmed, subject, reason = None, None, None
    with Attempt() as attempt, activity("checking the certificate"):
        try:
            with collector_paused():
                found = checker.check(certificate, tick)
            if function is not None:
                _require_same(certificate["function"], function)
            confirmed, subject = found, _describe(certificate["function"]["kind"], found.bounds.function)
        except checker.Malformed as error:
            raise InputError(str(error)) from None
        except checker.Rejected as error:
            reason = str(error)
    return VerifyResult(
        inputs=inputs,
        stopped=attempt.stopped,
        accepted=None if attempt.stopped else confirmed is not None,
        claim=Optimum(**certificate["claim"]),  # the checker reads this before it can reject or be stopped
        reason=reason or attempt.caveat,
        label=certificate.get("source"),
        function=subject,
        confirmed=confirmed,
    )


def _require_same(section: object, function: BooleanFunction) -> None:
    if difference := checker.difference(section, function_section(function), tick):
        raise checker.Rejected(f"function: it is not the function asked about; {difference}")


def _describe(kind: str, f: Function) -> Subject:
    n = len(f.variables)
    if isinstance(f, Diagram):
        counts = [_count(f, f.root, {ZERO: 0, ONE: 0, UNSPECIFIED: 0, y: 1 << n}) for y in (ONE, ZERO)]
    else:
        counts = [f.on.bit_count(), len(f.rows) - f.on.bit_count()]
    on, off = map(hex, _tabulate(f, f.root, n)) if n <= MAX_VARIABLES_TABULATED else (None, None)
    return Subject(kind, f.variables, counts[0], counts[1], on, off)


def _count(f: Diagram, g: int, counts: dict[int, int]) -> int:
    if g not in counts:
        tick()
        _, low, high = f.nodes[g]
        counts[g] = (_count(f, low, counts) + _count(f, high, counts)) // 2
    return counts[g]


def _tabulate(f: Function, g: int, n: int) -> tuple[int, int]:
    if n == 0:
        return f.labels(g) >> 1, f.labels(g) & 1
    (on0, off0), (on1, off1) = (_tabulate(f, side, n - 1) for side in f.cofactors(g, n - 1))
    return on0 | on1 << 2 ** (n - 1), off0 | off1 << 2 ** (n - 1)


def _greedy_json(greedy: checker.Greedy) -> dict[str, Any]:
    pieces = [
        {"until": str(until), "numerator": list(map(str, above)), "denominator": list(map(str, below))}
        for until, above, below in greedy.impurity
    ]
    return {
        "rule": greedy.rule,
        "leaves": {"min": greedy.leaves[0], "max": greedy.leaves[1]},
        "height": {"min": greedy.height[0], "max": greedy.height[1]},
        "biases": None if greedy.biases is None else list(map(str, greedy.biases)),
        "slack": str(greedy.slack),
        "impurity": {"pieces": pieces} if pieces else None,
    }
