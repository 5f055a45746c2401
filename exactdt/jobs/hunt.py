"""A hunt: the claims' search, run in shards on a conjecture, with the witness certified."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby, islice, takewhile, tee
from typing import Any

from exactdt.budget import activity
from exactdt.claims.conjecture import MAXIMUM, NO_VALUE, Conjecture, part_text
from exactdt.claims.definition import Claim
from exactdt.claims.figures import Value, value_json
from exactdt.claims.function_scopes import FunctionScope
from exactdt.claims.outcomes import Evidence, Outcome
from exactdt.claims.running import result_of
from exactdt.claims.sampling import Sample
from exactdt.claims.scopes import Case
from exactdt.claims.search import Question, Tally, search
from exactdt.claims.witnesses import Witness, witness_of
from exactdt.errors import InputError, InternalError, Stop, Undecided
from exactdt.functions.families import over_variables
from exactdt.functions.notation import parse_function
from exactdt.greedy.rules import RULES
from exactdt.jobs.certify import CertifyResult, certify_function
from exactdt.jobs.result import Result, Status
from exactdt.jobs.sharding import Execution, Runner, running
from exactdt.measures.trees import SMALL
from exactdt.version import VERSION

_COUNTERS = ("cases", "premise_met", "hits", "undecided")


@dataclass(frozen=True, kw_only=True)
class HuntResult(Result):
    command = "hunt"

    statement: str | None
    quantity: str | None  # that was maximized
    outcome: Outcome
    evidence: Evidence
    scope: str
    cases: int
    premise_met: int
    witness: Witness | None
    smallest: bool  # whether the scope has no smaller witness
    maximum: Value | None
    cleared_vars: int | None = field(repr=False)  # up to which the search was complete, if it was stopped
    reason: str | None = field(repr=False)
    warnings: tuple[str, ...] = field(repr=False)
    certified: CertifyResult | None = field(repr=False)  # what `certify` says of the witness

    @property
    def status(self) -> Status:
        return {Outcome.HOLDS: Status.OK, Outcome.REFUTED: Status.FAILED}.get(self.outcome, Status.UNDECIDED)

    def _findings(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "evidence": self.evidence.value,
            "scope": self.scope,
            "cases": self.cases,
            "premise_met": self.premise_met,
            "witness": self.witness and {**self.witness.to_json(), "smallest": self.smallest},
            "maximum": None if self.maximum is None else value_json(self.maximum),
            "cleared_vars": self.cleared_vars,
            "reason": self.reason,
            "warnings": list(self.warnings),
            "certify": self.certified and self.certified.to_json(),
        }


def run_hunt(
    conjecture: Conjecture, scope: FunctionScope | Sample, execution: Execution, inputs: Mapping[str, Any]
) -> HuntResult:
    scope.require_reach()
    question, tally = Question(conjecture), Tally()
    job = {
        "command": "hunt",
        "version": VERSION,
        "scope": str(scope),
        "conjecture": execution.checkpoint and conjecture.identity(),
    }
    cleared = None
    with running(job, execution) as runner:
        try:
            if isinstance(scope, Sample):
                _scan(runner, "sampling", question, _draws(scope), tally)
            else:
                for n in range(scope.min_vars, scope.max_vars + 1):
                    level = _chunks(replace(scope, min_vars=n, max_vars=n))
                    _scan(runner, f"{n} variables", question, level, tally)
                    if tally.smallest:
                        break
                    cleared = cleared if tally.undecided else n
        except Undecided as stop:
            tally.halt = stop
    if isinstance(scope, Sample) and not tally.halt:
        with activity("shrinking the counterexample"):
            scope.shrink(question, tally)
    return _concluded(conjecture, scope, tally, cleared, inputs)


@dataclass(frozen=True)
class _Shard:
    """Some consecutive cases of a scope. A checkpoint knows the shard by its `name`."""

    name: object
    source: Sequence[Case] | Sample = field(repr=False)
    places: range = field(repr=False)


def _shard_length(n: int) -> int:
    """About a second of work."""
    return max(4, 512 >> 2 * max(0, n - SMALL))


def _draws(sample: Sample) -> Iterator[_Shard]:
    length = _shard_length(sample.population.max_vars)
    for start in range(0, sample.count, length):
        yield _Shard(start, sample, range(start, min(start + length, sample.count)))


def _chunks(level: FunctionScope) -> Iterator[_Shard]:
    """No shard holds two ranks, so the cases that are counted do not depend on where shards end."""
    for _, cases in groupby(level, key=lambda case: case.rank):
        while chunk := list(islice(cases, _shard_length(level.max_vars))):
            name = hash(tuple(case.args[0].table()[0] for case in chunk))
            yield _Shard(name, chunk, range(len(chunk)))


def _scan(runner: Runner, stage: str, question: Question, shards: Iterator[_Shard], tally: Tally) -> None:
    def is_needed(shard: _Shard) -> bool:
        return tally.smallest is None or not tally.settles(question, shard.source[shard.places[0]])

    sent, kept = tee(takewhile(is_needed, shards))
    for summary, shard in zip(runner.map(stage, partial(_summary, question), sent), kept, strict=True):
        if not is_needed(shard):  # it was started before the witness was known
            return
        # Workers and checkpoints only say where to look: what is reported is computed here once more.
        totals = {name: getattr(tally, name) + summary[name] for name in _COUNTERS}
        try:
            _require_sound(question, search(question, [shard.source[k] for k in summary["notable"]], tally))
        finally:
            vars(tally).update(totals)
        tally.counts.update(summary["counts"])
        if summary["hits"] and tally.smallest is None:
            raise InputError(
                "a case failed once and then passed: the predicate must give the same answer each time"
            )


def _summary(question: Question, shard: _Shard) -> dict[str, Any]:
    """The counts of one shard, and the places of the cases that a result may show."""
    cases = [shard.source[k] for k in shard.places]
    tally = search(question, cases)
    _require_sound(question, tally)
    notable = [found.case for found in (tally.smallest, tally.doubt) if found]
    notable += [case for name, (_, case) in tally.extremes.items() if name == MAXIMUM]
    return {
        **{name: getattr(tally, name) for name in _COUNTERS},
        "counts": {NO_VALUE: tally.counts[NO_VALUE]},
        "notable": [
            k for k, case in zip(shard.places, cases, strict=True) if any(case is c for c in notable)
        ],
    }


def _require_sound(question: Question, tally: Tally) -> None:
    if tally.halt:
        raise tally.halt
    if fault := tally.fault:
        conjecture: Any = question.predicate
        is_users = callable(conjecture.statement) or callable(conjecture.quantity)
        if isinstance(fault.error, InternalError) or not (is_users or isinstance(fault.error, InputError)):
            raise fault.error
        given = fault.case and witness_of(conjecture, fault.case).input_text
        raise InputError(f"at {given}: {fault.message}") from fault.error


def _concluded(
    conjecture: Conjecture,
    scope: FunctionScope | Sample,
    tally: Tally,
    cleared: int | None,
    inputs: Mapping[str, Any],
) -> HuntResult:
    found = result_of(Claim(id="hunt", statement="", predicate=conjecture, quick=scope, full=scope), tally)
    witness, smallest, maximum, warnings = found.witness, found.smallest, None, list(found.warnings)
    if conjecture.quantity is not None and MAXIMUM in tally.extremes:
        case = tally.extremes[MAXIMUM][1]
        witness, maximum = found.figures.extremes[MAXIMUM].at, found.figures.extremes[MAXIMUM].value
        if not tally.halt:
            witness = witness_of(conjecture, case, conjecture.measured(*case.args))
        smallest = found.outcome is Outcome.HOLDS and found.evidence is Evidence.EXHAUSTIVE
    if skipped := tally.counts[NO_VALUE]:
        warnings.append(f"the quantity has no value in {skipped:,} of the cases, which are left out")
    certified = None if witness is None or tally.halt else _certified(conjecture, witness)
    stopped = found.stop
    if certified and certified.stopped is Stop.INTERRUPT:
        stopped = Stop.INTERRUPT
    return HuntResult(
        inputs=inputs,
        stopped=stopped,
        statement=part_text(conjecture.statement),
        quantity=part_text(conjecture.quantity),
        outcome=found.outcome,
        evidence=found.evidence,
        scope=found.scope,
        cases=found.cases,
        premise_met=found.premise_met,
        witness=witness,
        smallest=smallest,
        maximum=maximum,
        cleared_vars=cleared if found.outcome is Outcome.UNDECIDED else None,
        reason=found.reason,
        warnings=tuple(warnings),
        certified=certified,
    )


def _certified(conjecture: Conjecture, witness: Witness) -> CertifyResult | None:
    """The witness goes through its printed arguments, so the certificate is of what the reader sees."""
    if witness.args is None or witness.vars is None:
        return None
    try:
        f = over_variables(parse_function(witness.args[0]), witness.vars)
        rule = {**RULES, **{rule.name: rule for rule in conjecture.rules}}[witness.rule or "gini"]
        return certify_function(f, rule, f.distribution(witness.bias))
    except (KeyError, InputError, Undecided):  # a Python predicate's check may name any function and rule
        return None
