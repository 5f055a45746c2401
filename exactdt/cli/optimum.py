"""`exactdt optimum`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from exactdt.api.inputs import parse
from exactdt.api.optima import frontier, optimum
from exactdt.cli import options
from exactdt.cli.all_outputs import AllOutputs, run_on_all_outputs
from exactdt.cli.certificate_file import write_certificate
from exactdt.cli.runner import run_job, tell
from exactdt.errors import InputError
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.rules import rule_of
from exactdt.jobs.frontier import DEFAULT_MAX_LEAVES
from exactdt.jobs.optimum import OptimumResult
from exactdt.reports.writing import require_tree_path, write_tree


def command(
    context: typer.Context,
    function: options.Function,
    approximate: Annotated[
        bool,
        typer.Option("--frontier", help="Show the least error for each depth and each number of leaves."),
    ] = False,
    max_depth: Annotated[
        int | None, typer.Option("--max-depth", metavar="D", help="The frontier's greatest depth.")
    ] = None,
    max_leaves: Annotated[
        int, typer.Option("--max-leaves", metavar="L", help="The frontier's greatest number of leaves.")
    ] = DEFAULT_MAX_LEAVES,
    rule: options.Rule = "gini",
    bias: options.Bias = None,
    engine: options.Engine = "auto",
    certificate: options.Certificate = None,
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
    """The fewest leaves and the least height of any tree. Checked only with --certificate.

    \b
    Examples:
      exactdt optimum "majority(51)"
      exactdt optimum "table(5, 0x000c013b)" --export smallest.svg
      exactdt optimum "addressing(2)" --frontier --bias 1/4
      exactdt optimum data.csv --label class --timeout 60
    """
    if approximate and (certificate or export):
        raise InputError(
            "--frontier has no certificate and no one tree: run --certificate or --export without it"
        )
    if not approximate and (max_depth is not None or max_leaves != DEFAULT_MAX_LEAVES):
        raise InputError("--max-depth and --max-leaves are limits of --frontier, which was not given")
    if export:
        require_tree_path(export)

    def job(f: BooleanFunction) -> OptimumResult:
        if approximate:
            return frontier(f, rule, bias=bias, max_depth=max_depth, max_leaves=max_leaves, engine=engine)
        rule_of(rule), f.distribution(bias)  # neither changes the optimum, but a mistake is still one
        return optimum(f, engine=engine, certificate=certificate is not None)

    if all_outputs:
        return run_on_all_outputs(context, job)
    read = partial(parse, function, vars=vars, output=output, format=format, label=label)
    files = {certificate: write_certificate, export: _write_smallest}
    return run_job(context, lambda: job(read()), as_json=as_json, timeout=timeout, report=report, files=files)


def _write_smallest(result: OptimumResult, path: Path) -> None:
    if result.optimum:
        write_tree(result.smallest_tree, path)
    else:
        tell(f"{path} was not written: {result.caveat}")
