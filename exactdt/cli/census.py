"""`exactdt census`."""

from functools import partial
from typing import Annotated

import typer

from exactdt.api.censuses import census
from exactdt.cli import options
from exactdt.cli.runner import run_job
from exactdt.functions.classes import CLASSES


def command(
    context: typer.Context,
    function_class: Annotated[str, typer.Argument(metavar="CLASS", help=f"One of {', '.join(CLASSES)}.")],
    vars: Annotated[int, typer.Option("--vars", metavar="N", help="Count the functions of x1..xN.")],
    rule: options.Rule = "gini",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    checkpoint: options.Checkpoint = None,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """How often, and how badly, greedy loses over a whole class.

    \b
    Examples:
      exactdt census monotone --vars 6 --rule influence
      exactdt census all --vars 5 --report census.html
      exactdt census read_once_formula --vars 11 --checkpoint progress/
    """
    job = partial(
        census, function_class, vars, rule=rule, workers=workers, scheduler=scheduler, checkpoint=checkpoint
    )
    return run_job(context, job, as_json=as_json, timeout=timeout, report=report)
