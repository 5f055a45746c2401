"""Filling the table of all 3ⁿ subcubes, level by level, in little memory and on every core.

A level needs only the one below it. So a large table keeps just its top levels, which are tiny, and the
others take turns in two buffers. `dense_plain` says what levels, rows and cells are.
"""

import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from time import perf_counter
from typing import Any

import numpy as np

from exactdt.budget import free_memory, tick
from exactdt.errors import Stop, Undecided
from exactdt.optimal import dense_plain
from exactdt.optimal.dense_plain import Cells, Masks

MOST_VARIABLES = 30  # masks are signed 32-bit integers
_WHOLE_UP_TO = 15  # variables; a table this small keeps every level
_TOP_LEVELS = 8  # a larger one keeps those with fewer fixed variables than this
_PLAIN_UP_TO = 11  # variables; NumPy fills such a table in a few hundredths of a second
_LOAD_SECONDS = 0.5
_KERNEL_BYTES = 200 << 20
_SLICE = 1 << 21  # cells between two looks at the clock: a few milliseconds of work

FillRows = Callable[[Cells, Masks, Cells, Masks, bool], None]


@dataclass(frozen=True)
class Layout:
    """The shape of a table over `n` variables, for the height or else the leaves."""

    n: int
    height: bool
    every_level: bool = False

    def keeps(self, level: int) -> bool:
        return self.every_level or self.n <= _WHOLE_UP_TO or self.n - level < _TOP_LEVELS

    def shape(self, level: int) -> tuple[int, int]:
        return comb(self.n, level), 1 << (self.n - level)

    def cell_type(self, level: int) -> np.dtype[Any]:
        """The narrowest integer in which no step of the recurrence can wrap.

        A tree on k variables has height at most k and fewer than 2ᵏ inner nodes. So a cell of level k is
        at most k + 2 or 2ᵏ + 1, and the sum of two cells of the level below is at most 2ᵏ + 2.
        """
        return np.min_scalar_type(level + 2 if self.height else 2**level + 2)

    def level_bytes(self, level: int) -> int:
        rows, width = self.shape(level)
        return rows * width * self.cell_type(level).itemsize

    def buffer_bytes(self, parity: int) -> int:
        """The room that the dropped levels of one parity share."""
        levels = range(2 - parity, self.n + 1, 2)
        return max((self.level_bytes(level) for level in levels if not self.keeps(level)), default=0)

    def memory(self) -> int:
        """The bytes that filling the table takes, with its index of rows and the compiler."""
        kept = sum(self.level_bytes(level) for level in range(self.n + 1) if self.keeps(level))
        compiler = _KERNEL_BYTES if self.n > _PLAIN_UP_TO else 0
        return kept + self.buffer_bytes(0) + self.buffer_bytes(1) + (24 << self.n) + compiler

    def fits(self) -> bool:
        return self.n <= _PLAIN_UP_TO or (self.n <= MOST_VARIABLES and self.memory() <= free_memory())

    def require_memory(self) -> None:
        if self.fits():
            return
        if self.n > MOST_VARIABLES:
            cause = f"takes at most {MOST_VARIABLES} relevant variables, and this function has {self.n}"
        else:
            need, free = self.memory() / 1e9, max(0, free_memory()) / 1e9
            cause = f"needs {need:,.1f} GB for {self.n} variables, and {free:,.1f} GB is free"
        raise Undecided(Stop.MEMORY, f"the dense engine {cause}")


@lru_cache(maxsize=4)
def row_order(n: int) -> tuple[list[Masks], Masks]:
    """The sets of free variables of each level, in order, and each set's row in its level."""
    sizes = np.bitwise_count(np.arange(1 << n, dtype=np.int32))
    free_sets = [np.flatnonzero(sizes == level).astype(np.int32) for level in range(n + 1)]
    rank = np.empty(1 << n, np.int32)
    for masks in free_sets:
        rank[masks] = np.arange(len(masks))
    return free_sets, rank


def levels(layout: Layout, labels: Cells) -> Iterator[Cells]:
    """Levels 1 to n above the `labels` of the rows. One that the layout drops is soon overwritten."""
    free_sets, rank = row_order(layout.n)
    fill_rows = _kernels.choose(layout.n)
    buffers = [np.empty(layout.buffer_bytes(parity), np.uint8) for parity in (0, 1)]
    below = labels.reshape(1, -1)
    for level in range(1, layout.n + 1):
        buffer = None if layout.keeps(level) else buffers[level % 2]
        cells = np.ndarray(layout.shape(level), layout.cell_type(level), buffer)
        _fill_level(fill_rows, cells, free_sets[level], below, rank, layout.height)
        yield cells
        below = cells


def _fill_level(
    fill_rows: FillRows, cells: Cells, free_sets: Masks, below: Cells, rank: Masks, height: bool
) -> None:
    tick()
    if cells.size <= _SLICE:
        fill_rows(cells, free_sets, below, rank, height)
        return
    step = max(1, _SLICE // cells.shape[1])

    def fill_slice(start: int) -> None:
        fill_rows(cells[start : start + step], free_sets[start : start + step], below, rank, height)

    # No thread outlives its level, so a later fork is safe. Numba's own pools give no such promise.
    threads = ThreadPoolExecutor(_cores())
    try:
        for _ in threads.map(fill_slice, range(0, len(cells), step)):
            tick()
    finally:
        threads.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Kernels:
    """Picks the plain or the compiled recurrence: the plain one until it has cost as much as loading."""

    def __init__(self) -> None:
        self.plain_seconds = 0.0

    def choose(self, n: int) -> FillRows:
        loaded = "exactdt.optimal.dense_kernel" in sys.modules
        if n <= _PLAIN_UP_TO and self.plain_seconds < _LOAD_SECONDS and not loaded:
            return self._plain
        from exactdt.optimal.dense_kernel import fill_rows

        compiled: FillRows = fill_rows
        return compiled

    def _plain(self, rows: Cells, free_sets: Masks, below: Cells, rank: Masks, height: bool) -> None:
        start = perf_counter()
        dense_plain.fill_rows(rows, free_sets, below, rank, height)
        self.plain_seconds += perf_counter() - start


_kernels = _Kernels()
