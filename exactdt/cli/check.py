"""`exactdt check`."""

import click

from exactdt.api.checking import check
from exactdt.claims.results import Standing
from exactdt.cli import options
from exactdt.cli.options import Command, option
from exactdt.cli.runner import BAD_INPUT, BUG, run_job
from exactdt.jobs.check import CheckResult, ClaimList, list_claims
from exactdt.jobs.result import Status


@click.command(cls=Command)
@click.argument("claims", nargs=-1, metavar="[CLAIM]...")
@option("--scope SCOPE", "quick or full.", default="quick")
@option("--list", "List the claims, and run none.", "only_list")
@options.workers
@options.delivery
def command(claims: tuple[str, ...], scope: str, only_list: bool, workers: int | None) -> int:
    """Run the papers' claims, or your own, and compare each outcome with the one on record.

    A CLAIM is an id, a prefix that ends at a dot, or a .py file. By default, all claims run.

    \b
    Examples:
      exactdt check
      exactdt check fp.lemma-c1 --scope full --report claims.html
      exactdt check my_lemmas.py
    """
    standings: set[Standing] = set()

    def job() -> CheckResult | ClaimList:
        if only_list:
            return list_claims(claims, scope)
        result = check(*claims, scope=scope, workers=workers)
        standings.update(claim.standing for claim in result.claims)
        return result

    code = run_job(job)
    if Standing.BUG in standings:
        return BUG
    return BAD_INPUT if Standing.ERROR in standings and code == Status.UNDECIDED else code
