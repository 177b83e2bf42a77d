import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emubrowser.output.static import StaticPage
from emubrowser.output.xml_writer import capture_document
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.world import World
from hostobjects.parsing.html_parser import HTMLParser

URL = "http://site.example/a/b"
TAGS = 'p b a div table td svg math foreignObject template noscript pre textarea style iframe o:p a"b x_x0041_ É aÉ br'
ATTRIBUTES = [
    "",
    " id=a",
    ' class=" a  b "',
    " @click=x :href",
    " xmlns=x xmlns:xlink=y xlink:href=z xml:lang=en",
    ' viewbox="0 0 1 1" é=1 É=2 aÉ 😀',
    " title='a\"<>&amp;\t\n&#13;\x01'",
    ' title=" xmlns=" lang=""',
]
OTHER = [
    "text ",
    "&amp;&lt;>\"'",
    "\r\n",
    "\0",
    "\x01\x0b\f\ufffe\ud800",
    "&#1;",
    "&#xC;",
    "&#xffff;",
    "&#13;",
    "&nbsp;😀",
    'a xmlns="a"',
    "<!--a--b---->",
    '<!-- <svg xmlns="a"> \x02-->',
    "<?xml version='1.0'?>",
    "<![CDATA[a<b]]>",
    "<!doctype html>",
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    "<base href=../c/>",
    "<base href=http://other.example>",
]
tags = st.sampled_from(TAGS.split())
pieces = (
    st.builds("<{}{}>".format, tags, st.sampled_from(ATTRIBUTES)) | tags.map("</{}>".format) | st.sampled_from(OTHER)
)


@settings(max_examples=400)
@given(st.lists(pieces, max_size=12).map("".join), st.booleans())
def test_the_fast_path_gives_what_the_dom_gives(markup, scripting):
    document = HTMLDocument(World(), URL)
    HTMLParser(document, scripting).run_to_end(markup)
    assert StaticPage(markup, scripting).capture(URL) == capture_document(document, scripting)


@pytest.mark.parametrize(
    "markup",
    [
        "<script>1</script>",
        "<SCRIPT\nsrc=a.js></SCRIPT>",
        "<script type=module></script>",
        "<script type=' '></script>",
        "<script type=text/ecmascript></script>",
        "<script data-type=a></script>",
        "<script title='>' type=text/jscript></script>",
        "<svg><script/></svg>",
        "<body onLoad=go()>",
        "<img src=x onerror=go()>",
        "<details open ontoggle=go()>",
        "<input autofocus onfocus=go()>",
    ],
)
def test_scripts_need_the_browser_unless_they_are_off(markup):
    assert StaticPage(markup, scripting=True).needs_browser(frames=True)
    assert not StaticPage(markup, scripting=False).needs_browser(frames=True)


@pytest.mark.parametrize("markup", ["<iframe></iframe>", "<frameset><frame src=a.html></frameset>"])
def test_frames_need_the_browser_unless_they_are_off(markup):
    assert StaticPage(markup, scripting=True).needs_browser(frames=True)
    assert not StaticPage(markup, scripting=True).needs_browser(frames=False)


@pytest.mark.parametrize(
    "markup",
    [
        "<meta http-equiv=Refresh content='0;url=a'>",
        "<div><template shadowrootmode=open></template></div>",
        "<?php a ?>",
    ],
)
def test_refreshes_shadow_roots_and_instructions_always_need_the_browser(markup):
    assert StaticPage(markup, scripting=False).needs_browser(frames=False)


@pytest.mark.parametrize(
    "markup",
    [
        '<script type="application/ld+json">{}</script>',
        "<script type=text/template><p></script>",
        "<a onclick=go() onmouseover=go()>",
        "<input onfocus=go()>",
        "<meta http-equiv=content-type content=text/html>",
        "<noscript><meta http-equiv=refresh content=0></noscript>",
    ],
)
def test_what_cannot_run_by_itself_needs_no_browser(markup):
    assert not StaticPage(markup, scripting=True).needs_browser(frames=True)
