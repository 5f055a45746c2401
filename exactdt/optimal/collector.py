"""Python's cycle collector, kept out of the way of large memos."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 500_000  # objects made since the last collection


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
            if gc.get_count()[0] > _MANY and not gc.get_freeze_count():
                # This ages the new objects at once. Otherwise they are walked once for each generation.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
