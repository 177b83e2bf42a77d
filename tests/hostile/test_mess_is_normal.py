import json

import pytest

import emubrowser
from tests.hostile import mess

PAGE = "<html><head></head><body>{}</body></html>"
CHROMIUM = json.loads(mess.RECORDED.read_text("utf-8"))

# We are readier than Chromium to see markup and UTF-8 and to show what came, but zlib checks what it ignores.
DEPARTURES = {
    "no-type-unknown-tag": ["windows-1252", "text/html", "/no-type-unknown-tag", PAGE.format("<x-y>a</x-y>")],
    "type-with-space": ["UTF-8", "text/html", "/type-with-space", PAGE.format("<p>é</p>")],
    "cut-chunks": ["windows-1252", "text/html", "/cut-chunks", PAGE.format("<p>abc</p>")],
    "gzip-bad-checksum": None,
}


@pytest.fixture(scope="module")
def browser():
    with emubrowser.Browser(retries=0) as browser:
        yield browser


@pytest.mark.parametrize("name", mess.CASES)
def test_a_messy_response_gives_what_chromium_gives(browser, site, name):
    url, expected = mess.serve(site)[name], DEPARTURES.get(name, CHROMIUM[name])
    if expected is None:
        with pytest.raises(emubrowser.LoadError):
            browser.render(url)
        return
    with browser.open(url) as page:
        assert page.evaluate(mess.LOOK) == expected
        assert browser.render(url).xml() == page.snapshot().xml()


def test_an_international_name_is_looked_up_and_sent_in_punycode(site, internet):
    internet.addresses["xn--bcher-kva.example"] = ["93.184.216.7"]
    site.add("/a%20b/c", "<title>found</title>")
    assert emubrowser.render(site.named("Bücher.example") + "\\a b\\c").title == "found"
    assert (internet.dialed, site.seen[0].headers["host"][:13]) == (["93.184.216.7"], "xn--bcher-kva")


def test_a_tag_may_be_written_in_many_pieces_and_ended_by_the_page():
    pieces = "for (let i = 0; i < 500; i++) document.write(i % 10)"
    script = f"document.write('<p title='); {pieces}; document.write('><b title='); {pieces}"
    snapshot = emubrowser.render_html(f"<body><script>{script}</script>x>")
    assert snapshot.xpath("//p/@title | //p/b/@title") == ["0123456789" * 50, "0123456789" * 50 + "x"]


@pytest.mark.parametrize("codec", ["utf-8", "gbk"])
@pytest.mark.parametrize("padding", [0, 400_000])
def test_a_long_unlabelled_page_is_judged_by_its_text_wherever_that_starts(codec, padding):
    text = mess.CHINESE * 6000
    assert emubrowser.render_html(f"<!--{'a' * padding}--><title>{text}</title>".encode(codec)).title == text
