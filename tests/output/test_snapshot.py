import json
import pickle

import pytest

import emubrowser
from emubrowser.errors import UsageError

URL = "http://site.example/shop/"


def render(markup, **options):
    return emubrowser.render_html(markup, url=URL, **options)


def test_xpath_gives_elements_strings_and_scalars():
    page = render("<title> A\n shop </title><a href=x>one</a><a href=y>two</a><svg><circle r=1></svg>")
    assert page.title == "A shop"
    assert page.xpath("//a/@href") == ["x", "y"]
    assert page.xpath("count(//a)") == 2
    assert page.xpath("body/svg/circle/@r") == page.xpath("//svg/circle/@r") == ["1"]
    assert [page.xml(each) for each in page.xpath("//a[@href=$href]", href="y")] == ['<a href="y">two</a>']
    assert page.xpath("//a[re:test(., '^t')]/text()") == ["two"]


def test_css_matches_html_names_in_any_case_and_svg_names_as_written():
    page = render("<p class='a b'>x</p><svg viewBox='0 0 1 1'><foreignObject/></svg>")
    assert [each.tag for each in page.css("P.b, [viewBox] > foreignObject")] == ["p", "foreignObject"]


@pytest.mark.parametrize(
    ("method", "query"), [("xpath", "//a["), ("xpath", "no()"), ("css", "a >"), ("css", "a::after")]
)
def test_a_bad_query_is_a_usage_error(method, query):
    with pytest.raises(UsageError):
        getattr(render("<a>"), method)(query)


def test_the_title_is_not_that_of_a_picture_or_frame():
    assert render("<svg><title>icon</title></svg><iframe srcdoc='<title>inner</title>'></iframe>").title == ""


def test_a_snapshot_pickles_after_use():
    page = render("<title>T</title><a href=a>A</a>")
    links = page.links
    copy = pickle.loads(pickle.dumps(page))
    assert (copy.xml(), copy.links, copy.title, copy.report) == (page.xml(), links, "T", page.report)


def test_links_are_absolute_and_labelled():
    page = render(
        "<base href=/b/><a href=one> first\n<b>link</b><style>x</style></a><a href=#top><img alt=Up></a>"
        "<a name=none></a><a href='javascript:go()'>js</a><a href='http://['>bad</a>"
        "<template><a href=inert></a></template>"
        "<map><area href=//other.example alt=Map></map><svg><a xlink:href=drawn><text>Drawn</text></a></svg>"
    )
    assert page.links == [
        ("first link", "a", "http://site.example/b/one"),
        ("Up", "a", "http://site.example/b/#top"),
        ("Map", "area", "http://other.example/"),
        ("Drawn", "a", "http://site.example/b/drawn"),
    ]


def test_a_frames_content_is_in_place_with_links_against_its_own_url(server):
    server.add("/inner/page", "<title>Inner</title><a href=next>inside</a>")
    markup = "<template><iframe></iframe></template><iframe src=/inner/page>fallback</iframe><a href=next>outside</a>"
    page = emubrowser.render(server.add("/outer/page", markup))
    assert page.xpath("//iframe/html/body/a/text()") == ["inside"]
    assert [link.url for link in page.links] == [
        server.url(path) for path in ("/inner/page", "/inner/next", "/outer/next")
    ]
    assert page.text().split() == ["inside", "outside"]
    assert f"[inside]({server.url('/inner/next')})" in page.markdown()
    assert render(page.html()).text() == page.text()


def test_text_and_markdown_show_what_a_reader_sees():
    markup = "<title>T</title><style>s</style><h1>Head</h1><p>a <b>b</b> <a href=c>c</a></p><noscript>off</noscript>"
    assert render(markup).text() == "Head\n\na b c"
    assert render(markup).markdown() == f"# Head\n\na **b** [c]({URL}c)"
    assert render(markup, js=False).text() == "Head\n\na b c\n\noff"


def test_text_of_one_element():
    page = render("<title>T</title><table><tr><td>a<td>b<script type=a>x</script></table>tail")
    assert [page.text(each) for each in page.css("title, tr")] == ["T", "a  b"]


def test_text_follows_the_composed_tree():
    page = render(
        "<div><template shadowrootmode=open>1 <slot name=x>unused</slot> <span><template shadowrootmode=open>"
        "3 <slot></slot> 6</template><slot></slot></span> <slot name=empty>7</slot></template>"
        "4 <i slot=x>2</i><b>5</b><u slot=nowhere>hidden</u></div>"
    )
    assert page.text() == "1 2 3 4 5 6 7"


@pytest.mark.parametrize("js", [True, False])
@pytest.mark.parametrize(
    "markup",
    [
        "<!doctype html><!--a--><p @click=a title='\"&amp;&#13;'>&lt;b&gt;&#13;<br><o:p>x</o:p><img src=a>",
        '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"><p><table></table>',
        "<pre>\n\na</pre><textarea>\n\n&lt;/textarea></textarea><xmp><b>&amp;</xmp>",
        "<style>a>b{}</style><script type=a><!-- <script></script> --> a<b</script>",
        "<body><noscript><b>a &lt;i></b></noscript><template><tr><td>a</template>",
        "<svg xmlns=a><style>a&lt;b</style><link/><foreignObject><style>a<b</style><br></foreignObject></svg>",
        "<div><template shadowrootmode=open><slot></slot></template>a</div>",
    ],
)
def test_html_parses_to_the_same_tree(markup, js):
    page = render(markup, js=js)
    assert render(page.html(), js=js).capture == page.capture


@pytest.mark.parametrize("text", ["</script><p>out", "<!--<script>"])
def test_text_that_a_script_put_in_raw_text_stays_there(text):
    literal = json.dumps(text).replace("<", "\\x3c")
    page = render(f"<script type=a></script><p>in</p><script>document.scripts[0].text = {literal}</script>")
    assert render(page.html(), js=False).text() == "in"


def test_html_no_longer_declares_the_old_encoding():
    page = render("<meta charset=gbk><p>基金".encode("gbk"))
    assert render(page.html().encode()).text() == "基金"


def test_a_json_response_comes_back_exactly(server):
    body = '\n{"a":  "<b>é\f"}\r\n'
    page = emubrowser.render(server.add("/data", body, "application/json"))
    assert page.text() == body
    assert page.xpath("count(//pre)") == 1


def test_json_has_the_page_and_its_report():
    page = render("<title>T</title><a href=a>A</a><script>console.log('\\ud800')</script>")
    record = json.loads(page.json().encode())
    assert (record["url"], record["title"], record["text"], record["content"]) == (URL, "T", "A", page.xml())
    assert record["links"] == [{"text": "A", "kind": "a", "url": URL + "a"}]
    assert record["report"]["console"] == [{"level": "log", "text": "\ufffd"}]


@pytest.mark.parametrize("script", ["", "<script>0</script>"])
@pytest.mark.parametrize(
    ("markup", "title"),
    [
        ("<title lang='a>/'>A &amp;lt; <b>&#13;\x85</title>", "A &lt; <b> \x85"),
        ("<!--<title>no</title>--><title>yes</title>", "yes"),
        ("<title lang=en></title><title>second</title>", ""),
        ("<template><title>no</title></template><title-bar>no</title-bar><title>yes</title>", "yes"),
        ("<title-bar>no</title-bar>", ""),
    ],
)
def test_the_title_is_the_same_with_and_without_the_tree(markup, title, script):
    page = render(markup + script)
    assert page.title == page.result_tree.title() == title
