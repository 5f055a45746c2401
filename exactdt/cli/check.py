"""`exactdt check`."""

from typing import Annotated

import typer

from exactdt.api.checking import check
from exactdt.claims.results import Standing
from exactdt.cli import options
from exactdt.cli.runner import BAD_INPUT, BUG, run_job
from exactdt.jobs.check import CheckResult, ClaimList, list_claims
from exactdt.jobs.result import Status


def command(
    context: typer.Context,
    claims: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CLAIM",
            help="Ids, prefixes that end at a dot, or .py files. By default, all claims.",
        ),
    ] = None,
    scope: Annotated[str, typer.Option("--scope", metavar="SCOPE", help="quick or full.")] = "quick",
    only_list: Annotated[bool, typer.Option("--list", help="List the claims, and run none.")] = False,
    workers: options.Workers = None,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """Run the papers' claims, or your own, and compare each outcome with the one on record.

    \b
    Examples:
      exactdt check
      exactdt check fp.lemma-c1 --scope full --report claims.html
      exactdt check my_lemmas.py
    """
    standings: set[Standing] = set()

    def job() -> CheckResult | ClaimList:
        if only_list:
            return list_claims(claims or [], scope)
        result = check(*claims or [], scope=scope, workers=workers)
        standings.update(claim.standing for claim in result.claims)
        return result

    code = run_job(context, job, as_json=as_json, timeout=timeout, report=report)
    if Standing.BUG in standings:
        return BUG
    return BAD_INPUT if Standing.ERROR in standings and code == Status.UNDECIDED else code
