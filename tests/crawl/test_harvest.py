"""The quick way to a page's links gives what the whole tree gives."""

from hypothesis import given, settings
from hypothesis import strategies as st

import emubrowser
from emubrowser.crawl.harvest import Harvest, Reach

REFERENCES = [
    "p",
    "p#x",
    "../p",
    "/p",
    "//other/p",
    "?q=é",
    "#/r",
    "#x",
    "",
    " p",
    "http:?q",
    "http:p",
    "/?q=é",
    "mailto:a",
]
PIECES = [
    *(f'<a href="{reference}">' for reference in REFERENCES),
    *("<a href=n rel=nofollow>", "<a>", "</a>", "</a>", "text", "<img alt=picture>", "<area href=m>", "<!-- </a> -->"),
    *("<!-- <a href=c> -->", "<table><td>", "<template>", "</template>", "<svg><a xlink:href=s>", "<base href=/b/c>"),
]
BASES = ["http://h/", "http://h/d/1", "http://h/d/2?x=/", "https://h/d/1", "http://h/e/"]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=10),
    st.sampled_from(BASES),
    st.sampled_from(["gbk", "utf-8"]),
    st.booleans(),
)
def test_links_are_the_same_whatever_pages_came_before(pieces, base, charset, keeps_repeats):
    markup = f"<meta charset={charset}>{''.join(pieces)}".encode(charset)
    harvest = Harvest(emubrowser.render_html(markup, base, cache=False), Reach(True, True), False, keeps_repeats)
    # With images among the types the tree is read, and these pages have none with a source.
    assert harvest.gather("hyperlinks", ()) == harvest.gather("images", ())
