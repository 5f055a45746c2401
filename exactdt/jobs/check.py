"""Running many claims, each whole in one process, on all the cores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from exactdt.budget import activity, tick
from exactdt.claims.catalogue import select
from exactdt.claims.definition import Claim
from exactdt.claims.results import ClaimResult, Standing
from exactdt.claims.running import result_of, run_claim
from exactdt.claims.search import Tally
from exactdt.errors import InputError, Stop, Undecided, suggestion
from exactdt.jobs.result import Result, Status
from exactdt.jobs.sharding import Execution
from exactdt.jobs.sharding.pool import Unsendable
from exactdt.jobs.sharding.processes import Processes
from exactdt.jobs.sharding.runner import _cores

SCOPES = ("quick", "full")

Name = str | Path | Claim


@dataclass(frozen=True, kw_only=True)
class CheckResult(Result):
    command = "check"

    claims: tuple[ClaimResult, ...]

    def __getitem__(self, id: str) -> ClaimResult:
        return {claim.id: claim for claim in self.claims}[id]

    def standing(self, standing: Standing) -> list[ClaimResult]:
        return [claim for claim in self.claims if claim.standing is standing]

    @property
    def as_recorded(self) -> bool:
        return all(claim.as_recorded for claim in self.claims)

    @property
    def status(self) -> Status:
        if self.standing(Standing.CHANGED):
            return Status.FAILED
        return Status.OK if self.as_recorded else Status.UNDECIDED

    def _findings(self) -> dict[str, Any]:
        return {"claims": [claim.to_json() for claim in self.claims]}


@dataclass(frozen=True, kw_only=True)
class ClaimList(Result):
    """Claims that were not run."""

    command = "check"

    claims: tuple[Claim, ...]
    full: bool

    def _findings(self) -> dict[str, Any]:
        return {"claims": [self._entry(claim) for claim in self.claims]}

    def _entry(self, claim: Claim) -> dict[str, Any]:
        scope = claim.scope(full=self.full)
        words = {key: getattr(claim, key) for key in ("statement", "source", "note", "gap", "repaired_by")}
        record = {"expected": claim.expected.value, "evidence": scope.evidence.value, "scope": str(scope)}
        return {"id": claim.id, **record, **words}


def list_claims(names: Sequence[Name], scope: str) -> ClaimList:
    full = _is_full(scope)
    return ClaimList(inputs=_inputs(names, scope), claims=tuple(select(names)), full=full)


def check_claims(names: Sequence[Name], scope: str, execution: Execution) -> CheckResult:
    """Workers take claims from a queue, and this process takes each one that they have not begun."""
    full, claims = _is_full(scope), select(names)
    results: dict[int, ClaimResult] = {}
    sent: dict[int, Future[ClaimResult]] = {}
    current, tally = "", Tally()

    def progress() -> str:
        done = results.keys() | {k for k, future in sent.items() if future.done() and not future.cancelled()}
        return f"{len(done)} of {len(claims)} claims done; {current}" + f": {tally.cases:,} cases" * bool(
            tally.cases
        )

    stop = None
    with ExitStack() as stack, activity(progress):
        try:
            if (others := min(execution.workers or _cores(), len(claims)) - 1) > 0:
                pool = Processes(others)
                stack.callback(pool.close)
                sent = _submitted(pool, tuple(names), len(claims), full)
            for k, claim in enumerate(claims):
                if k not in sent or sent[k].cancel():
                    current, tally = claim.id, Tally()
                    results[k] = run_claim(claim, full=full, tally=tally)
            for k in sorted(sent.keys() - results.keys()):
                current, tally = claims[k].id, Tally()
                while not wait([sent[k]], 0.05).done:
                    tick()
        except Undecided as error:
            stop = error
        for k, claim in enumerate(claims):
            if k not in results:
                results[k] = _collected(claim, sent.get(k), stop, full)
    ordered = tuple(results[k] for k in range(len(claims)))
    stops = [result.stop for result in ordered if result.stop]
    stopped = Stop.INTERRUPT if Stop.INTERRUPT in stops else next(iter(stops), None)
    return CheckResult(inputs=_inputs(names, scope), stopped=stopped, claims=ordered)


def _submitted(
    pool: Processes, names: tuple[Name, ...], count: int, full: bool
) -> dict[int, Future[ClaimResult]]:
    try:
        return {k: pool.submit(partial(_run_elsewhere, names, full), k) for k in range(1, count)}
    except Unsendable:
        return {}


def _run_elsewhere(names: tuple[Name, ...], full: bool, place: int) -> ClaimResult:
    return run_claim(_selected(names)[place], full=full)


_selected = cache(select)  # a worker finds the claims for itself, once


def _collected(
    claim: Claim, future: Future[ClaimResult] | None, stop: Undecided | None, full: bool
) -> ClaimResult:
    if future is not None and future.done() and not future.cancelled():
        try:
            return future.result()
        except Undecided as error:  # its workers died
            stop = error
        except Exception:  # it cannot be loaded in another process, or its result cannot come back
            return run_claim(claim, full=full)
    return result_of(claim, Tally(halt=stop or Undecided(Stop.INTERRUPT)), full=full)


def _is_full(scope: str) -> bool:
    if scope not in SCOPES:
        raise InputError(f"there is no scope {scope!r}: {suggestion(str(scope), SCOPES)}")
    return scope == "full"


def _inputs(names: Sequence[Name], scope: str) -> Mapping[str, Any]:
    return {"claims": [name.id if isinstance(name, Claim) else str(name) for name in names], "scope": scope}
