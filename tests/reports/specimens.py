"""Trees and documents that stretch the renderers."""

import random

from exactdt.reports.document import (
    Attachment,
    Code,
    Document,
    HeatMap,
    Panel,
    Paragraph,
    Plot,
    Section,
    Series,
    Table,
    Trees,
)
from exactdt.trees.tree import unfold

NAMES = ("<b>x</b>", "a_b%", '"q"', "été", r"a\N|b", "&amp;", "*y*", "$z$", "{#^~}", "[l](u)", "`c`", "a--b")


def numbered(n):
    return [f"x{i + 1}" for i in range(n)]


def majority(n):
    def step(state):
        ones, zeros = state
        if max(state) > n // 2:
            return int(ones > zeros)
        return ones + zeros, (ones, zeros + 1), (ones + 1, zeros)

    return unfold(numbered(n), (0, 0), step)


def chain(names):
    """The tree of the conjunction of the names."""
    return unfold(names, 0, lambda i: 0 if i < 0 else 1 if i == len(names) else (i, -1, i + 1))


def random_tree(n, seed):
    """A tree for a random table, which splits on random variables."""
    rng = random.Random(seed)
    table = rng.getrandbits(1 << n)

    def step(state):
        rows, free = state
        if len({table >> row & 1 for row in rows}) == 1:
            return table >> rows[0] & 1
        i = rng.choice(free)
        rest = tuple(j for j in free if j != i)
        return i, *((tuple(row for row in rows if row >> i & 1 == value), rest) for value in (0, 1))

    return unfold(numbered(n), (tuple(range(1 << n)), tuple(range(n))), step)


def path_in(tree, values):
    """The path that takes these values for as long as it meets splits."""
    path, node = [], tree.nodes[tree.root]
    for value in values:
        if isinstance(node, int):
            break
        path.append((node.variable, value))
        node = tree.nodes[node.high if value else node.low]
    return tuple(path)


def marked(caption, tree, values):
    return Panel(caption, tree, path_in(tree, values))


def naming(name):
    """A document with the name in each kind of place that takes text."""
    return Document(
        f"headline {name}",
        (
            Paragraph(f"{name} paragraph"),
            Code(f"code {name}"),
            Table((f"header {name}",), ((f"{name} cell",),), "l", details=((Paragraph(f"detail {name}"),),)),
            Section(f"section {name}", (Trees((Panel(f"panel {name}", chain([name]), ()),)),)),
            Section(f"folded {name}", (Paragraph("inside"),), folded=True),
            Plot(f"plot {name}", f"across {name}", "up", (Series(f"series {name}", ((1, 1), (2, 3))),)),
            HeatMap(f"heat {name}", "across", f"up {name}", ((1, 1, 5),)),
        ),
    )


def everything():
    claims = tuple(
        (
            f"fp.lemma-{i}.repaired",
            "holds" if i % 5 else "refuted",
            "exhaustive",
            "all functions of ≤ 4 variables; " * (1 + i % 3),
        )
        for i in range(45)
    )
    details = (
        Paragraph("Pr[f = 1] is a multiple of 2⁻ʰ."),
        Code("x1&x2 | ~x3"),
        Table(("a", "b"), (("1", "2"),), "rr"),
    )
    safe = Series("largest safe ε", tuple((h, 2.0 ** (-4 * h)) for h in range(1, 7)))
    stated = Series("stated ε", tuple((h, 2.0 ** (-2 * h - 1)) for h in range(7)))
    errors = tuple(
        Series(rule, tuple((d, 0.5 / (1 + k * d)) for d in range(9)))
        for k, rule in enumerate(("gini", "entropy", "km"))
    )
    return Document(
        "Not optimal: under every tie-break, the Gini tree is larger and taller than it need be.",
        (
            Table(
                ("", "leaves", "nodes", "height", ""),
                (
                    ("greedy (gini)", "12", "23", "6"),
                    ("optimum", "11", "21", "5", "proved by SAT; the checker confirms both rows"),
                ),
                "lrrrl",
            ),
            Paragraph(
                "Greedy's gain is ε ≈ 0.03 ≤ φ(p₀) − 2√(p(1−p)) for été, Łódź, 变量, переменная and 🌳. " * 3
            ),
            Trees(
                (marked("Greedy", random_tree(5, 1), (1, 0)), marked("Optimum", random_tree(4, 2), (1, 0)))
            ),
            Trees(
                (marked("majority(51)", majority(51), (0, 1)), marked("majority(9)", majority(9), (1, 1, 0)))
            ),
            Trees(
                (marked("Random", random_tree(12, 1), (0, 1, 1, 0, 0)), Panel("Unmarked", random_tree(12, 2)))
            ),
            Trees(
                (
                    marked("A long path", majority(51), (0, 1) * 20),
                    marked("Names", chain([*NAMES, "变量", "worst concave points <= 0.1423"]), (1,)),
                )
            ),
            Attachment("certificate.json", "Download the certificate", '{"été": 1}'),
            Section(
                "Charts",
                (
                    Plot("Stated and largest safe accuracy.", "height h", "ε", (safe, stated), log_y=True),
                    Plot("Error by depth.", "depth", "error", errors),
                    HeatMap(
                        "Heights.",
                        "least height",
                        "greedy height",
                        tuple((x, y, 9 ** (x + 2 * (x - y) + 2)) for x in range(5) for y in (x, x + 1)),
                        diagonal=True,
                    ),
                    HeatMap(
                        "Leaves.",
                        "least leaves",
                        "greedy leaves",
                        tuple(
                            (x, y, 1 + x**4 // 9 ** (y - x))
                            for x in range(1, 36)
                            for y in range(x, x + 1 + x // 6)
                        ),
                        diagonal=True,
                    ),
                ),
            ),
            Section(
                "The function",
                (Code(" | ".join(f"x{i}&~x{i + 1}" for i in range(60))), Code(f"table(12, 0x{'9e' * 512})")),
                folded=True,
            ),
            Table(
                ("claim", "outcome", "evidence", "scope"), claims, "llll", details=(details,) * 3, marked=(5,)
            ),
            Table(tuple(f"measure_{i}" for i in range(15)), (tuple(str(7**i) for i in range(15)),), "r" * 15),
        ),
    )
