"""DTMinTerm and DTCoeff: Figures 6 and 7 of Fiat and Pechyony, "Decision Trees: More Theoretical
Justification for Practical Algorithms".

Their ties are between terms of one length, literals of one term, or weights of one magnitude. Tied choices
differ by renaming and negating variables, so every tie-break gives the same leaves and the same height.
"""

from fractions import Fraction

from .diagrams import ONE, ZERO, Diagram
from .reading import Rejected, array, integer, rational, rationals


def run_minterm(f: Diagram, value: object) -> tuple[int, int]:
    terms = []
    for k, term in enumerate(array(value, "greedy.terms")):
        place, n = f"greedy.terms[{k}]", len(f.variables)
        pairs = [array(literal, place, 2) for literal in array(term, place)]
        terms.append([(integer(i, place, "a variable", n), integer(b, place, "a bit", 2)) for i, b in pairs])
    used = [variable for term in terms for variable, _ in term]
    if len(set(used)) < len(used):
        raise Rejected("greedy.terms: a variable appears twice, so the formula is not read-once")
    if not (f.root == ONE if [] in terms else _is_disjunction(f, terms)):
        raise Rejected("greedy.terms: the formula does not denote the function")
    # A shortest term stays shortest as it is tested. Each failed literal leaves the rest of the formula.
    leaves, height = 1, 0
    for length in [] if [] in terms else sorted(map(len, terms), reverse=True):
        leaves, height = length * leaves + 1, length + height
    return leaves, height


def _is_disjunction(f: Diagram, terms: list[list[tuple[int, int]]]) -> bool:
    """g = term ∨ rest if g is 1 once every literal holds, and is `rest` as soon as one fails."""
    g = f.root
    for term in sorted(terms, key=lambda term: min(f.rank[variable] for variable, _ in term)):
        rests = set()
        for variable, value in sorted(term, key=lambda literal: f.rank[literal[0]]):
            f.tick()
            sides = f.cofactors(g, variable)
            g = sides[value]
            rests.add(sides[1 - value])
        if g != ONE or len(rests) > 1:
            return False
        g = rests.pop()
    return g == ZERO


def run_coeff(f: Diagram, weights: object, threshold: object) -> tuple[int, int]:
    """Walk down the tree a level at a time, merging the nodes that have the same subfunction.

    The figure's stopping test holds exactly when the subfunction is constant. Each node keeps its number
    of paths and their least and greatest sums so far, which show whether a leaf is right for every input.
    """
    a, t = rationals(weights, "greedy.weights", len(f.variables)), rational(threshold, "greedy.threshold")
    order = sorted(range(len(a)), key=lambda i: (-abs(a[i]), f.rank[i]))
    level = {f.root: (1, Fraction(0), Fraction(0))}
    leaves, height, remaining = 0, 0, sum(map(abs, a))
    while True:
        below: dict[int, tuple[int, Fraction, Fraction]] = {}
        for g, (paths, least, most) in level.items():
            f.tick()
            if (g == ONE and least - remaining > t) or (g == ZERO and most + remaining <= t):
                leaves += paths
            elif not f.support[g]:
                raise Rejected("greedy.weights: the weights and the threshold do not denote the function")
            else:
                i = order[height]
                for h, step in zip(f.cofactors(g, i), (-a[i], a[i]), strict=True):
                    others, low, high = below.get(h, (0, least + step, most + step))
                    below[h] = others + paths, min(low, least + step), max(high, most + step)
        if not below:
            return leaves, height
        level, height, remaining = below, height + 1, remaining - abs(a[order[height]])
