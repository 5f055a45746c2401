"""Greedy over every tie-break, or a given tree, against the proven optimum."""

from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from exactdt.budget import activity
from exactdt.claims.outcomes import Judgement
from exactdt.errors import InternalError
from exactdt.exact.real import exact_text
from exactdt.functions.distribution import Distribution
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.learners import FunctionLearner
from exactdt.greedy.rules import Rule, learner_for
from exactdt.greedy.topdown import Range, Ranges, grow_tree, ranges
from exactdt.jobs.auditor import Auditor, Findings
from exactdt.jobs.certificate import Certificate, build_certificate, confirm
from exactdt.jobs.costly_split import CostlySplit, first_costly_split
from exactdt.jobs.optimum import Optimum, SolvedResult
from exactdt.jobs.result import Attempt, Status, function_inputs
from exactdt.optimal.choice import engine_for
from exactdt.optimal.engine import Bounds, Interval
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


_Result = TypeVar("_Result", bound=CertifyResult)


@dataclass(frozen=True)
class Problem:
    """A function and a rule, and how the comparison with the optimum is to be made."""

    function: BooleanFunction
    rule: Rule
    distribution: Distribution
    _: KW_ONLY
    engine: str = "auto"
    check: bool = True
    keep_certificate: bool = False  # even one that is not checked
    slack: Fraction = Fraction(0)
    accuracy: Fraction = Fraction(0)

    def learner(self) -> FunctionLearner[Any]:
        return learner_for(
            self.function, self.rule, self.distribution, slack=self.slack, accuracy=self.accuracy
        )

    def inputs(self) -> dict[str, Any]:
        return {
            **function_inputs(self.function, self.distribution),
            "rule": self.rule.name,
            "engine": self.engine,
            "check": self.check,
            "slack": exact_text(self.slack),
            "accuracy": exact_text(self.accuracy),
        }


def certify_greedy(problem: Problem) -> CertifyResult:
    comparison = Comparison(problem)
    with comparison.attempt:
        comparison.compare_greedy()
    return comparison.result(CertifyResult)


def certify_tree(problem: Problem, tree: Tree) -> CertifyResult:
    """Following the tree's ties may take long and no verdict needs it, so it comes last."""
    comparison = Comparison(problem, tree)
    with comparison.attempt:
        auditor, faults = comparison.examine(tree)
        if comparison.wrong is None:
            comparison.compare_tree(tree)
            comparison.audit = auditor.with_ties(faults)
    return comparison.result(CertifyResult)


class Comparison:
    """The steps of a comparison. A limit may stop any of them, and `result` has what was found by then."""

    def __init__(self, problem: Problem, given: Tree | None = None) -> None:
        self.attempt = Attempt()
        self.wrong: int | None = None  # a row on which the given tree is wrong
        self.audit: Findings | None = None
        self._problem, self._given, self._tree = problem, given, given
        self._solver = engine_for(problem.function, problem.engine)
        self._ranges: Ranges | None = None
        self._optimum: Optimum | None = None
        self._costly: CostlySplit | None = None
        self._certificate: Certificate | None = None
        self._unchecked: tuple[str, ...] = ("optimum", "tree" if given else "greedy")

    def compare_greedy(self) -> None:
        learner = self._problem.learner()
        with activity("running greedy over every tie-break"):
            found = self._ranges = ranges(learner)
        measure, span, least = self._solve(found)
        # If every tie-break loses, the best one makes the case; otherwise only a bad one can.
        ties = "worst" if span.min == least < span.max else "best" if span.min > least else "first"
        tree = self._tree = grow_tree(learner, ties, height_first=measure == "height")
        if span.max > least:
            self._find_costly_split(tree, measure)
        self._certify((learner, found))

    def examine(self, tree: Tree) -> tuple[Auditor, Findings]:
        """Hold the given tree against the function and the rule. The auditor can go on to its ties."""
        auditor = Auditor(tree, self._problem.learner(), self._problem.rule)
        self.wrong = wrong_row(tree, self._problem.function)
        self._ranges = _ranges_of(tree)
        self.audit = auditor.faults()
        return auditor, self.audit

    def compare_tree(self, tree: Tree) -> None:
        """The given tree must have been examined, and be correct."""
        measure, span, least = self._solve(_ranges_of(tree))
        if span.max > least:
            self._find_costly_split(tree, measure)
        self._certify(None)

    def _solve(self, found: Ranges) -> tuple[str, Range, int]:
        """Find both optima. Gives the measure to explain, which is leaves if any tree has too many."""
        optimum = self._optimum = Optimum(self._solver.least_leaves(), self._solver.least_height())
        if found.leaves.max > optimum.leaves:
            return "leaves", found.leaves, optimum.leaves
        return "height", found.height, optimum.height

    def _find_costly_split(self, tree: Tree, measure: str) -> None:
        rule, distribution = self._problem.rule, self._problem.distribution
        with activity("finding the first costly split"):
            self._costly = first_costly_split(tree, measure, self._solver, rule, distribution)

    def _certify(self, greedy: tuple[FunctionLearner[Any], Ranges] | None) -> None:
        if not (self._problem.check or self._problem.keep_certificate):
            return
        self._certificate = build_certificate(self._solver, greedy=greedy, given=self._given)
        if self._problem.check:
            confirm(self._certificate)
            self._unchecked = () if self._given or "greedy" in self._certificate else ("greedy",)

    def _verdicts(self, bounds: Bounds) -> Verdicts:
        if self.wrong is not None:
            return Verdicts(Verdict.WRONG, Verdict.WRONG)
        if (found := self._ranges) is None:
            return Verdicts(Verdict.UNDECIDED, Verdict.UNDECIDED)
        return Verdicts(_verdict(found.leaves, bounds.leaves), _verdict(found.height, bounds.height))

    def result(self, kind: type[_Result]) -> _Result:
        f, rule, bounds, row = self._problem.function, self._problem.rule, self._solver.bounds(), self.wrong
        found = self._ranges
        return kind(
            inputs=self._problem.inputs(),
            stopped=self.attempt.stopped,
            caveat=self.attempt.caveat,
            function=f,
            optimum=self._optimum,
            bounds=bounds.below(found.leaves.min, found.height.min) if found and row is None else bounds,
            checked=not self._unchecked,
            certificate=self._certificate,
            solver=self._solver,
            rule=rule.name,
            verdicts=self._verdicts(bounds),
            greedy=found,
            unchecked=self._unchecked,
            given=self._given is not None,
            tree=self._tree,
            costly_split=self._costly,
            audit=self.audit,
            wrong_input=None if row is None else {name: row >> i & 1 for i, name in enumerate(f.variables)},
            notes=(*f.notes, *rule.notes),
        )


def _ranges_of(tree: Tree) -> Ranges:
    return Ranges(Range(tree.leaves, tree.leaves), Range(tree.height, tree.height))


def _verdict(span: Range, optimum: Interval) -> Verdict:
    if optimum.lower < optimum.upper:
        return Verdict.UNDECIDED
    if span.min < optimum.lower:
        raise InternalError("a correct tree is better than the optimum")
    if span.max == optimum.lower:
        return Verdict.OPTIMAL
    return Verdict.DEPENDS_ON_TIES if span.min == optimum.lower else Verdict.SUBOPTIMAL
