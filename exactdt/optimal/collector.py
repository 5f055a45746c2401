"""Python's cycle collector, kept out of the way of large memos."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that fills memos with millions of tuples and makes no cycles.

    The collector would walk those memos again and again, find nothing, and take as long as the work itself.
    """
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
