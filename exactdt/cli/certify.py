"""`exactdt certify`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from exactdt.api.certification import certify
from exactdt.api.inputs import parse
from exactdt.cli import options
from exactdt.cli.all_outputs import AllOutputs, run_on_all_outputs
from exactdt.cli.certificate_file import write_certificate
from exactdt.cli.runner import run_job
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.certify import CertifyResult


def command(
    context: typer.Context,
    function: options.Function,
    rule: options.Rule = "gini",
    bias: options.Bias = None,
    tree: Annotated[
        Path | None, typer.Option("--tree", metavar="FILE", help="Referee this tree instead of greedy's.")
    ] = None,
    slack: Annotated[
        str,
        typer.Option(
            "--slack", metavar="DELTA", help="Count as tied every split this close to the best gain."
        ),
    ] = "0",
    accuracy: Annotated[
        str,
        typer.Option(
            "--accuracy",
            metavar="EPS",
            help="Count as tied every split that estimates this close could choose.",
        ),
    ] = "0",
    engine: options.Engine = "auto",
    certificate: options.Certificate = None,
    no_check: Annotated[bool, typer.Option("--no-check", help="Skip the independent checker.")] = False,
    vars: options.Vars = None,
    output: options.Output = None,
    all_outputs: AllOutputs = False,
    format: options.Format = None,
    label: options.Label = None,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """Greedy over every tie-break, or a given tree, against the proven optimum.

    \b
    Examples:
      exactdt certify "read_once_dnf(2, 3, 3)" --rule entropy
      exactdt certify "x2 ^ x3" --vars 4 --report counterexample.html
      exactdt certify rd53.pla --output 0 --certificate c.json
      exactdt certify "majority(3)" --tree my_tree.json
    """

    def job(f: BooleanFunction) -> CertifyResult:
        return certify(
            f,
            rule,
            bias=bias,
            tree=tree,
            engine=engine,
            check=not no_check,
            certificate=certificate is not None,
            slack=slack,
            accuracy=accuracy,
        )

    if all_outputs:
        return run_on_all_outputs(context, job)
    read = partial(parse, function, vars=vars, output=output, format=format, label=label)
    files = {certificate: write_certificate}
    return run_job(context, lambda: job(read()), as_json=as_json, timeout=timeout, report=report, files=files)
