"""`--all-outputs`, for the commands that take one function."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from exactdt.api.inputs import parse_outputs
from exactdt.cli.runner import run_job
from exactdt.errors import InputError
from exactdt.formats.files import shown_name
from exactdt.functions.function import BooleanFunction
from exactdt.jobs.outputs import OutputsResult, run_on_outputs
from exactdt.jobs.result import Result

AllOutputs = Annotated[bool, typer.Option("--all-outputs", help="Give a row for each output of a file.")]

_FOR_ONE_OUTPUT = ("--output", "--tree", "--certificate", "--export", "--frontier", "--explain")


def run_on_all_outputs(context: typer.Context, job: Callable[[BooleanFunction], Result]) -> int:
    """Stands in for `run_job`. The shared options come from the context, under their usual names."""
    given = context.params
    for option in context.command.params:
        if option.opts[0] in _FOR_ONE_OUTPUT and given[str(option.name)] not in (None, False):
            raise InputError(f"{option.opts[0]} is for one output, and so cannot go with --all-outputs")

    def every_output() -> OutputsResult:
        text = given["function"]
        outputs = parse_outputs(text, vars=given["vars"], format=given["format"], label=given["label"])
        return run_on_outputs(str(context.command.name), job, shown_name(text), outputs.names, outputs.build)

    report = given["report"] and Path(given["report"])
    return run_job(context, every_output, as_json=given["as_json"], timeout=given["timeout"], report=report)
