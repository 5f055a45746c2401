"""Greedy over every tie-break, or a given tree, against the proven optimum."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from exactdt.budget import activity
from exactdt.claims.outcomes import Judgement
from exactdt.errors import InternalError
from exactdt.exact.real import exact_text
from exactdt.functions.distribution import Distribution
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.rules import Rule, learner_for
from exactdt.greedy.topdown import Range, Ranges, grow_tree, ranges
from exactdt.jobs.certificate import confirm, write_certificate
from exactdt.jobs.costly import CostlySplit, first_costly_split
from exactdt.jobs.optimum import Optimum, SolvedResult
from exactdt.jobs.result import Attempt, Status, function_inputs
from exactdt.jobs.splits import Auditor, Findings
from exactdt.optimal.choice import engine_for
from exactdt.optimal.engine import Interval
from exactdt.trees.agreement import wrong_row
from exactdt.trees.tree import Tree


class Verdict(Judgement):
    """How a tree compares with the optimum, from the best to the worst."""

    OPTIMAL = "optimal"
    DEPENDS_ON_TIES = "depends-on-ties"
    UNDECIDED = "undecided"
    SUBOPTIMAL = "suboptimal"
    WRONG = "wrong"  # a given tree that does not compute the function


@dataclass(frozen=True)
class Verdicts:
    leaves: Verdict
    height: Verdict


@dataclass(frozen=True, kw_only=True)
class CertifyResult(SolvedResult):
    command = "certify"

    rule: str
    verdicts: Verdicts
    greedy: Ranges | None  # for a given tree, its own leaves and height
    unchecked: tuple[str, ...]
    given: bool = field(repr=False)
    # The given tree; or else a greedy one, which is not optimal if any is not.
    tree: Tree | None = field(repr=False)
    costly_split: CostlySplit | None = field(repr=False)
    wrong_input: dict[str, int] | None = field(repr=False)  # on which the given tree is wrong
    audit: Findings | None = field(repr=False)  # of the given tree, node by node
    notes: tuple[str, ...] = field(repr=False)

    @property
    def verdict(self) -> Verdict:
        return max(self.verdicts.leaves, self.verdicts.height, key=list(Verdict).index)

    @property
    def status(self) -> Status:
        return {Verdict.OPTIMAL: Status.OK, Verdict.UNDECIDED: Status.UNDECIDED}.get(
            self.verdict, Status.FAILED
        )

    def _findings(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "verdicts": {"leaves": self.verdicts.leaves.value, "height": self.verdicts.height.value},
            "rule": self.rule,
            "greedy": self.greedy and self.greedy.to_json(),
            **super()._findings(),
            "unchecked": list(self.unchecked),
            "given_tree": self.given,
            "wrong_input": self.wrong_input,
            "costly_split": self.costly_split and self.costly_split.to_json(),
            "audit": self.audit and self.audit.to_json(),
        }


def certify_function(
    f: BooleanFunction,
    rule: Rule,
    distribution: Distribution,
    *,
    engine: str = "auto",
    given: Tree | None = None,
    check: bool = True,
    keep_certificate: bool = True,
    slack: Fraction = Fraction(0),
    accuracy: Fraction = Fraction(0),
    ties_first: bool = False,
) -> CertifyResult:
    """Following a given tree's ties may take long and no verdict needs it, so by default it comes last."""
    solver = engine_for(f, engine)
    tree, wrong = given, None
    found = optimum = certificate = costly = auditor = audit = None
    unchecked = ["optimum", "tree" if given else "greedy"]
    with Attempt() as attempt:
        exact = learner_for(f, rule, distribution, slack=slack, accuracy=accuracy)
        learner = None if given else exact
        if given:
            wrong = wrong_row(given, f)
            found = Ranges(Range(given.leaves, given.leaves), Range(given.height, given.height))
            auditor = Auditor(given, exact, rule)
            audit = auditor.faults()
        else:
            with activity("running greedy over every tie-break"):
                found = ranges(exact)
        if wrong is None:
            if auditor and audit and ties_first:
                audit = auditor.with_ties(audit)
            optimum = Optimum(solver.least_leaves(), solver.least_height())
            measure = "leaves" if found.leaves.max > optimum.leaves else "height"
            span, least = getattr(found, measure), getattr(optimum, measure)
            if learner:
                # If every tie-break loses, the best one makes the case; otherwise only a bad one can.
                ties = "worst" if span.min == least < span.max else "best" if span.min > least else "first"
                tree = grow_tree(learner, ties, height_first=measure == "height")
            if tree and span.max > least:
                with activity("finding the first costly split"):
                    costly = first_costly_split(tree, measure, solver, rule, distribution)
            if check or keep_certificate:
                greedy = (learner, found) if learner else None
                certificate = write_certificate(solver, greedy=greedy, given=given)
            if check and certificate:
                confirm(certificate)
                unchecked = [] if given or "greedy" in certificate else ["greedy"]
            if auditor and audit and not ties_first:
                audit = auditor.with_ties(audit)
    bounds = solver.bounds()
    if wrong is not None:
        verdicts = Verdicts(Verdict.WRONG, Verdict.WRONG)
    elif found is None:
        verdicts = Verdicts(Verdict.UNDECIDED, Verdict.UNDECIDED)
    else:
        verdicts = Verdicts(_verdict(found.leaves, bounds.leaves), _verdict(found.height, bounds.height))
    settings = {
        "engine": engine,
        "check": check,
        "slack": exact_text(slack),
        "accuracy": exact_text(accuracy),
    }
    return CertifyResult(
        inputs={**function_inputs(f, distribution), "rule": rule.name, **settings},
        stopped=attempt.stopped,
        caveat=attempt.caveat,
        function=f,
        optimum=optimum,
        bounds=bounds,
        checked=not unchecked,
        certificate=certificate,
        solver=solver,
        rule=rule.name,
        verdicts=verdicts,
        greedy=found,
        unchecked=tuple(unchecked),
        given=given is not None,
        tree=tree,
        costly_split=costly,
        audit=audit,
        wrong_input=None if wrong is None else {name: wrong >> i & 1 for i, name in enumerate(f.variables)},
        notes=(*f.notes, *rule.notes),
    )


def _verdict(span: Range, optimum: Interval) -> Verdict:
    if optimum.lower < optimum.upper:
        return Verdict.UNDECIDED
    if span.min < optimum.lower:
        raise InternalError("a correct tree is better than the optimum")
    if span.max == optimum.lower:
        return Verdict.OPTIMAL
    return Verdict.DEPENDS_ON_TIES if span.min == optimum.lower else Verdict.SUBOPTIMAL
