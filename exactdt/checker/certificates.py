"""A whole certificate: trees bound the optima from above, and the table bounds them from below."""

from dataclasses import dataclass
from fractions import Fraction

from .bounds import Bounds
from .datasets import DataSet
from .diagrams import DiagramWeights
from .functions import Function, read_function
from .greedy import Greedy, check_greedy
from .reading import Rejected, Tick, fields, integer, tag, text
from .trees import check_tree

_REQUIRED = "format kind version function claim smallest_tree lowest_tree subfunctions"


@dataclass(frozen=True)
class Confirmed:
    """Everything that an accepted certificate proves."""

    variables: tuple[str, ...]
    on_rows: int
    off_rows: int
    table: tuple[int, int] | None  # the on-set and the off-set, for up to 8 variables
    leaves: int
    height: int
    greedy: Greedy | None
    given_tree: tuple[int, int] | None  # the leaves and height of a tree that is correct


def check(certificate: object, tick: Tick = lambda: None) -> Confirmed:
    """Confirm every claim of a parsed certificate, or raise `Malformed` or `Rejected`."""
    sections = _read_sections(certificate)
    claim = fields(sections["claim"], "claim", "leaves height")
    leaves, height = integer(claim["leaves"], "claim.leaves"), integer(claim["height"], "claim.height")
    f = read_function(sections["function"], tick)
    if (found := check_tree(f, sections["smallest_tree"], "smallest_tree")[0]) != leaves:
        raise Rejected(f"smallest_tree: it has {found} leaves, but the claim is {leaves}")
    if (found := check_tree(f, sections["lowest_tree"], "lowest_tree")[1]) != height:
        raise Rejected(f"lowest_tree: it has height {found}, but the claim is {height}")
    bounds = Bounds(f, sections["subfunctions"])
    if bounds.listed[0][0] < leaves or bounds.listed[0][1] < height:
        raise Rejected(f"subfunctions[0]: its bounds do not reach {leaves} leaves and height {height}")
    greedy = check_greedy(bounds, sections["greedy"]) if "greedy" in sections else None
    given = _check_given_tree(f, sections["given_tree"]) if "given_tree" in sections else None
    table = _table(f, f.root, len(f.variables)) if len(f.variables) <= 8 else None
    return Confirmed(f.variables, *_count_rows(f), table, leaves, height, greedy, given)


def check_bounds(certificate: object, tick: Tick = lambda: None) -> Bounds:
    """Confirm just the table of lower bounds, and return it for export."""
    sections = _read_sections(certificate)
    return Bounds(read_function(sections["function"], tick), sections["subfunctions"])


def _read_sections(certificate: object) -> dict[str, object]:
    tag(certificate, "certificate", "format", [1])
    tag(certificate, "certificate", "kind", ["certificate"])
    sections = fields(certificate, "certificate", _REQUIRED, "greedy given_tree source")
    for label in ("version", "source"):
        text(sections.get(label, ""), label)
    return sections


def _check_given_tree(f: Function, value: object) -> tuple[int, int]:
    section = fields(value, "given_tree", "tree leaves height")
    stated = tuple(integer(section[key], f"given_tree.{key}") for key in ("leaves", "height"))
    found = check_tree(f, section["tree"], "given_tree.tree")
    if found != stated:
        raise Rejected(f"given_tree: it has {found[0]} leaves and height {found[1]}, not those stated")
    return found


def _count_rows(f: Function) -> tuple[int, int]:
    if isinstance(f, DataSet):
        return f.on.bit_count(), (f.root ^ f.on).bit_count()
    n = len(f.variables)
    off, on = DiagramWeights(f, [Fraction(1, 2)] * n).mass(f.root)
    return int(on * 2**n), int(off * 2**n)


def _table(f: Function, g: int, n: int) -> tuple[int, int]:
    if n == 0:
        return f.labels(g) >> 1, f.labels(g) & 1
    (on0, off0), (on1, off1) = (_table(f, h, n - 1) for h in f.cofactors(g, n - 1))
    return on0 | on1 << (1 << n - 1), off0 | off1 << (1 << n - 1)
