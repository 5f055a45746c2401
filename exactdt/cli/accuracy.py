"""`exactdt accuracy`."""

from typing import Annotated

import typer

from exactdt.api.accuracies import accuracy
from exactdt.cli import options
from exactdt.cli.runner import run_job
from exactdt.jobs.accuracy import MAX_HEIGHT

Impurity = Annotated[
    str, typer.Option("--rule", metavar="RULE", help='gini, entropy, km, error, or "phi(p) = ...".')
]
Heights = Annotated[
    str, typer.Option("--height", metavar="HEIGHTS", help=f"4, 1..6 or 2,4,6; at most {MAX_HEIGHT}.")
]
Eps = Annotated[
    str | None,
    typer.Option(
        "--eps",
        metavar="EXPR",
        help="The accuracy, in terms of h. The default is 2^(-2*h), or 1/(4*2^(4*h)) with --weights.",
    ),
]
Weights = Annotated[
    bool,
    typer.Option("--weights", help="Estimate Pr[s0] and Pr[s1] too: Lemma C2's setting instead of C1's."),
]


def command(
    context: typer.Context,
    rule: Impurity = "gini",
    height: Heights = "1..5",
    eps: Eps = None,
    weights: Weights = False,
    report: options.Report = None,
    as_json: options.Json = False,
    timeout: options.Timeout = None,
) -> int:
    """Does an accuracy keep the order of gains, and what is the largest that does?

    \b
    Examples:
      exactdt accuracy --rule gini --height 1..6 --eps "2^(-2*h)"
      exactdt accuracy --rule km --weights --report accuracy.html
    """
    return run_job(
        context,
        lambda: accuracy(rule, height, eps=eps, weights=weights),
        as_json=as_json,
        timeout=timeout,
        report=report,
    )
