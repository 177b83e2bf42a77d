import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.html.numbers import format_number, parse_float, parse_integer


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1.0, "1"),
        (-0.0, "0"),
        (1e20, "100000000000000000000"),
        (1e21, "1e+21"),
        (-1.5e-6, "-0.0000015"),
        (1e-7, "1e-7"),
    ],
)
def test_numbers_print_as_in_javascript(number, text):
    assert format_number(number) == text


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_printed_number_parses_back(number):
    assert parse_float(format_number(number), strict=True) == number


def test_attribute_numbers_ignore_what_follows():
    assert (parse_integer(" +12px"), parse_float("1.5em"), parse_float("1.5em", strict=True)) == (12, 1.5, None)


def test_an_endless_integer_is_merely_out_of_range():
    assert parse_integer("9" * 10_000) > 2**63
    assert parse_integer("0" * 10_000 + "7") == 7
