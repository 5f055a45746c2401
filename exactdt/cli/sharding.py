"""The options of the commands that run in shards."""

from typing import Annotated

from typer import Option

Workers = Annotated[
    int | None, Option("--workers", metavar="N", help="Use N cores. By default a long run takes them all.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
]
Checkpoint = Annotated[
    str | None, Option("--checkpoint", metavar="DIR", help="Keep finished work here, and resume from it.")
]
