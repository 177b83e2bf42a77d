import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.mime import extract_mime, parse_mime, split_header


@pytest.mark.parametrize(
    ("text", "serialized"),
    [
        (" TEXT/HTML ; Charset=GBK ", "text/html;charset=GBK"),
        ("text/html;charset=gbk;charset=big5", "text/html;charset=gbk"),
        ('text/html;a="b;\\"c" junk;d=e', 'text/html;a="b;\\"c";d=e'),
        ('text/html;a=;b;c="";d =1;e=€', 'text/html;c=""'),
        ('text/html;a="unclosed\\', 'text/html;a="unclosed\\\\"'),
    ],
)
def test_parameters_are_normalized(text, serialized):
    assert str(parse_mime(text)) == serialized


@pytest.mark.parametrize("text", ["", "text", "text/", "/html", "text /html", "text/html/x", "text/html\f", "é/a"])
def test_a_malformed_type_is_refused(text):
    assert parse_mime(text) is None


@pytest.mark.parametrize(
    ("header", "serialized"),
    [
        ("text/plain;charset=gbk, text/html", "text/html"),
        ("text/html;charset=gbk;a=b, text/html;x=y", "text/html;x=y;charset=gbk"),
        ("text/html;charset=gbk, x/x, text/html;x=y", "text/html;x=y"),
        ("text/html, cannot-parse, */*,", "text/html"),
    ],
)
def test_the_last_usable_content_type_wins(header, serialized):
    assert str(extract_mime(header)) == serialized


def test_a_quoted_comma_does_not_split_a_header():
    assert split_header(', a ,"b,\\"c", "d,') == ["", "a", '"b,\\"c"', '"d,']


@given(st.text(alphabet='aB;="\\ \té', max_size=20))
def test_serializing_loses_nothing(parameters):
    mime = parse_mime("a/b;" + parameters)
    assert parse_mime(str(mime)) == mime
