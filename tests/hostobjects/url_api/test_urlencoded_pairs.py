from hypothesis import given
from hypothesis import strategies as st

from hostobjects.url_api.urlencoded import parse, serialize


@given(st.lists(st.tuples(st.text(), st.text())))
def test_pairs_survive_a_round_trip(pairs):
    assert parse(serialize(pairs)) == pairs


def test_a_form_is_serialized_in_its_own_encoding():
    assert serialize([("q", "基金 ☃"), ("~*", "")], "GBK") == "q=%BB%F9%BD%F0+%26%239731%3B&%7E*="


def test_broken_escapes_are_kept():
    assert parse("a=%zz%e4&&b&=%2B+") == [("a", "%zz\ufffd"), ("b", ""), ("", "+ ")]
