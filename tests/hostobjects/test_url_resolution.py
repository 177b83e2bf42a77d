import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects import urls

BASE = "http://shop.example/a/?old=%E4%B8%AD"


@pytest.mark.parametrize(
    ("url", "encoding", "resolved"),
    [
        ("/中?中#中", "GBK", "http://shop.example/%E4%B8%AD?%D6%D0#%E4%B8%AD"),
        (" ?中\n'☃ ", "GBK", "http://shop.example/a/?%D6%D0%27%26%239731%3B"),
        ("#?中", "GBK", BASE + "#?%E4%B8%AD"),
        ("?中", "UTF-16LE", "http://shop.example/a/?%E4%B8%AD"),
        ("ws://shop.example/?中", "GBK", "ws://shop.example/?%E4%B8%AD"),
        ("/\0\ud800x", "UTF-8", "http://shop.example/%00%EF%BF%BDx"),
    ],
)
def test_only_a_new_query_takes_the_page_encoding(url, encoding, resolved):
    assert urls.resolve(url, BASE, encoding) == resolved


@given(st.text(alphabet="a:/?#@%.[\\ \0\ud800中"), st.sampled_from(["UTF-8", "Shift_JIS", "ISO-2022-JP"]))
def test_any_text_is_refused_or_resolved_for_good(text, encoding):
    resolved = urls.resolve(text, BASE, encoding)
    assert resolved is None or urls.resolve(resolved) == resolved


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://user@a.example:8443/b", "https://a.example:8443"),
        ("blob:http://a.example/1", "http://a.example"),
        ("data:,a", urls.OPAQUE_ORIGIN),
        ("file:///a", urls.FILE_ORIGIN),
        ("blob:file:///1", urls.FILE_ORIGIN),
    ],
)
def test_origins(url, origin):
    assert urls.origin_of(url) == origin
