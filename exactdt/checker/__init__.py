"""The independent checker of exactdt's certificates. It shares no code with the programs that write them.

It needs only Python 3.11 or later: copy this folder anywhere and run `python path/to/checker FILE`.
"""

from dataclasses import dataclass, field

from .bounds import Bounds
from .functions import difference, read_function
from .greedy import Greedy, check_greedy
from .reading import MAX_BYTES, Malformed, PastLimit, Rejected, Tick, fields, integer, loads, tag, text
from .trees import check_tree

__all__ = [
    "MAX_BYTES",
    "Confirmed",
    "Greedy",
    "Malformed",
    "PastLimit",
    "Rejected",
    "check",
    "difference",
    "loads",
]


@dataclass(frozen=True)
class Confirmed:
    """Everything that an accepted certificate proves about its function."""

    variables: tuple[str, ...]
    leaves: int
    height: int
    greedy: Greedy | None
    given_tree: tuple[int, int] | None  # the leaves and height of a tree that is correct
    bounds: Bounds = field(repr=False, compare=False)


def check(certificate: object, tick: Tick = lambda: None) -> Confirmed:
    """Confirm every claim of a parsed certificate, or raise `Malformed` or `Rejected`."""
    tag(certificate, "certificate", "format", [1])
    tag(certificate, "certificate", "kind", ["certificate"])
    required = "format kind version function claim smallest_tree lowest_tree subfunctions"
    sections = fields(certificate, "certificate", required, "greedy given_tree source")
    for label in ("version", "source"):
        text(sections.get(label, ""), label)
    leaves, height = _measures(fields(sections["claim"], "claim", "leaves height"), "claim")
    f = read_function(sections["function"], tick)
    if (found := check_tree(f, sections["smallest_tree"], "smallest_tree")[0]) != leaves:
        raise Rejected(f"smallest_tree: it has {found} leaves, but the claim is {leaves}")
    if (found := check_tree(f, sections["lowest_tree"], "lowest_tree")[1]) != height:
        raise Rejected(f"lowest_tree: it has height {found}, but the claim is {height}")
    bounds, given = Bounds(f, sections["subfunctions"]), None
    if bounds.rows[0].leaves < leaves or bounds.rows[0].height < height:
        raise Rejected(f"subfunctions[0]: its bounds do not reach {leaves} leaves and height {height}")
    if "given_tree" in sections:
        section = fields(sections["given_tree"], "given_tree", "tree leaves height")
        if _measures(section, "given_tree") != (given := check_tree(f, section["tree"], "given_tree.tree")):
            raise Rejected(f"given_tree: it has {given[0]} leaves and height {given[1]}, not those stated")
    greedy = check_greedy(bounds, sections["greedy"]) if "greedy" in sections else None
    return Confirmed(f.variables, leaves, height, greedy, given, bounds)


def _measures(section: dict[str, object], place: str) -> tuple[int, int]:
    return integer(section["leaves"], f"{place}.leaves"), integer(section["height"], f"{place}.height")
