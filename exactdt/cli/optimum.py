"""`exactdt optimum`."""

from pathlib import Path

import typer

from exactdt.api.certification import optimum
from exactdt.api.inputs import parse
from exactdt.cli import options
from exactdt.cli.evidence import write_certificate
from exactdt.cli.runner import run_job, tell
from exactdt.jobs.optimum import OptimumResult
from exactdt.reports.writing import require_tree_path, write_tree


def command(
    context: typer.Context,
    function: options.Function,
    engine: options.Engine = "auto",
    certificate: options.Certificate = None,
    export: options.Export = None,
    vars: options.Vars = None,
    output: options.Output = None,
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
      exactdt optimum data.csv --label class --timeout 60
    """
    if export:
        require_tree_path(export)

    def job() -> OptimumResult:
        f = parse(function, vars=vars, output=output, format=format, label=label)
        return optimum(f, engine=engine, certificate=certificate is not None)

    files = {certificate: write_certificate, export: _write_smallest}
    return run_job(context, job, as_json=as_json, timeout=timeout, report=report, files=files)


def _write_smallest(result: OptimumResult, path: Path) -> None:
    if result.optimum:
        write_tree(result.smallest_tree, path)
    else:
        tell(f"{path} was not written: {result.caveat}")
