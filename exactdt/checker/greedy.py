"""Greedy over every tie-break: each arg max is computed again, and then the range of the trees."""

from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from .bounds import Bounds, Row
from .diagrams import MIXED, Diagram
from .formulas import run_coeff, run_minterm
from .functions import DataSet, Function, as_diagram, members
from .reading import Malformed, Rejected, array, fields, integer, rational, rationals, tag, unexpected
from .scores import Piece, Terms, at_least, impurity

_KEYS = dict.fromkeys(["gini", "entropy", "km", "error", "influence"], ("distribution ties", "slack"))
_KEYS["phi"] = "distribution ties impurity", "slack"
_KEYS |= {"minterm": ("terms", "distribution"), "coeff": ("weights threshold", "distribution")}


class Greedy(NamedTuple):
    """A greedy rule, and the least and greatest leaves and height of the trees that it can build."""

    rule: str
    leaves: tuple[int, int]
    height: tuple[int, int]
    biases: tuple[Fraction, ...] | None  # None for the rows' weights, or if the rule needs none
    slack: Fraction
    impurity: tuple[Piece, ...]  # for the rule "phi"


def check_greedy(bounds: Bounds, value: object) -> Greedy:
    f, rule = bounds.function, tag(value, "greedy", "rule", _KEYS)
    section = fields(value, "greedy", "rule leaves height " + _KEYS[rule][0], _KEYS[rule][1])
    biases = _biases(f, section["distribution"]) if "distribution" in section else None
    if (slack := rational(section.get("slack", "0"), "greedy.slack")) < 0:
        raise Malformed("greedy.slack: it must not be negative")
    pieces = _pieces(section["impurity"]) if rule == "phi" else ()
    claim = Greedy(rule, _range(section, "leaves"), _range(section, "height"), biases, slack, pieces)
    total = f.reach[f.root] <= MIXED if isinstance(f, Diagram) else len(f.rows) == 2 ** len(f.variables)
    if rule in ("influence", "minterm", "coeff") and not total:
        raise Rejected(f"greedy.rule: {rule} needs a total function")
    if "ties" in section:
        found = _Run(bounds, claim, section["ties"]).ranges(f.root, len(f.variables))
    else:
        leaves, height = (run_minterm if rule == "minterm" else run_coeff)(as_diagram(f), section)
        found = leaves, leaves, height, height
    if found != claim.leaves + claim.height:
        raise Rejected("greedy: the true ranges are {} to {} leaves and height {} to {}".format(*found))
    return claim


def _range(section: dict[str, object], key: str) -> tuple[int, int]:
    ends = fields(section[key], f"greedy.{key}", "min max")
    return integer(ends["min"], f"greedy.{key}.min"), integer(ends["max"], f"greedy.{key}.max")


def _biases(f: Function, value: object) -> tuple[Fraction, ...] | None:
    place = "greedy.distribution"
    if tag(value, place, "kind", ["product", "rows"] if isinstance(f, DataSet) else ["product"]) == "rows":
        fields(value, place, "kind")
        return None
    biases = rationals(fields(value, place, "kind biases")["biases"], f"{place}.biases", len(f.variables))
    if outside := [i for i, bias in enumerate(biases) if not 0 < bias < 1]:
        raise Malformed(f"{place}.biases[{outside[0]}]: a bias must lie strictly between 0 and 1")
    return biases


def _pieces(value: object) -> tuple[Piece, ...]:
    place, pieces = "greedy.impurity.pieces", []
    for k, item in enumerate(array(fields(value, "greedy.impurity", "pieces")["pieces"], place)):
        piece = fields(item, f"{place}[{k}]", "until numerator denominator")
        above, below = (rationals(piece[key], f"{place}[{k}].{key}") for key in ("numerator", "denominator"))
        pieces.append((rational(piece["until"], f"{place}[{k}].until"), above, below))
    ends = [piece[0] for piece in pieces]
    if ends != sorted(set(ends)) or ends[-1:] != [1] or ends[0] < 0:
        raise Malformed(f'{place}: "until" must rise within [0, 1] and end at 1')
    if any(len(polynomial) > 1025 for piece in pieces for polynomial in piece[1:]):
        raise Malformed(f"{place}: a degree is above the limit of 1,024")
    return tuple(pieces)


