"""Linear inequalities over the non-negative rationals, added one at a time: the dual simplex method."""

from collections.abc import Sequence
from fractions import Fraction

from exactdt.budget import tick


class Inequalities:
    """Finds the solution with the least sum. A row is a constant, then a factor for each free column."""

    def __init__(self, unknowns: int) -> None:
        self._unknowns = unknowns
        # Every quantity that must not be negative: the unknowns first, then each inequality's surplus.
        self._rows = [[Fraction(j == k + 1) for j in range(unknowns + 1)] for k in range(unknowns)]
        self._free = list(range(unknowns))  # the row that each column stands for
        self._cost = [Fraction(j > 0) for j in range(unknowns + 1)]

    def require(self, factors: Sequence[int], *, at_least: int) -> None:
        row = [
            sum((factor * self._rows[k][j] for k, factor in enumerate(factors) if factor), Fraction(0))
            for j in range(self._unknowns + 1)
        ]
        row[0] -= at_least
        self._rows.append(row)

    def solve(self) -> list[Fraction] | None:
        """A solution, or None if there is none. Bland's rule of least indices rules out cycling."""
        while (k := next((k for k, row in enumerate(self._rows) if row[0] < 0), None)) is not None:
            tick()
            pivot = self._rows[k][:]
            raising = [j for j in range(1, len(pivot)) if pivot[j] > 0]
            if not raising:
                return None
            _, _, j = min((self._cost[j] / pivot[j], self._free[j - 1], j) for j in raising)
            for row in (*self._rows, self._cost):
                if ratio := row[j] / pivot[j]:
                    row[:] = [a - ratio * b for a, b in zip(row, pivot, strict=True)]
                    row[j] = ratio
            self._free[j - 1] = k
        return [row[0] for row in self._rows[: self._unknowns]]
