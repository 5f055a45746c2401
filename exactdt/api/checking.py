"""Running claims."""

from pathlib import Path

from exactdt.budget import limits
from exactdt.claims.definition import Claim
from exactdt.jobs.check import CheckResult, check_claims
from exactdt.jobs.sharding import Execution


def check(
    *claims: str | Path | Claim,
    scope: str = "quick",
    workers: int | None = None,
    timeout: float | None = None,
) -> CheckResult:
    """Run claims: ids, prefixes that end at a dot, Python files or `Claim`s. By default, all installed ones.

    With `workers=1` they all run in this process, and so see whatever a test has patched.

    >>> from exactdt import all_functions, claim
    >>> wrong = claim("my.wrong", over=all_functions(max_vars=2))(lambda f: f.probability() != 1 / 4)
    >>> check(wrong)["my.wrong"].witness.function
    'x1&x2'
    """
    with limits(timeout):
        return check_claims(claims, scope, Execution(workers=workers))
