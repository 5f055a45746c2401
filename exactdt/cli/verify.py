"""`exactdt verify`."""

from pathlib import Path
from typing import Annotated

import typer

from exactdt.api.inputs import parse
from exactdt.api.verification import verify
from exactdt.cli import options
from exactdt.cli.runner import run_job, tell
from exactdt.errors import InputError
from exactdt.formats.files import require_separate
from exactdt.jobs.verify import VerifyResult

Certificate = Annotated[
    str,
    typer.Argument(metavar="CERTIFICATE", help="A file that --certificate wrote, or - for standard input."),
]
Function = Annotated[
    str | None,
    typer.Option("--function", metavar="FUNCTION", help="Accept only a certificate about this function."),
]
Cnf = Annotated[
    Path | None, typer.Option("--cnf", metavar="FILE", help="Write the lower bounds as unsatisfiable DIMACS.")
]
Proof = Annotated[Path | None, typer.Option("--proof", metavar="FILE", help="Write their DRAT refutation.")]


def command(
    context: typer.Context,
    certificate: Certificate,
    function: Function = None,
    cnf: Cnf = None,
    proof: Proof = None,
    vars: options.Vars = None,
    output: options.Output = None,
    format: options.Format = None,
    label: options.Label = None,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """Re-check a certificate with the independent checker, and say what it proves.

    \b
    Examples:
      exactdt verify c.json
      exactdt verify c.json --function "majority(5)"
      exactdt verify c.json --cnf bounds.cnf --proof bounds.drat
    """
    if function is None and (vars, output, format, label) != (None,) * 4:
        raise InputError("--vars, --output, --format and --label describe --function, which is missing")
    require_separate([cnf, proof], inputs=filter(None, [certificate, function]))

    def job() -> VerifyResult:
        f = (
            None
            if function is None
            else parse(function, vars=vars, output=output, format=format, label=label)
        )
        result = verify(certificate, function=f, cnf=cnf, proof=proof)
        if (cnf or proof) and not result.accepted:
            tell("nothing was exported, since the certificate was not accepted")
        return result

    return run_job(context, job, as_json=as_json, timeout=timeout, report=report)
