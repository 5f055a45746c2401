"""Greedy over every tie-break: each arg max is computed again, and then the range of the trees."""

from dataclasses import dataclass
from fractions import Fraction

from .bounds import Bounds, members
from .datasets import DataSet, DataWeights
from .diagrams import Diagram, DiagramWeights
from .formulas import run_coeff, run_minterm
from .functions import MIXED, Function, as_diagram
from .reading import Malformed, Rejected, array, fields, integer, rational, rationals, shown, tag, unexpected
from .scores import Piece, Terms, impurity, negated, sign

_KEYS = dict.fromkeys(["gini", "entropy", "km", "error", "influence"], ("distribution ties", "slack")) | {
    "phi": ("distribution ties impurity", "slack"),
    "minterm": ("terms", "distribution"),
    "coeff": ("weights threshold", "distribution"),
}

Ranges = tuple[int, int, int, int]
"""The least and the most leaves, then the least and the greatest height."""


@dataclass(frozen=True)
class Greedy:
    """A greedy rule, and the least and greatest leaves and height of the trees that it can build."""

    rule: str
    leaves: tuple[int, int]
    height: tuple[int, int]
    biases: tuple[Fraction, ...] | None  # None for the rows' weights, or if the rule was given none
    slack: Fraction
    impurity: tuple[Piece, ...]  # for the rule "phi"


def check_greedy(bounds: Bounds, value: object) -> Greedy:
    f, rule = bounds.function, tag(value, "greedy", "rule", _KEYS)
    section = fields(value, "greedy", "rule leaves height " + _KEYS[rule][0], _KEYS[rule][1])
    claim = Greedy(
        rule,
        _read_range(section["leaves"], "greedy.leaves"),
        _read_range(section["height"], "greedy.height"),
        _read_biases(f, section["distribution"]) if "distribution" in section else None,
        rational(section.get("slack", "0"), "greedy.slack"),
        _read_impurity(section["impurity"]) if rule == "phi" else (),
    )
    if claim.slack < 0:
        raise Malformed("greedy.slack: it must not be negative")
    if rule in ("influence", "minterm", "coeff") and not f.is_total():
        raise Rejected(f"greedy.rule: {rule} needs a total function")
    if rule == "minterm":
        leaves, height = run_minterm(as_diagram(f), section["terms"])
        found = leaves, leaves, height, height
    elif rule == "coeff":
        leaves, height = run_coeff(as_diagram(f), section["weights"], section["threshold"])
        found = leaves, leaves, height, height
    else:
        found = _Run(bounds, claim, section["ties"]).ranges(f.root, len(f.variables))
    for key, (least, most), stated in (
        ("leaves", found[:2], claim.leaves),
        ("height", found[2:], claim.height),
    ):
        if (least, most) != stated:
            raise Rejected(f"greedy.{key}: the range is {least} to {most}, not {stated[0]} to {stated[1]}")
    return claim


def _read_range(value: object, place: str) -> tuple[int, int]:
    section = fields(value, place, "min max")
    return integer(section["min"], f"{place}.min"), integer(section["max"], f"{place}.max")


def _read_biases(f: Function, value: object) -> tuple[Fraction, ...] | None:
    place = "greedy.distribution"
    if tag(value, place, "kind", ["product", "rows"] if isinstance(f, DataSet) else ["product"]) == "rows":
        fields(value, place, "kind")
        return None
    biases = rationals(fields(value, place, "kind biases")["biases"], f"{place}.biases", len(f.variables))
    for i, bias in enumerate(biases):
        if not 0 < bias < 1:
            raise Malformed(f"{place}.biases[{i}]: a bias must lie strictly between 0 and 1")
    return biases


def _read_impurity(value: object) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for k, item in enumerate(array(fields(value, "greedy.impurity", "pieces")["pieces"], "greedy.impurity")):
        place = f"greedy.impurity.pieces[{k}]"
        piece = fields(item, place, "until numerator denominator")
        above, below = (rationals(piece[key], f"{place}.{key}") for key in ("numerator", "denominator"))
        if max(len(above), len(below)) > 1025:
            raise Malformed(f"{place}: a degree is above the limit of 1,024")
        pieces.append((rational(piece["until"], f"{place}.until"), above, below))
    ends = [piece[0] for piece in pieces]
    if not ends or ends != sorted(set(ends)) or ends[0] < 0 or ends[-1] != 1:
        raise Malformed('greedy.impurity.pieces: "until" must rise within [0, 1] and end at 1')
    return tuple(pieces)


@dataclass(frozen=True)
class _Choice:
    """What greedy may do at one subfunction."""

    tied: int  # a mask of all the tied splitters
    tests: list[int]  # one of them from each group
    idle: bool  # a score of 0 would tie
    negative: bool  # a score of 0 would win, which no concave impurity allows


