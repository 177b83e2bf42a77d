"""Seastar's clients work unchanged."""

from urllib.parse import quote

import pytest

NEWS = "<title>新闻中心</title><p>今天的天气很好，我们一起去公园散步，看到了很多美丽的花朵和高大的树木。" * 3


def test_fragment_is_repaired(running):
    reply = running.parse("好<span>新闻<div>text")
    assert reply.first_line == "SEASTAR/1.0 200 OK"
    assert reply.text.endswith("<html><head/><body>好<span>新闻<div>text</div></span></body></html>")


def test_parse_is_utf8_whatever_the_meta_says(running):
    markup = "<meta charset=gb2312><p>新闻".encode()
    reply = running.exchange("seastar", b"parse %d\r\n\r\n%s and more" % (len(markup), markup))
    assert reply.xpath("string(//p)") == "新闻"


def test_nothing_runs_and_nothing_more_is_loaded(running, server, funds):
    markup = (
        f"<meta http-equiv=refresh content='0;url={funds}'><link rel=stylesheet href={funds}><iframe src={funds}>"
        f"</iframe><script src={funds}></script><script>document.write('<b>')</script><noscript><i>no</i></noscript>"
    )
    for reply in running.parse(markup), running.exchange("seastar", f"FETCH {server.add('/p', markup)}\n\n"):
        assert reply.xpath("count(//b|//td)") == 0 and reply.xpath("string(//noscript/i)") == "no"
    assert server.requests == ["GET /p"]


@pytest.mark.parametrize(
    ("meta", "content_type"),
    [("", "text/html"), ("<meta charset=gb2312>", "text/html"), ("<meta charset=big5>", "text/html; charset=GBK")],
)
def test_fetch_finds_the_encoding(running, server, meta, content_type):
    url = server.add("/新闻", (meta + NEWS).encode("gbk"), content_type)
    assert running.exchange("seastar", f"FETCH {url}\r\n\r\n").xpath("string(/html/head/title)") == "新闻中心"


def test_fetched_xml_stays_xml(running, server):
    url = server.add("/feed", "<rss><Item>新</Item></rss>", "application/rss+xml")
    assert running.exchange("seastar", f"FETCH {url}\n\n").xpath("string(/rss/Item)") == "新"


@pytest.mark.parametrize("escape", [str, lambda url: quote(url, safe="")])
def test_browser_gets_the_url_as_it_was_typed(running, server, escape):
    url = server.add("/p", "<p>好<br>") + "?type=html&url=a%20b"
    reply = running.http(f"/fetch?type=xml&url={escape(url)}", protocol="seastar")
    assert (reply.headers["content-type"], reply.xpath("string(//p)")) == ("text/xml; charset=utf-8", "好")
    assert server.requests == ["GET /p?type=html&url=a%20b"]


def test_browser_gets_repaired_html(running, server):
    reply = running.http(f"/fetch?type=html&url={server.add('/p', '<p>好<br>')}", protocol="seastar")
    assert reply.text == "<html><head></head><body><p>好<br></p></body></html>"


@pytest.mark.parametrize(
    ("data", "start"),
    [
        ("PARSE 0\n\n", "SEASTAR/1.0 200"),
        ("PARSE 9\n\n<p>", "SEASTAR/1.0 400 only 3 of the 9"),
        ("PARSE -1\n\n", "SEASTAR/1.0 400"),
        ("PARSE 99999999999\n\n", "SEASTAR/1.0 413 the request is larger than 1 MB"),
        ("FETCH\n\n", "SEASTAR/1.0 400"),
        ("FETCH {origin}/missing\n\n", "SEASTAR/1.0 404"),
        ("FETCH {origin}/api/drop\n\n", "SEASTAR/1.0 502"),
        ("GET /favicon.ico HTTP/1.1\r\n\r\n", "HTTP/1.1 404"),
        ("GET /fetch HTTP/1.1\r\n\r\n", "HTTP/1.1 400"),
        ("GET /fetch?type=pdf&url={origin} HTTP/1.1\r\n\r\n", "HTTP/1.1 400"),
        ("POST /fetch?url={origin} HTTP/1.1\r\n\r\nFETCH {origin}\n\n", "HTTP/1.1 405"),
    ],
)
def test_status_tells_what_went_wrong(running, server, data, start):
    assert running.exchange("seastar", data.format(origin=server.origin)).first_line.startswith(start)


def test_refusal_reaches_a_client_that_is_still_sending(running):
    assert running.parse(b"x" * (8 << 20)).status == 413
