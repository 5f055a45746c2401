"""`exactdt grow`."""

from functools import partial
from typing import Annotated

import typer

from exactdt.api.growing import grow
from exactdt.api.inputs import parse
from exactdt.cli import options
from exactdt.cli.outputs import AllOutputs, run_on_all_outputs
from exactdt.cli.runner import run_job
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.grow import GrowResult
from exactdt.reports.writing import require_tree_path, write_tree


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
    """
    if export:
        require_tree_path(export)

    def job(f: BooleanFunction) -> GrowResult:
        return grow(f, rule, bias=bias, ties=ties, max_depth=max_depth, seed=seed, explain=explain)

    if all_outputs:
        return run_on_all_outputs(context, job)
    read = partial(parse, function, vars=vars, output=output, format=format, label=label)
    files = {export: lambda result, path: write_tree(result.tree, path)}
    return run_job(context, lambda: job(read()), as_json=as_json, timeout=timeout, report=report, files=files)