class _Run:
    """The confirmed ties of a certificate, and the trees that they allow."""

    def __init__(self, bounds: Bounds, claim: Greedy, ties: object) -> None:
        self._f, self._claim, self._bounds = bounds.function, claim, bounds
        self._f.weigh(claim.biases)
        self._same_bias: dict[Fraction, int] = {}
        for i, bias in enumerate(claim.biases or ()):
            self._same_bias[bias] = self._same_bias.get(bias, 0) | 1 << i
        # What greedy may test with no idle variable left, and with one; None stands for the idle variable.
        self._choices: dict[int, tuple[list[int], list[int | None]]] = {}
        self._ranges: dict[tuple[int, int], tuple[int, int, int, int]] = {}
        for k, item in enumerate(array(ties, "greedy.ties")):
            self._confirm(item, f"greedy.ties[{k}]")
        self._idle_matters = any(None in tests for _, tests in self._choices.values())

    def _confirm(self, item: object, place: str) -> None:
        f, claim, (number, listed, idle) = self._f, self._claim, array(item, place, 3)
        row = self._bounds.rows[integer(number, place, "a row of subfunctions", len(self._bounds.rows))]
        stated = tuple(integer(i, place, "a variable", len(f.variables)) for i in array(listed, place))
        if type(idle) is not bool:
            raise unexpected(idle, place, "true or false")
        if row.g in self._choices or f.labels(row.g) != MIXED:
            raise Rejected(f"{place}: row {number} is constant, or has an entry already")
        groups = {i: 1 << i for i in row.leaders()}
        for group in row.groups:
            while group and claim.biases:  # a swap must keep the distribution too
                i = (group & -group).bit_length() - 1
                groups[i] = group & self._same_bias[claim.biases[i]]
                group ^= groups[i]
        # Scores and slack are all multiplied by the weight of the subfunction, which keeps their order.
        logarithms, scores = claim.rule == "entropy", {i: self._score(row, i) for i in groups}
        reaches = partial(at_least, logarithms=logarithms, tick=f.tick)
        best = reduce(lambda x, y: x if reaches(x, y) else y, scores.values())
        weight = sum(map(sum, f.masses(row.g, min(groups)))) if claim.slack else 0
        slack = [(2 if logarithms else 1, claim.slack * weight)]  # log₂ 2 = √1 = 1
        tests = [i for i in groups if reaches(scores[i] + slack, best)]
        tied, zero_ties = members(sum(groups[i] for i in tests)), reaches(slack, best)
        if (stated, idle) != (tied, zero_ties):
            zero = "ties" if zero_ties else "loses"
            raise Rejected(f"{place}: the best variables at row {number} are {list(tied)}, and 0 {zero}")
        # Should every gain be negative, as only a φ that is not concave allows, 0 is the score to reach.
        beside_idle = [i for i in tests if not idle or reaches(scores[i] + slack, [])]
        self._choices[row.g] = tests, [*beside_idle, *[None] * idle]

    def _score(self, row: Row, variable: int) -> Terms:
        if self._claim.rule == "influence":
            return [(1, self._f.sensitive_mass(row.g, variable))]
        (off0, on0), (off1, on1) = self._f.masses(row.g, variable)
        phi = partial(impurity, self._claim.rule, self._claim.impurity)
        return phi(off0 + off1, on0 + on1) + [(m, -c) for m, c in phi(off0, on0) + phi(off1, on1)]

    def ranges(self, g: int, untested: int) -> tuple[int, int, int, int]:
        """The fewest and the most leaves, then the least and the greatest height."""
        f = self._f
        if f.labels(g) != MIXED:
            return 1, 1, 0, 0
        idle = untested - f.support[g].bit_count() if isinstance(f, Diagram) and self._idle_matters else 0
        if (g, idle) not in self._ranges:
            f.tick()
            if g not in self._choices:
                row = self._bounds.row_of.get(g, "(not listed)")
                raise Rejected(f"greedy.ties: some tie-break reaches subfunction {row}, which has no entry")
            options = []
            for i in self._choices[g][idle > 0]:
                low, high = (g, g) if i is None else f.cofactors(g, i)
                a, b = self.ranges(low, untested - 1), self.ranges(high, untested - 1)
                options.append((a[0] + b[0], a[1] + b[1], 1 + max(a[2], b[2]), 1 + max(a[3], b[3])))
            fewest, most, lowest, tallest = zip(*options, strict=True)
            self._ranges[g, idle] = min(fewest), max(most), min(lowest), max(tallest)
        return self._ranges[g, idle]
