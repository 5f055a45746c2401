"""A partial function as a list of rows. A subfunction is the bit mask of the rows that reach it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, prod

from .diagrams import Mass
from .reading import Tick


def _mask(flags: Iterable[int]) -> int:
    return int("0" + "".join("01"[flag] for flag in flags), 2)


class DataSet:
    """Distinct rows, each a string of bits with a label and a weight."""

    def __init__(self, variables: tuple[str, ...], rows: dict[str, tuple[int, int]], tick: Tick) -> None:
        self.variables, self.rows, self.tick = variables, rows, tick
        self.root = (1 << len(rows)) - 1
        self.on = _mask(label for label, _ in rows.values())
        self.columns: list[int] = []
        self.sensitive: list[int] = []  # the rows whose neighbour along a variable has the other label
        labels = {int("0" + row[::-1], 2): label for row, (label, _) in rows.items()}
        cells = "".join(rows)
        for i in range(len(variables)):
            tick()
            self.columns.append(int("0" + cells[i :: len(variables)], 2))
            self.sensitive.append(_mask(labels.get(x ^ 1 << i, y) != y for x, y in labels.items()))

    def cofactors(self, g: int, variable: int) -> tuple[int, int]:
        high = g & self.columns[variable]
        return g ^ high, high

    def labels(self, g: int) -> int:
        """Bit 0 is set if g has an off-row, and bit 1 if it has an on-row."""
        on = g & self.on
        return (on != g) | (on != 0) << 1

    def is_total(self) -> bool:
        return len(self.rows) == 1 << len(self.variables)

    def splitters(self, g: int) -> int:
        return sum(1 << i for i, column in enumerate(self.columns) if 0 != g & column != g)

    def essential(self, g: int) -> int:
        # g is all the rows of a subcube. That leaves a splitter free, so a row's neighbour along it is in g.
        return self.splitters(g) & sum(1 << i for i, rows in enumerate(self.sensitive) if g & rows)


class DataWeights:
    """The rows' own weights or, given biases, their product probabilities; either up to a common factor."""

    def __init__(self, f: DataSet, biases: Sequence[Fraction] | None) -> None:
        odds = [{"0": p.denominator - p.numerator, "1": p.numerator} for p in biases or ()]
        weights = []
        for row, (_, weight) in f.rows.items():
            f.tick()
            weights.append(weight if biases is None else prod(odds[i][bit] for i, bit in enumerate(row)))
        common = gcd(*weights)
        weights = [weight // common for weight in weights]
        self._f = f
        self._planes = []  # plane k holds the rows whose weight has bit k
        for k in range(max(weights, default=0).bit_length()):
            f.tick()
            self._planes.append(_mask(weight >> k & 1 for weight in weights))

    def _weight(self, rows: int) -> Fraction:
        return Fraction(sum((rows & plane).bit_count() << k for k, plane in enumerate(self._planes)))

    def mass(self, g: int) -> Mass:
        return self._weight(g & ~self._f.on), self._weight(g & self._f.on)

    def sides(self, g: int, variable: int) -> tuple[Mass, Mass]:
        low, high = self._f.cofactors(g, variable)
        return self.mass(low), self.mass(high)

    def sensitive(self, g: int, variable: int) -> Fraction:
        return self._weight(g & self._f.sensitive[variable])
