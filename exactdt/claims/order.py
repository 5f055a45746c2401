"""What "smallest" means: fewest variables, then fewest optimal leaves, then the shortest formula."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations

from exactdt.claims.scopes import Case
from exactdt.functions.classes.symmetry import Symmetry, flip, relevant, swap
from exactdt.functions.cubes import every_row
from exactdt.functions.distribution import HALF, Product
from exactdt.functions.function import BooleanFunction
from exactdt.functions.printing import formula_of
from exactdt.measures.trees import SMALL, opt_leaves


@lru_cache(maxsize=256)
def size_of(f: BooleanFunction) -> tuple[float, ...]:
    """The sort key of a total function. Ties go to fewer negations, fewer brackets and earlier variables."""
    formula = formula_of(f)
    length = (math.inf,) if formula is None else (formula.literals, *map(formula.text.count, "~("))
    return f.n, opt_leaves(f), *length, relevant(f.table()[0], f.n), f.table()[0]


def is_smaller(later: Case, earlier: Case) -> bool:
    """Whether a case that its scope gave later is the smaller of the two."""
    return not is_past(later, earlier) and size_of(later.args[0]) < size_of(earlier.args[0])


def is_past(later: Case, earlier: Case) -> bool:
    """Whether neither this case nor any after it can be smaller than the earlier one."""
    if not earlier.sized:
        return True
    *level, leaves = earlier.rank
    return later.rank > (*level, leaves or math.inf)


def simpler_images(case: Case) -> list[Case]:
    """The cases that this one stands for and that read more simply, one swap or negation away.

    The representative of an orbit is whichever the enumeration met, such as ~x2&~x3 for x1&x2.
    """
    if not case.symmetry or case.args[0].n > SMALL or case.args[0].form is not None:  # weights would be lost
        return []
    f, *rest = case.args
    images = [
        replace(case, args=(BooleanFunction.from_table(f.n, table), *(Product(tuple(biases)) for _ in rest)))
        for table, biases in _images(f, list(rest[0].biases) if rest else [HALF] * f.n, case.symmetry)
    ]
    simpler = [image for image in images if size_of(image.args[0]) < size_of(f)]
    return sorted(simpler, key=lambda image: size_of(image.args[0]))


def _images(
    f: BooleanFunction, biases: list[Fraction], symmetry: Symmetry
) -> Iterator[tuple[int, list[Fraction]]]:
    table, n = f.table()[0], f.n
    for i, j in combinations(range(n), 2):
        swapped = biases.copy()
        swapped[i], swapped[j] = biases[j], biases[i]
        yield swap(table, i, j, n), swapped
    if symmetry >= Symmetry.NEGATION:
        for i in range(n):
            yield flip(table, i, n), [*biases[:i], 1 - biases[i], *biases[i + 1 :]]
    if symmetry is Symmetry.OUTPUT:
        dual = reduce(lambda table, i: flip(table, i, n), range(n), table) ^ every_row(n)
        yield from ((table ^ every_row(n), biases), (dual, [1 - bias for bias in biases]))
