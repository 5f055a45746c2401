"""What every command does around its job: limits, progress, Ctrl-C, files and output."""

import json
import os
import shlex
import shutil
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import TypeVar

import typer

from exactdt.budget import Budget, limits, seconds_left
from exactdt.errors import InputError, Stop, Undecided
from exactdt.formats.files import require_separate
from exactdt.jobs.result import Result
from exactdt.reports.pages import page_of
from exactdt.reports.terminal import render
from exactdt.reports.writing import require_report_path, write_report

BAD_INPUT, BUG, INTERRUPTED = 2, 70, 130

_GRACE = 2.0  # seconds past the time limit, after which even code that never ticks is stopped

_Result = TypeVar("_Result", bound=Result)


@dataclass(frozen=True)
class Invocation:
    arguments: tuple[str, ...]

    def fail(self, message: str, code: int) -> int:
        tell(message)
        if "--json" in self.arguments:
            show(json.dumps({"error": {"message": message}}))
        return int(code)


def tell(message: str) -> None:
    """A message for the user, on standard error."""
    print(f"exactdt: {message}", file=sys.stderr)


def show(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError:  # the reader has seen enough, which must not change the exit code
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run_job(
    context: typer.Context,
    job: Callable[[], _Result],
    *,
    as_json: bool,
    timeout: float | None,
    report: Path | None = None,
    files: Mapping[Path | None, Callable[[_Result, Path], None]] | None = None,
    text: Callable[[_Result], str] = lambda result: render(page_of(result)),
) -> int:
    """Run the job, show its result, and write the report and those of `files` that the user named."""
    writers = {path: write for path, write in (files or {}).items() if path is not None}
    arguments = context.obj.arguments
    outputs = [*writers, *filter(None, [report])]
    require_separate(outputs, inputs=_other_values(arguments, outputs))
    if report:
        require_report_path(report)
    with _supervised(timeout):
        result = job()
    try:  # the files go first, so that a failure to write one is the only thing on standard output
        for path, write in writers.items():
            write(result, path)
        if report:
            write_report(page_of(result, full=True), report, command=shlex.join(["exactdt", *arguments]))
    except InputError:
        tell(page_of(result).headline)
        raise
    show(json.dumps(result.to_json()) if as_json else text(result))
    return INTERRUPTED if result.stopped is Stop.INTERRUPT else int(result.status)


@contextmanager
def _supervised(timeout: float | None) -> Iterator[None]:
    with ExitStack() as stack:
        progress = _Progress()
        stack.callback(progress.clear)
        budget = stack.enter_context(limits(timeout, display=progress.show))
        if threading.current_thread() is threading.main_thread():
            stack.enter_context(_signals(budget))
        yield


@contextmanager
def _signals(budget: Budget) -> Iterator[None]:
    """Make Ctrl-C end the job as a time limit does, so that it reports the bounds that it has."""

    def interrupt(*_: object) -> None:
        if budget.interrupted:
            raise KeyboardInterrupt
        budget.interrupt()
        raise Undecided(Stop.INTERRUPT)

    def expire(*_: object) -> None:
        if seconds_left() < -_GRACE:  # of the innermost limit, such as that of one row of a sweep
            raise Undecided(Stop.TIME)

    with ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        if sys.platform != "win32":
            stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, expire))
            stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, _GRACE / 2, _GRACE / 2)
        yield


class _Progress:
    """One line that a terminal redraws; in a log, a new line now and then."""

    def __init__(self) -> None:
        self._start = monotonic()
        self._live = sys.stderr.isatty()
        self._next = 0.5 if self._live else 5.0
        self._drawn = False

    def show(self, activity: str) -> None:
        elapsed = monotonic() - self._start
        if elapsed < self._next:
            return
        line = f"[{elapsed:.0f} s] {activity}"
        if self._live:
            print(
                f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K",
                end="",
                file=sys.stderr,
                flush=True,
            )
            self._drawn = True
        else:
            print(line, file=sys.stderr, flush=True)
            self._next = elapsed + 10

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _other_values(arguments: Sequence[str], outputs: Sequence[Path]) -> Iterable[Path]:
    """The values on the command line, less one mention of each output. Any of them may name a file."""
    values = (text.partition("=")[2] if text.startswith("--") else text for text in arguments[1:])
    return Counter(map(Path, values)) - Counter(outputs)
