"""robots.txt, nofollow, sitemaps and pacing."""

import gzip
import socket
import time
from contextlib import closing
from itertools import count, pairwise

import pytest

from emubrowser import Crawler, Settings
from emubrowser.crawl.links import CrawlLink
from emubrowser.crawl.pacing import Pacing
from emubrowser.crawl.robots import fetch_robots
from emubrowser.crawl.sitemaps import read_sitemap
from emubrowser.net.client import Client
from tests.net.loopback import PretendInternet

SCRIPT = 200, {"Content-Type": "text/javascript"}, "document.title += ' ran'"


def fetched_rules(url):
    with closing(Client(Settings(retries=0), dialer=PretendInternet())) as client:
        return fetch_robots(client.session(lambda _: None, time.monotonic() + 60), CrawlLink(url), "FundBot/2.0")


def test_the_name_is_sent_and_picks_its_rules(site, crawler):
    site.link({"/": "a b b/open"})
    site.pages["/robots.txt"] = "\ufeffUser-agent: fundbot\nDisallow: /b\nAllow: /b/o*n$\n\nUser-agent: *\nDisallow: /a"
    assert sorted(site.paths(crawler(name="FundBot/2.0"))) == ["/", "/a", "/b/open"]
    assert all(each.headers["User-Agent"].endswith(" FundBot/2.0") for each in site.seen)
    assert sorted(site.paths(crawler())) == ["/", "/b", "/b/open"]


@pytest.mark.parametrize(
    ("robots", "title", "asked"),
    [
        ("all", "Home", set()),
        ("pages", "Home ran ran", {"/no/s.js"}),
        ("ignore", "Home ran ran", {"/no/s.js", "/no/a", "/no/f"}),
    ],
)
def test_what_robots_txt_covers(site, other_site, crawler, robots, title, asked):
    scripts = f"<script src=/no/s.js></script><script src={other_site.origin}/no/s.js></script>"
    for each in site, other_site:
        each.pages = {"/robots.txt": "User-agent: *\nDisallow: /no/", "/no/s.js": SCRIPT}
    site.pages["/"] = f"<title>Home</title>{scripts}<a href=/moved>x</a><iframe src=/no/f></iframe>"
    site.pages["/moved"] = 302, {"Location": "/no/a"}, ""
    assert [page.title for page in crawler(robots=robots)] == [title]
    assert {target for target in site.asked if target.startswith("/no/")} == asked
    assert other_site.asked == ["/no/s.js"] * (robots != "all")


@pytest.mark.parametrize(
    ("rules", "path", "is_allowed"),
    [
        (b"User-agent: fund\nAllow: /\nUser-agent: *\nDisallow: /", "/a", False),
        (b"User-agent: fund\nDisallow: /", "/a", True),
        (b"User-agent: x\rUser-agent: FundBot/1.0\rDisallow: /", "/a", False),
        (b"User-agent: *\nDisallow: /%bb%f9", "/%BB%F9", False),
        (b"User-agent: *\nDisallow: /\xbb\xf9", "/%bb%f9", False),
        (b"User-agent: *\nDisallow: /%BB%F9", "/%BD%F0", True),
        ("User-agent: *\nDisallow: /基".encode(), "/%E5%9F%BA", False),
        (b"User-agent: *\nDisallow: /\n#".ljust((500 << 10) - 9) + b"\nAllow: /open", "/a", False),
    ],
    ids=count(),
)
def test_rules_are_read_by_the_standard(site, rules, path, is_allowed):
    site.pages["/robots.txt"] = rules
    assert fetched_rules(site.root).allows(site.origin + path) == is_allowed


def test_robots_txt_is_asked_for_however_long_the_server_lets_it_be_cached(site):
    for rules, is_allowed in [("", True), ("User-agent: *\nDisallow: /", False)]:
        site.pages["/robots.txt"] = 200, {"Cache-Control": "max-age=31536000"}, rules
        assert fetched_rules(site.root).allows(site.root) == is_allowed


def test_only_a_redirect_loop_means_that_there_are_no_rules(site):
    site.pages["/robots.txt"] = 302, {"Location": "/robots.txt"}, ""
    assert fetched_rules(site.root).allows(site.root)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://redirects.example:{deaf.getsockname()[1]}/"
        assert not fetched_rules(url).allows(url)


def test_a_search_that_robots_txt_forbids_is_left_out(site, crawler):
    site.pages = {"/": "<form action=/search><input name=q></form>", "/robots.txt": "User-agent: *\nDisallow: /search"}
    own = crawler(terms=["a"])
    assert [page.term for page in own] == [None]
    assert own.skipped == {"forbidden by robots.txt": 1} and set(site.asked) == {"/"}


