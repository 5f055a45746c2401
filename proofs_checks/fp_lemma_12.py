"""Fiat and Pechyony, Section 5: the lemma on which the accuracy bounds rest."""

from exactdt.claims import Check, claim, compare
from exactdt.functions.distribution import Bias
from exactdt.functions.function import BooleanFunction
from exactdt.measures import opt_height
from proofs_checks.fp_optimality import PAPER, up_to_symmetry


@claim("fp.lemma-12", over=up_to_symmetry("all", 4), source=f"{PAPER}, Lemma 12")
def probability_is_dyadic(f: BooleanFunction, bias: Bias = None) -> Check:
    """Pr[f = 1] is a multiple of 2^−h, where h is the least height of a tree for f."""
    scaled = f.probability(bias) * 2 ** opt_height(f)
    return compare(scaled, "==", int(scaled), names=("Pr[f = 1]·2^h", "its whole part"))
