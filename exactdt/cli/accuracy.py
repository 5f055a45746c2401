"""`exactdt accuracy`."""

import click

from exactdt.api.accuracies import accuracy
from exactdt.cli import options
from exactdt.cli.options import Command, option
from exactdt.cli.runner import run_job
from exactdt.jobs.accuracy import MAX_HEIGHT


@click.command(cls=Command)
@option("--rule RULE", 'gini, entropy, km, error, or "phi(p) = ...".', default="gini")
@option("--height HEIGHTS", f"4, 1..6 or 2,4,6; at most {MAX_HEIGHT}.", default="1..5")
@option(
    "--eps EXPR", "The accuracy, in terms of h. The default is 2^(-2*h), or 1/(4*2^(4*h)) with --weights."
)
@option("--weights", "Estimate Pr[s0] and Pr[s1] too: Lemma C2's setting instead of C1's.")
@options.delivery
def command(rule: str, height: str, eps: str | None, weights: bool) -> int:
    """Does an accuracy keep the order of gains, and what is the largest that does?

    \b
    Examples:
      exactdt accuracy --rule gini --height 1..6 --eps "2^(-2*h)"
      exactdt accuracy --rule km --weights --report accuracy.html
    """
    return run_job(lambda: accuracy(rule, height, eps=eps, weights=weights))
