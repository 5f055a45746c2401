"""`exactdt hunt`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from exactdt.api.hunting import hunt
from exactdt.cli import options
from exactdt.cli.certificate_file import write_certificate
from exactdt.cli.runner import run_job, tell
from exactdt.functions.classes import CLASSES
from exactdt.jobs.hunt import HuntResult


def command(
    context: typer.Context,
    max_vars: Annotated[int, Option("--max-vars", metavar="N", help="The most variables to try.")],
    statement: Annotated[
        str | None, Argument(metavar="STATEMENT", help='A conjecture, like "degree <= opt_height".')
    ] = None,
    within: Annotated[str, Option("--in", metavar="CLASS", help=f"{', '.join(CLASSES)}.")] = "all",
    min_vars: Annotated[int, Option("--min-vars", metavar="N", help="The fewest variables to try.")] = 0,
    maximize: Annotated[
        str | None,
        Option(
            "--maximize", metavar="EXPR", help="Find where this is greatest, among those that fit STATEMENT."
        ),
    ] = None,
    rule: Annotated[
        str | None, Option("--rule", metavar="RULE", help='What phi stands for, such as "phi(p) = ...".')
    ] = None,
    bias: options.Bias = None,
    bias_grid: Annotated[
        str | None,
        Option("--bias-grid", metavar="BIASES", help="Try each of these for each variable: 1/4,1/2,3/4."),
    ] = None,
    random: Annotated[
        int | None, Option("--random", metavar="N", help="Try N random functions, and shrink one that fails.")
    ] = None,
    seed: options.Seed = 0,
    certificate: options.Certificate = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """The smallest counterexample to a conjecture, or the exact scope in which there is none.

    \b
    Examples:
      exactdt hunt "max_height(gini) == opt_height" --in monotone --max-vars 6
      exactdt hunt "forall i: gain(gini, i) <= influence(i)" --max-vars 3 --bias-grid 1/4,1/2
      exactdt hunt --maximize "max_leaves(entropy) / opt_leaves" --in unate --max-vars 5
      exactdt hunt "min_leaves(gini) == opt_leaves" --in monotone --max-vars 9 --random 1000

    \b
    Measures:
      n, relevant, opt_leaves, opt_height, min_leaves(RULE), max_leaves(RULE), min_height(RULE),
      max_height(RULE), depth_for(RULE, ε), opt_depth_for(ε), probability, total_influence, max_influence,
      sensitivity, block_sensitivity, certificate_complexity, degree, and the classes as predicates;
      after "forall i:" or "exists i:", also influence(i), gain(RULE, i) and bias(i).
    """

    def job() -> HuntResult:
        return hunt(
            statement,
            within,
            max_vars=max_vars,
            min_vars=min_vars,
            maximize=maximize,
            rule=rule,
            bias=bias,
            bias_grid=bias_grid,
            random=random,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
            checkpoint=checkpoint,
        )

    return run_job(context, job, as_json=as_json, timeout=timeout, report=report, files={certificate: _write})


def _write(result: HuntResult, path: Path) -> None:
    if result.certified is None:
        tell(f"{path} was not written: there is no certified witness")
    else:
        write_certificate(result.certified, path)
