"""The entry point: it finds the command, and turns every ending into an exit code."""

import io
import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import MetaPathFinder
from itertools import pairwise
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand

from exactdt.budget import free_memory
from exactdt.cli.runner import BAD_INPUT, BUG, INTERRUPTED, Invocation
from exactdt.errors import InputError, Stop, Undecided
from exactdt.jobs.result import Status
from exactdt.version import VERSION

COMMANDS = ("certify", "optimum", "grow", "verify", "check", "hunt", "census", "accuracy", "sweep")

_NATIVE_BYTES = {"numpy": 150 << 20, "numba": 400 << 20}  # of address space

_OVERVIEW = """Is the tree that a greedy learner builds the smallest one? Exact answers, with evidence.

\b
Examples:
  exactdt certify "majority(5)" --rule entropy
  exactdt certify "x1&x2 | x3" --bias 1/2,9/10,1/100
  exactdt check fp.theorem-1
  exactdt hunt "max_leaves(gini) == opt_leaves" --in monotone --max-vars 5

\b
Exit codes:
  0 optimal, accepted or done    1 not optimal, false or refuted
  2 bad input    3 undecided    70 a bug in exactdt    130 interrupted
"""


def _show_version(asked: bool) -> None:
    if asked:
        print(f"exactdt {VERSION}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


class _Command(TyperCommand):
    """Refuses an option with two values, and names an argument as the manual does."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        params: list[Any] = self.get_params(ctx)
        once = {p.opts[0] for p in params if p.param_type_name == "option" and not (p.is_flag or p.multiple)}
        given: dict[str, str] = {}
        for word, following in pairwise([*args, ""]):
            name, equals, value = word.partition("=")
            value = value if equals else following
            if name in once and given.setdefault(name, value) != value:
                raise InputError(f"{name} is given twice; if it takes a list, separate the items by commas")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{}") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for kind in ("argument", "option"):
            records = [p.get_help_record(ctx) for p in self.get_params(ctx) if p.param_type_name == kind]
            if rows := [(name.partition(" <")[0], text) for name, text in filter(None, records)]:
                with formatter.section(f"{kind.title()}s"):
                    formatter.write_dl(rows)


def _application(arguments: Sequence[str]) -> typer.Typer:
    """Only the command that was asked for is imported."""
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    app = typer.Typer(add_completion=False, rich_markup_mode=None, context_settings=settings)
    app.callback(help=_OVERVIEW)(_options)
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        app.command(name, cls=_Command)(import_module(f"exactdt.cli.{name}").command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit code."""
    invocation = Invocation(tuple(arguments) or ("--help",))
    sys.set_int_max_str_digits(0)  # counts are integers of any length; the parsers have their own limits
    try:
        command = typer.main.get_command(_application(invocation.arguments))
        return int(command.main(invocation.arguments, "exactdt", standalone_mode=False, obj=invocation) or 0)
    except InputError as error:
        return invocation.fail(str(error), BAD_INPUT)
    except typer.TyperException as error:
        name = f"{arguments[0]} " if arguments[0] in COMMANDS else ""
        return invocation.fail(f"{error.format_message()} (see: exactdt {name}--help)", BAD_INPUT)
    except (Undecided, MemoryError) as error:
        stop = error if isinstance(error, Undecided) else Undecided(Stop.MEMORY)
        return invocation.fail(
            f"undecided: {stop}", INTERRUPTED if stop.reason is Stop.INTERRUPT else Status.UNDECIDED
        )
    except (KeyboardInterrupt, typer.Abort):
        return invocation.fail(f"undecided: {Undecided(Stop.INTERRUPT)}", INTERRUPTED)
    except Exception as error:
        traceback.print_exc()
        return invocation.fail(f"a bug in exactdt {VERSION}, not a verdict: {error!r}", BUG)


class _RoomToLoad(MetaPathFinder):
    """Without room, a native library does not raise: it ends the process, with a code like a verdict's."""

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in _NATIVE_BYTES and free_memory() < _NATIVE_BYTES[name]:
            raise Undecided(Stop.MEMORY, f"there is too little memory left to load {name}")


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here uses it, and each thread takes memory
    sys.meta_path.insert(0, _RoomToLoad())
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))
