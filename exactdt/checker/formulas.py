"""The two rules that look at a formula rather than at scores.

DTMinTerm and DTCoeff are Figures 6 and 7 of Fiat and Pechyony, "Decision Trees: More Theoretical
Justification for Practical Algorithms". Their tied choices differ only by renaming and negating variables,
so all their tie-breaks give the same leaves and height.
"""

from fractions import Fraction

from .diagrams import ONE, ZERO, Diagram
from .reading import Rejected, array, integer, rational, rationals


def run_minterm(f: Diagram, section: dict[str, object]) -> tuple[int, int]:
    terms = []
    for k, term in enumerate(array(section["terms"], "greedy.terms")):
        place, n = f"greedy.terms[{k}]", len(f.variables)
        pairs = [array(literal, place, 2) for literal in array(term, place)]
        terms.append([(integer(i, place, "a variable", n), integer(b, place, "a bit", 2)) for i, b in pairs])
    used = [variable for term in terms for variable, _ in term]
    if len(set(used)) < len(used):
        raise Rejected("greedy.terms: a variable appears twice, so the formula is not read-once")
    # g = term ∨ rest if g is 1 once every literal holds, and is the same rest as soon as any fails.
    g, terms, last = (f.root, [], ONE) if [] in terms else (f.root, terms, ZERO)
    for term in sorted(terms, key=lambda term: min(f.rank[variable] for variable, _ in term)):
        rests = set()
        for variable, value in sorted(term, key=lambda literal: f.rank[literal[0]]):
            rests.add(f.cofactors(g, variable)[1 - value])
            g = f.cofactors(g, variable)[value]
        if g != ONE or len(rests) > 1:
            raise Rejected(f"greedy.terms: the function has no such term as {[list(x) for x in term]}")
        g = rests.pop()
    if g != last:
        raise Rejected("greedy.terms: the formula does not denote the function")
    leaves, height = 1, 0
    for length in sorted(map(len, terms), reverse=True):  # a shortest term stays shortest as it is tested
        leaves, height = length * leaves + 1, length + height
    return leaves, height


def run_coeff(f: Diagram, section: dict[str, object]) -> tuple[int, int]:
    """Walk down the tree a level at a time, merging the nodes that have the same subfunction.

    The figure's stopping test holds exactly when the subfunction is constant. Each node keeps its number
    of paths and their least and greatest sums so far, which show whether a leaf is right for every input.
    """
    a = rationals(section["weights"], "greedy.weights", len(f.variables))
    t = rational(section["threshold"], "greedy.threshold")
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