@pytest.mark.parametrize(("status", "is_allowed"), [(404, True), (403, True), (500, False), (429, False)])
def test_a_robots_txt_that_cannot_be_read(site, crawler, status, is_allowed):
    site.pages = {"/": "", "/robots.txt": (status, {}, "User-agent: *\nDisallow: /")}
    errors = []
    crawler(after_page=lambda page: errors.append(page.error)).run()
    assert site.asked == ["/"] * is_allowed
    assert errors == [None] if is_allowed else "robots.txt could not be read" in errors[0]


def test_crawl_delay_is_kept(site, crawler):
    site.link({"/": "a b c"})
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.1"
    crawler().run()
    assert len(site.seen) == 6 and all(later.time - earlier.time >= 0.1 for earlier, later in pairwise(site.seen))


@pytest.mark.parametrize("obeys", [True, False])
def test_nofollow_in_links_metas_and_headers(site, crawler, obeys):
    site.link({"/": "meta header mine", "/meta": "x1", "/header": "x2", "/mine": "y"})
    site.pages["/"] += "<a rel='ugc NoFollow' href=x3>x</a> <a rel=nofollow href=z>z</a> <a href=z>z</a>"
    site.pages["/meta"] += "<meta name=ROBOTS content=none>"
    site.pages["/mine"] += "<meta name=otherbot content=nofollow>"
    site.pages["/header"] = 200, {"X-Robots-Tag": "nofollow"}, site.pages["/header"]
    labels = {page.title: page.labels for page in crawler(nofollow=obeys)}
    assert set(site.asked) - {"/", "/meta", "/header", "/mine", "/y", "/z"} == (
        set() if obeys else {"/x1", "/x2", "/x3"}
    )
    assert {"/y", "/z"} < set(site.asked) and labels["/meta"] == {"noindex", "nofollow"}


def test_sitemaps_lead_to_pages_that_nothing_links_to(site, other_site, crawler):
    site.link({"/": "", "/unused": "lonely"})
    urls = "".join(f"<url><loc> {url} </loc></url>" for url in (site.origin + "/lonely", other_site.root))
    site.pages["/sitemap.xml"] = (
        "<sitemapindex><sitemap><loc>/m.gz</loc></sitemap><sitemap><loc>/sitemap.xml</loc></sitemap></sitemapindex>"
    )
    site.pages["/m.gz"] = 200, {"Content-Type": "application/gzip"}, gzip.compress(f"<urlset>{urls}</urlset>".encode())
    assert site.paths(crawler()) == ["/", "/lonely"] and other_site.seen == []
    assert site.paths(crawler(sitemaps=False)) == ["/"]


@pytest.mark.parametrize(
    ("data", "pages"),
    [
        (b"<urlset><url><loc>a&amp;b</loc></url><url><loc>torn", ["a&b"]),
        (b'<!DOCTYPE u [<!ENTITY e "x">]><urlset><url><loc>&e;</loc></url></urlset>', []),
        (b"\x1f\x8bnot gzip", []),
        (b'<feed><link href="f"/><entry><link rel="edit" href="e"/><link href="a"/></entry></feed>', ["a"]),
        (b"\xef\xbb\xbfhttp://h/a\r\nhttp://h/b\r\n", ["http://h/a", "http://h/b"]),
    ],
)
def test_odd_sitemaps(data, pages):
    assert read_sitemap(data).pages == pages


def test_a_strained_server_gets_its_rest_and_the_page_another_try(site, coordinator):
    site.link({"/": "a b"})
    refusals = [(429, {"Retry-After": "1"}, "")] * 2
    site.pages["/a"] = lambda _: refusals.pop() if refusals else "<title>/a</title>"
    pages = Crawler(site.root, coordinator=coordinator, retries=1, synchronous=True, sitemaps=False)
    assert site.paths(pages) == ["/", "/b", "/a"]
    assert site.asked == ["/", "/a", "/a", "/b", "/a"] and site.seen[4].time - site.seen[3].time >= 1


def test_back_off_doubles_under_strain_and_halves_after():
    now = 0.0
    pacing, rests = Pacing(6, lambda: now), []
    for is_strained in [True] * 3 + [False] * 3:
        assert pacing.is_ready("a")
        pacing.begin("a")
        rests.append(pacing.end("a", 0, is_strained))
        assert pacing.is_ready("a") == (not rests[-1]) and pacing.is_ready("b")
        now += rests[-1]
        assert pacing.seconds_until_next() == (0 if rests[-1] else None)
    assert rests == [0.5, 1, 2, 1, 0.5, 0]


def test_a_frames_meta_robots_covers_its_own_links_only(site, crawler):
    site.pages["/"] = "<iframe src=/frame></iframe><a href=/beside>Beside</a>"
    site.pages["/frame"] = "<meta name=robots content=nofollow><a href=/inside>Inside</a>"
    crawler().run()
    assert set(site.asked) == {"/", "/frame", "/beside"}
