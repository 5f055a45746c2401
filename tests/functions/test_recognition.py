import pytest

from exactdt import BooleanFunction, parse
from exactdt.functions.families import ltf
from exactdt.functions.recognition import read_once_terms, threshold_form, unate_signs


def test_published_counts_and_recovered_weights():
    unate = [
        f for bits in range(1 << 16) if unate_signs(f := BooleanFunction.from_table(4, bits)) is not None
    ]
    forms = [(f, form) for f in unate if (form := threshold_form(f))]
    assert (len(unate), len(forms)) == (2170, 1882)  # OEIS A245079 and A000609
    assert all(ltf(form.weights, form.threshold) == f for f, form in forms)


def test_weights_of_a_larger_function_given_as_a_table():
    f = parse("ltf([13, -8, 7, 5, 5, -3, 2, 1, 1, 0], 4)")
    form = threshold_form(BooleanFunction.from_table(f.n, f.table()[0]))
    assert ltf(form.weights, form.threshold) == f


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("(a | c) & (~b | c)", (((0, 1), (1, 0)), ((2, 1),))),
        ("a | ~a", ((),)),
        ("a & ~a", ()),
        ("a&b | b&c", None),
        ("a ^ b", None),
    ],
)
def test_read_once_terms(text, terms):
    assert read_once_terms(parse(text)) == terms
