"""`exactdt sweep`."""

from pathlib import Path
from typing import Annotated

import typer

from exactdt.api.sweeping import sweep
from exactdt.cli import options
from exactdt.cli.runner import run_job
from exactdt.errors import require_choice
from exactdt.formats.files import write_file
from exactdt.jobs.sweep import SweepResult
from exactdt.reports.pages import page_of
from exactdt.reports.pages.sweep import as_csv, as_latex
from exactdt.reports.terminal import render

_FORMATS = {"text": lambda result: render(page_of(result)), "csv": as_csv, "latex": as_latex}


def command(
    context: typer.Context,
    family: Annotated[
        str,
        typer.Argument(
            metavar="FAMILY", help='A family like "tribes(2, k)", or a Python function: my.py:family.'
        ),
    ],
    over: Annotated[
        list[str],
        typer.Option("--for", metavar="NAME=VALUES", help="k=1..6 or k=3,5,9. Repeat it for a grid."),
    ],
    show: Annotated[
        str, typer.Option("--show", metavar="MEASURES", help="Expressions, separated by commas.")
    ],
    rule: Annotated[
        str | None,
        typer.Option("--rule", metavar="RULE", help="The rule that `phi` stands for in a measure."),
    ] = None,
    bias: options.Bias = None,
    format: Annotated[
        str, typer.Option("--format", metavar="FORMAT", help="Print text, csv or latex.")
    ] = "text",
    report: Annotated[
        Path | None,
        typer.Option("--report", metavar="FILE", help="Write a report, as .html, .md, .tex or .csv."),
    ] = None,
    as_json: options.Json = False,
    timeout: Annotated[
        float | None, typer.Option("--timeout", metavar="SECONDS", help="The time limit for each row.")
    ] = None,
) -> int:
    """A table of measures along a family.

    \b
    Examples:
      exactdt sweep "tribes(2, k)" --for k=1..6 --show "max_leaves(gini), opt_leaves"
      exactdt sweep "addressing(k)" --for k=1..3 --show "depth_for(gini, 1/8), opt_depth_for(1/8)"
      exactdt sweep my.py:family --for n=3,5,7 --show "degree, sensitivity" --format csv
    """
    require_choice("format", format, _FORMATS)

    def job() -> SweepResult:
        return sweep(family, over, show, rule=rule, bias=bias, timeout=timeout)

    table = report if report and report.suffix.lower() == ".csv" else None
    files = {table: lambda result, path: write_file(path, as_csv(result) + "\n")}
    report = None if table else report
    return run_job(
        context, job, as_json=as_json, timeout=None, report=report, files=files, text=_FORMATS[format]
    )
