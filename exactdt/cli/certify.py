"""`exactdt certify`."""

from pathlib import Path
from typing import Any

import click

from exactdt.api.certification import certify
from exactdt.cli import options
from exactdt.cli.certificate_file import write_certificate
from exactdt.cli.one_function import run_on_function
from exactdt.cli.options import Command, option
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.certify import CertifyResult


@click.command(cls=Command, epilog=options.FUNCTION_HELP)
@options.rule
@options.bias
@option("--tree FILE", "Referee this tree instead of greedy's.", type=options.FILE)
@option("--slack DELTA", "Count as tied every split this close to the best gain.", default="0")
@option("--accuracy EPS", "Count as tied every split that estimates this close could choose.", default="0")
@options.engine
@options.certificate
@option("--no-check", "Skip the independent checker.")
@options.function
@options.delivery
def command(function: str, certificate: Path | None, no_check: bool, **settings: Any) -> int:
    """Greedy over every tie-break, or a given tree, against the proven optimum.

    \b
    Examples:
      exactdt certify "read_once_dnf(2, 3, 3)" --rule entropy
      exactdt certify "x2 ^ x3" --vars 4 --report counterexample.html
      exactdt certify rd53.pla --output 0 --certificate c.json
      exactdt certify "majority(3)" --tree my_tree.json
    """

    def job(f: BooleanFunction) -> CertifyResult:
        return certify(f, check=not no_check, certificate=certificate is not None, **settings)

    return run_on_function(function, job, {certificate: write_certificate})