class _Run:
    """The confirmed ties of a certificate, and the trees that they allow."""

    def __init__(self, bounds: Bounds, claim: Greedy, ties: object) -> None:
        f, biases = bounds.function, claim.biases
        self._f, self._bounds, self._claim = f, bounds, claim
        self._weights = DataWeights(f, biases) if isinstance(f, DataSet) else DiagramWeights(f, biases or ())
        self._same_bias: dict[Fraction, int] = {}
        for i, bias in enumerate(biases or ()):
            self._same_bias[bias] = self._same_bias.get(bias, 0) | 1 << i
        self._choices: dict[int, _Choice] = {}
        self._ranges: dict[tuple[int, int], Ranges] = {}
        for k, item in enumerate(array(ties, "greedy.ties")):
            self._confirm(item, f"greedy.ties[{k}]")
        self._idle_matters = any(choice.idle for choice in self._choices.values())

    def _confirm(self, item: object, place: str) -> None:
        f, (row, tied, idle) = self._f, array(item, place, 3)
        row = integer(row, place, "a row of subfunctions", len(self._bounds.subfunctions))
        stated = tuple(integer(i, place, "a variable", len(f.variables)) for i in array(tied, place))
        if type(idle) is not bool:
            raise unexpected(idle, place, "true or false")
        g = self._bounds.subfunctions[row]
        if g in self._choices:
            raise Malformed(f"{place}: row {row} has two entries")
        if f.labels(g) != MIXED:
            raise Rejected(f"{place}: row {row} is constant, so greedy tests nothing there")
        choice = self._choices[g] = self._choose(row, g)
        if stated != members(choice.tied):
            found = ", ".join(f"{i} ({shown(f.variables[i])})" for i in members(choice.tied))
            raise Rejected(f"{place}: the best variables at row {row} are {found}, not those listed")
        if idle != choice.idle:
            raise Rejected(f"{place}: a score of 0 {'ties' if choice.idle else 'does not tie'} at row {row}")

    def _choose(self, row: int, g: int) -> _Choice:
        """Scores and slack are all multiplied by the mass of g, which keeps their order."""
        claim, weights, logarithms = self._claim, self._weights, self._claim.rule == "entropy"
        groups = {i: 1 << i for i in self._bounds.leaders(row)}
        for group in self._bounds.groups[row] if claim.biases else ():
            while group and claim.biases:  # a swap must keep the distribution too
                i = (group & -group).bit_length() - 1
                groups[i] = group & self._same_bias[claim.biases[i]]
                group ^= groups[i]

        def score(i: int) -> Terms:
            if claim.rule == "influence":
                return [(1, weights.sensitive(g, i))]
            before, low, high = (
                impurity(claim.rule, claim.impurity, *m) for m in (mass, *weights.sides(g, i))
            )
            return before + negated(low + high)

        def at_least(x: Terms, y: Terms) -> bool:
            return x == y or sign(x + negated(y), logarithms, self._f.tick) >= 0

        mass = weights.mass(g)
        scores = {i: score(i) for i in groups}
        best = next(iter(scores.values()))
        for other in scores.values():
            best = best if at_least(best, other) else other
        one = 2 if logarithms else 1  # log₂ 2 = √1 = 1
        enough = [*best, (one, -claim.slack * sum(mass))] if claim.slack else best
        tests = [i for i in groups if at_least(scores[i], enough)]
        idle = at_least([], enough)
        return _Choice(sum(groups[i] for i in tests), tests, idle, idle and not at_least(best, []))

    def ranges(self, g: int, untested: int) -> Ranges:
        f = self._f
        if f.labels(g) != MIXED:
            return 1, 1, 0, 0
        idle = untested - f.support[g].bit_count() if isinstance(f, Diagram) and self._idle_matters else 0
        if (g, idle) in self._ranges:
            return self._ranges[g, idle]
        f.tick()
        if g not in self._choices:
            row = self._bounds.row_of.get(g)
            lacking = "a subfunction that has no row" if row is None else f"row {row}, which has no entry"
            raise Rejected(f"greedy.ties: some tie-break reaches {lacking}")
        choice = self._choices[g]
        if idle and choice.negative:
            raise Rejected("greedy.impurity: it is not concave, for every split of some subfunction loses")
        splits = [f.cofactors(g, i) for i in choice.tests] + [(g, g)] * (choice.idle and idle > 0)
        options = []
        for low, high in splits:  # the two subtrees break their ties independently
            a, b = self.ranges(low, untested - 1), self.ranges(high, untested - 1)
            options.append((a[0] + b[0], a[1] + b[1], 1 + max(a[2], b[2]), 1 + max(a[3], b[3])))
        fewest, most, lowest, tallest = zip(*options, strict=True)
        return self._ranges.setdefault((g, idle), (min(fewest), max(most), min(lowest), max(tallest)))
