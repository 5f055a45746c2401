"""Does an accuracy keep the order of purity gains, and what is the largest that does?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from exactdt.budget import activity
from exactdt.claims.outcomes import Outcome
from exactdt.errors import InternalError
from exactdt.exact.estimates import Box, Estimates
from exactdt.exact.impurity import Impurity, SplitMass
from exactdt.exact.real import Exact, exact_text
from exactdt.jobs.accuracy_grid import Bracket, Triple, largest_safe, tally
from exactdt.jobs.result import Attempt, Result, Status

MAX_HEIGHT = 12  # each further level takes four times as long


@dataclass(frozen=True)
class EstimatedSplit:
    """A split's true and estimated figures. Where the weights are not estimated, the sums are balanced."""

    exact: Estimates
    estimated: Estimates
    exact_sum: Exact
    estimated_sum: Exact

    def to_json(self) -> dict[str, Any]:
        def figures(estimates: Estimates, total: Exact) -> dict[str, str]:
            return {name: exact_text(value) for name, value in {**vars(estimates), "sum": total}.items()}

        return {
            "exact": figures(self.exact, self.exact_sum),
            "estimated": figures(self.estimated, self.estimated_sum),
        }


def most_favourable(box: Box, chosen: SplitMass, rival: SplitMass) -> tuple[EstimatedSplit, ...] | None:
    """Both splits, under estimates that make the chosen one look better, or else as good, if any do."""
    found = box.favouring([chosen, rival], 0)
    if found is None:
        return None

    def total(estimates: Estimates) -> Exact:
        return estimates.impurity_sum(box.impurity) * (1 if box.weights else 2)

    pairs = zip(map(Estimates.exact, (chosen, rival)), found, strict=True)
    return tuple(EstimatedSplit(true, seen, total(true), total(seen)) for true, seen in pairs)


@dataclass(frozen=True)
class Upset:
    """Estimates strictly within the accuracy, under which the worse split looks at least as good."""

    triple: Triple
    worse: EstimatedSplit
    better: EstimatedSplit

    @staticmethod
    def of(box: Box, triple: Triple) -> "Upset":
        splits = most_favourable(box, triple.worse, triple.better)
        if splits is None:
            raise InternalError(f"no estimates upset {triple}")
        return Upset(triple, *splits)

    @property
    def probability(self) -> Fraction:
        return Fraction(self.triple.k, 2**self.triple.height)

    def to_json(self) -> dict[str, Any]:
        return {
            "k": self.triple.k,
            "d1": self.triple.d1,
            "d2": self.triple.d2,
            "probability": exact_text(self.probability),
            "worse": self.worse.to_json(),
            "better": self.better.to_json(),
        }


@dataclass(frozen=True)
class AccuracyRow:
    """One height. What was not reached before a stop is None."""

    height: int
    eps: Fraction
    outcome: Outcome = Outcome.UNDECIDED
    cases: int | None = None
    failures: int | None = None
    witness: Upset | None = None
    largest_safe: Bracket | None = None

    def to_json(self) -> dict[str, Any]:
        bracket = self.largest_safe
        return {
            "height": self.height,
            "eps": exact_text(self.eps),
            "outcome": self.outcome.value,
            "cases": self.cases,
            "failures": self.failures,
            "witness": self.witness and self.witness.to_json(),
            "largest_safe": bracket and {name: exact_text(end) for name, end in vars(bracket).items()},
        }


def accuracy_row(box: Box, height: int) -> AccuracyRow:
    """Whether the box keeps every strict order at this height; `largest_safe` is left open."""
    counts = tally(box, height)
    outcome = Outcome.REFUTED if counts.failures else Outcome.HOLDS
    witness = Upset.of(box, counts.first) if counts.first else None
    return AccuracyRow(height, box.eps, outcome, counts.cases, counts.failures, witness)


@dataclass(frozen=True, kw_only=True)
class AccuracyResult(Result):
    command = "accuracy"

    impurity: Impurity
    weights: bool
    rows: tuple[AccuracyRow, ...]
    caveat: str | None  # why something is undecided

    @property
    def outcome(self) -> Outcome:
        outcomes = {row.outcome for row in self.rows}
        return next(
            worst for worst in (Outcome.REFUTED, Outcome.UNDECIDED, Outcome.HOLDS) if worst in outcomes
        )

    @property
    def status(self) -> Status:
        return Status.FAILED if self.outcome is Outcome.REFUTED else super().status

    def _findings(self) -> dict[str, Any]:
        return {
            "outcome": self.outcome.value,
            "evidence": "exhaustive",
            "rule": self.impurity.name,
            "rows": [row.to_json() for row in self.rows],
            "notes": list(self.impurity.notes),
            "caveat": self.caveat,
        }


def check_accuracy(
    impurity: Impurity, accuracies: Mapping[int, Fraction], *, weights: bool, formula: str | None
) -> AccuracyResult:
    """Check the accuracy of each height. `formula` is how the user wrote them all, if as text."""
    boxes = {height: Box(impurity, eps, weights) for height, eps in accuracies.items()}
    rows = {height: AccuracyRow(height, eps) for height, eps in accuracies.items()}
    with Attempt() as attempt:
        for height, box in boxes.items():
            with activity(f"height {height}: checking the accuracy"):
                rows[height] = accuracy_row(box, height)
            with activity(f"height {height}: finding the largest safe accuracy"):
                bracket = largest_safe(impurity, height, weights=weights)
                rows[height] = replace(rows[height], largest_safe=bracket)
    return AccuracyResult(
        inputs={"rule": impurity.name, "heights": list(rows), "eps": formula, "weights": weights},
        stopped=attempt.stopped,
        caveat=attempt.caveat,
        impurity=impurity,
        weights=weights,
        rows=tuple(rows.values()),
    )
