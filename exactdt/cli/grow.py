"""`exactdt grow`."""

from typing import Annotated

import typer

from exactdt.api.growing import TRIALS, Learning, grow, grow_trials
from exactdt.api.inputs import is_file, parse
from exactdt.cli import options
from exactdt.cli.all_outputs import AllOutputs, run_on_all_outputs
from exactdt.cli.runner import run_job
from exactdt.errors import InputError
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.grow import GrowResult
from exactdt.jobs.trials import TrialsResult
from exactdt.reports.writing import require_tree_path, write_tree

Samples = Annotated[
    str | None,
    typer.Option(
        "--samples", metavar="M", help='Learn from M random examples: 1000, "2^(9*h)" or 16,64,256.'
    ),
]
Examples = Annotated[
    str | None,
    typer.Option("--examples", metavar="FILE", help="Learn from these examples, and score on FUNCTION."),
]
Noise = Annotated[
    str,
    typer.Option("--noise", metavar="ETA", help="Mislabel examples at this rate, and run DTNoiseTolerant."),
]
IgnoreNoise = Annotated[
    bool, typer.Option("--ignore-noise", help="Run DTApproxPG on the noisy examples instead.")
]
Delta = Annotated[
    str | None,
    typer.Option("--delta", metavar="DELTA", help="The step between guesses at the noise rate, or: paper."),
]
NoiseBound = Annotated[
    str | None, typer.Option("--noise-bound", metavar="ETA", help="A known bound on the noise rate.")
]
Answers = Annotated[
    str | None,
    typer.Option("--answers", metavar="KIND", help="Run DTStatQuery, with exact, random or worst answers."),
]
Tolerance = Annotated[
    str | None,
    typer.Option("--tolerance", metavar="ALPHA", help="Of the answers. The default is 1/(4*2^(4*h))."),
]
Height = Annotated[
    int | None,
    typer.Option("--height", metavar="H", help="The h that the learner is told, if not the least height."),
]
Smooth = Annotated[str, typer.Option("--smooth", metavar="C", help="Move each bias at random, by up to C.")]
Trials = Annotated[
    int | None,
    typer.Option("--trials", metavar="T", help="Run T times, and count the correct and optimal trees."),
]


def command(
    context: typer.Context,
    function: options.Function,
    rule: options.Rule = "gini",
    bias: options.Bias = None,
    ties: Annotated[
        str,
        typer.Option("--ties", metavar="TIES", help="first, best, worst (by leaves, then height) or random."),
    ] = "first",
    max_depth: Annotated[
        int | None, typer.Option("--max-depth", metavar="D", help="Stop at this depth, with majority leaves.")
    ] = None,
    samples: Samples = None,
    examples: Examples = None,
    noise: Noise = "0",
    ignore_noise: IgnoreNoise = False,
    delta: Delta = None,
    noise_bound: NoiseBound = None,
    answers: Answers = None,
    tolerance: Tolerance = None,
    height: Height = None,
    smooth: Smooth = "0",
    trials: Trials = None,
    seed: options.Seed = 0,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show each node's exact gains and influences.")
    ] = False,
    export: options.Export = None,
    vars: options.Vars = None,
    output: options.Output = None,
    all_outputs: AllOutputs = False,
    format: options.Format = None,
    label: options.Label = None,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """One greedy tree, with its exact error.

    \b
    Examples:
      exactdt grow "x1&x2 | x3" --rule entropy --explain
      exactdt grow "addressing(2)" --ties worst --export tree.svg
      exactdt grow "xor_addressing(2, 8)" --bias 1/100 --max-depth 4
      exactdt grow "majority(3)" --samples "2^27" --noise 0.2 --seed 1
      exactdt grow "tribes(2, 2)" --samples 16,64,256 --trials 200
      exactdt grow "x1 ^ x2" --vars 6 --smooth 1/10 --trials 100
    """
    if trials is None and samples and ("," in samples or ".." in samples):
        trials = TRIALS
    if trials is not None and (export or explain or all_outputs):
        single = "--export" if export else "--explain" if explain else "--all-outputs"
        raise InputError(f"{single} is for one tree, and so cannot go with trials")
    if export:
        require_tree_path(export)

    def learning() -> Learning:
        return Learning(
            bias=bias,
            ties=ties,
            max_depth=max_depth,
            smooth=smooth,
            examples=None if examples is None else parse(examples, label=label),
            noise=noise,
            ignore_noise=ignore_noise,
            delta=delta,
            noise_bound=noise_bound,
            answers=answers,
            tolerance=tolerance,
            height=height,
        )

    def read() -> BooleanFunction:
        own_label = label if examples is None or is_file(function) else None
        return parse(function, vars=vars, output=output, format=format, label=own_label)

    def job(f: BooleanFunction) -> GrowResult:
        return grow(f, rule, samples=samples, seed=seed, explain=explain, **learning())

    def many(count: int) -> TrialsResult:
        return grow_trials(read(), rule, trials=count, samples=samples, seed=seed, **learning())

    if all_outputs:
        return run_on_all_outputs(context, job)
    if trials is not None:
        return run_job(context, lambda: many(trials), as_json=as_json, timeout=timeout, report=report)
    files = {export: lambda result, path: write_tree(result.tree, path)}
    return run_job(context, lambda: job(read()), as_json=as_json, timeout=timeout, report=report, files=files)
