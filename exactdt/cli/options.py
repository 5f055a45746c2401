"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Function = Annotated[
    str,
    Argument(
        metavar="FUNCTION",
        help='A formula like "x1&x2 | ~x3", a family like "majority(5)", a file, or - for standard input.',
    ),
]
Vars = Annotated[int | None, Option("--vars", metavar="N", help="Declare x1..xN, relevant or not.")]
Output = Annotated[
    str | None,
    Option("--output", metavar="NAME_OR_INDEX", help="Which output of a file; indices start at 0."),
]
Format = Annotated[
    str | None,
    Option(
        "--format",
        metavar="FORMAT",
        help="The file's format: pla, truth, blif, cnf (or dimacs), table (or csv, tsv), or formula.",
    ),
]
Label = Annotated[
    str | None,
    Option(
        "--label", metavar="NAME_OR_INDEX", help="A table's label column, from 0. The default is the last."
    ),
]
Rule = Annotated[
    str,
    Option(
        "--rule",
        metavar="RULE",
        help='gini, entropy, km, error, influence, minterm, coeff, or "phi(p) = ...".',
    ),
]
Bias = Annotated[
    str | None,
    Option("--bias", metavar="BIAS", help="Pr[x = 1]: 1/4 for all, 1/2,0.9,1/100 in order, or 1/100,x1=1/2."),
]
Engine = Annotated[str, Option("--engine", metavar="ENGINE", help="auto, sat, search or dense.")]
Certificate = Annotated[
    Path | None, Option("--certificate", metavar="FILE", help="Write the certificate, for `exactdt verify`.")
]
Export = Annotated[
    Path | None,
    Option("--export", metavar="FILE", help="Write the tree, as .json, .svg, .dot, .tikz or .tex."),
]
Seed = Annotated[int, Option("--seed", metavar="S", help="The seed of all random choices.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Timeout = Annotated[
    float | None, Option("--timeout", metavar="SECONDS", help="Stop after this long, with what is known.")
]
Report = Annotated[
    Path | None, Option("--report", metavar="FILE", help="Write a report, as .html, .md or .tex.")
]


# For the commands that run in shards.
Workers = Annotated[
    int | None, Option("--workers", metavar="N", help="Use N cores. By default a long run takes them all.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]
Checkpoint = Annotated[
    str | None, Option("--checkpoint", metavar="DIR", help="Keep finished work here, and resume from it.")
]
