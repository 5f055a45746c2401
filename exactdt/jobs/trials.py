"""Many seeded runs of a learner: how often its tree is correct, and how often optimal."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from exactdt.budget import activity, tick
from exactdt.errors import InputError
from exactdt.exact.confidence import CONFIDENCE, Rate
from exactdt.exact.real import exact_text
from exactdt.greedy.topdown import Range
from exactdt.jobs.optimum import Optimum
from exactdt.jobs.result import Attempt, Result
from exactdt.jobs.training import Training
from exactdt.measures.trees import opt_height, opt_leaves
from exactdt.trees.agreement import tree_error

MAX_TRIALS = 100_000


class Trial(NamedTuple):
    leaves: int
    height: int
    error: Fraction


@dataclass(frozen=True)
class TrialRow:
    """The trials at one number of examples. One that gave no tree counts as neither correct nor optimal."""

    samples: int | None
    correct: Rate
    optimal: Rate | None  # correct, with the fewest leaves and the least height; None if those are not known
    undecided: int
    leaves: Range | None
    height: Range | None
    errors: tuple[Fraction, Fraction, Fraction] | None  # the least, the lower median and the greatest
    failed_seed: int | None  # of the first trial that was not optimal

    def to_json(self) -> dict[str, Any]:
        errors = self.errors and dict(
            zip(("min", "median", "max"), map(exact_text, self.errors), strict=True)
        )
        return {
            "samples": self.samples,
            "trials": self.correct.trials,
            "correct": self.correct.to_json(),
            "optimal": self.optimal and self.optimal.to_json(),
            "undecided": self.undecided,
            "leaves": self.leaves and asdict(self.leaves),
            "height": self.height and asdict(self.height),
            "error": errors,
            "failed_seed": self.failed_seed,
        }


@dataclass(frozen=True, kw_only=True)
class TrialsResult(Result):
    command = "grow"

    training: Training = field(repr=False)  # that of the first row
    rows: tuple[TrialRow, ...]
    optimum: Optimum | None  # sought only if it is needed
    caveat: str | None = field(repr=False)

    @property
    def paper_samples(self) -> int | None:
        """2^(9h), which is Fiat and Pechyony's sample size without its constant and its logarithms."""
        return None if self.optimum is None else 1 << 9 * self.optimum.height

    def _findings(self) -> dict[str, Any]:
        return {
            "algorithm": self.training.algorithm,
            "rule": self.training.rule.name,
            "variables": list(self.training.function.variables),
            "rows": [row.to_json() for row in self.rows],
            "confidence": exact_text(CONFIDENCE),
            "optimum": self.optimum and self.optimum.to_json(),
            "paper_samples": self.paper_samples,
            "caveat": self.caveat,
        }


def run_trials(trainings: Sequence[Training], trials: int, seed: int = 0) -> TrialsResult:
    """A row for each training. Trial t has the seed `seed`·`trials` + t, so other seeds share no trial."""
    first = trainings[0]
    if not 1 <= trials <= MAX_TRIALS:
        raise InputError(f"the number of trials must be from 1 to {MAX_TRIALS:,}")
    if not first.is_random:
        raise InputError(
            "every trial would be the same: add --samples, --smooth, --answers random or --ties random"
        )
    inputs = {**first.inputs(seed), "samples": first.samples and [t.samples for t in trainings]}
    seeds = range(seed * trials, (seed + 1) * trials)
    # A row that a limit cuts short is dropped: quick trials are no fair sample of all trials.
    finished: list[dict[int, Trial | None]] = []
    optimum = None
    with Attempt() as attempt:
        for training in trainings:
            finished.append(_trials(training, seeds))
        if first.samples or any(trial and not trial.error for trial in finished[0].values()):
            with activity("finding the optimum"):
                optimum = Optimum(opt_leaves(first.function), opt_height(first.function))
    rows = tuple(_row(t.samples, found, optimum) for t, found in zip(trainings, finished, strict=False))
    return TrialsResult(
        inputs={**inputs, "trials": trials},
        stopped=attempt.stopped,
        caveat=attempt.caveat,
        training=first,
        rows=rows,
        optimum=optimum,
    )


def _trials(training: Training, seeds: range) -> dict[int, Trial | None]:
    found: dict[int, Trial | None] = {}
    size = f" with {training.samples:,} examples" if training.samples else ""
    with activity(lambda: f"trial {len(found) + 1:,} of {len(seeds):,}{size}"):
        for seed in seeds:
            tick()
            run = training.run(seed)
            if run.tree is None:
                found[seed] = None
            else:
                error = tree_error(run.tree, training.function, run.distribution)
                found[seed] = Trial(run.tree.leaves, run.tree.height, error)
    return found


def _row(samples: int | None, found: dict[int, Trial | None], optimum: Optimum | None) -> TrialRow:
    grown = [trial for trial in found.values() if trial]
    errors = sorted(trial.error for trial in grown)
    correct = errors.count(Fraction(0))
    best = optimum and Trial(optimum.leaves, optimum.height, Fraction(0))
    failed = [seed for seed, trial in found.items() if not trial or (trial != best if best else trial.error)]
    return TrialRow(
        samples=samples,
        correct=Rate(correct, len(found)),
        optimal=Rate(len(found) - len(failed), len(found)) if optimum or not correct else None,
        undecided=len(found) - len(grown),
        leaves=_range([trial.leaves for trial in grown]),
        height=_range([trial.height for trial in grown]),
        errors=(errors[0], errors[(len(errors) - 1) // 2], errors[-1]) if errors else None,
        failed_seed=failed[0] if failed else None,
    )


def _range(values: list[int]) -> Range | None:
    return Range(min(values), max(values)) if values else None
