"""`exactdt verify`."""

from pathlib import Path

import click

from exactdt.api.inputs import parse
from exactdt.api.verification import verify
from exactdt.cli import options
from exactdt.cli.options import Command, option
from exactdt.cli.runner import run_job, tell
from exactdt.errors import InputError
from exactdt.formats.files import require_separate
from exactdt.jobs.verify import VerifyResult


@click.command(cls=Command)
@click.argument("certificate")
@option("--function FUNCTION", "Accept only a certificate about this function.")
@option("--cnf FILE", "Write the lower bounds as unsatisfiable DIMACS.", type=options.FILE)
@option("--proof FILE", "Write their DRAT refutation.", type=options.FILE)
@options.reading
@options.delivery
def command(certificate: str, function: str | None, cnf: Path | None, proof: Path | None) -> int:
    """Re-check a certificate with the independent checker, and say what it proves.

    CERTIFICATE is a file that --certificate wrote, or - for standard input.

    \b
    Examples:
      exactdt verify c.json
      exactdt verify c.json --function "majority(5)"
      exactdt verify c.json --cnf bounds.cnf --proof bounds.drat
    """
    reading = options.invocation().reading
    if function is None and set(reading.values()) != {None}:
        raise InputError("--vars, --output, --format and --label describe --function, which is missing")
    require_separate([cnf, proof], inputs=filter(None, [certificate, function]))

    def job() -> VerifyResult:
        f = None if function is None else parse(function, **reading)
        result = verify(certificate, function=f, cnf=cnf, proof=proof)
        if (cnf or proof) and not result.accepted:
            tell("nothing was exported, since the certificate was not accepted")
        return result

    return run_job(job)
