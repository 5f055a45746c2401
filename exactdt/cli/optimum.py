"""`exactdt optimum`."""

from pathlib import Path

import click

from exactdt.api import optima
from exactdt.cli import options
from exactdt.cli.certificate_file import write_certificate
from exactdt.cli.one_function import run_on_function
from exactdt.cli.options import Command, option
from exactdt.cli.runner import tell
from exactdt.errors import InputError
from exactdt.functions.function import BooleanFunction
from exactdt.greedy.rules import rule_of
from exactdt.jobs.frontier import DEFAULT_MAX_LEAVES
from exactdt.jobs.optimum import OptimumResult
from exactdt.reports.writing import require_tree_path, write_tree


@click.command(cls=Command, epilog=options.FUNCTION_HELP)
@option("--frontier", "Show the least error for each depth and each number of leaves.")
@option("--max-depth D", "The frontier's greatest depth.", type=int)
@option("--max-leaves L", "The frontier's greatest number of leaves.", default=DEFAULT_MAX_LEAVES)
@options.rule
@options.bias
@options.engine
@options.certificate
@options.export
@options.function
@options.delivery
def command(
    function: str,
    frontier: bool,
    max_depth: int | None,
    max_leaves: int,
    rule: str,
    bias: str | None,
    engine: str,
    certificate: Path | None,
    export: Path | None,
) -> int:
    """The fewest leaves and the least height of any tree. Checked only with --certificate.

    \b
    Examples:
      exactdt optimum "majority(51)"
      exactdt optimum "table(5, 0x000c013b)" --export smallest.svg
      exactdt optimum "addressing(2)" --frontier --bias 1/4
      exactdt optimum data.csv --label class --timeout 60
    """
    if frontier and (certificate or export):
        raise InputError(
            "--frontier has no certificate and no one tree: run --certificate or --export without it"
        )
    if not frontier and (max_depth is not None or max_leaves != DEFAULT_MAX_LEAVES):
        raise InputError("--max-depth and --max-leaves are limits of --frontier, which was not given")
    if export:
        require_tree_path(export)

    def job(f: BooleanFunction) -> OptimumResult:
        if frontier:
            return optima.frontier(
                f, rule, bias=bias, max_depth=max_depth, max_leaves=max_leaves, engine=engine
            )
        rule_of(rule), f.distribution(bias)  # neither changes the optimum, but a mistake is still one
        return optima.optimum(f, engine=engine, certificate=certificate is not None)

    return run_on_function(function, job, {certificate: write_certificate, export: _write_smallest})


def _write_smallest(result: OptimumResult, path: Path) -> None:
    if result.optimum:
        write_tree(result.smallest_tree, path)
    else:
        tell(f"{path} was not written: {result.caveat}")
