import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from emubrowser.net.cookies import CookieJar
from emubrowser.net.disk import cache_folder, cache_info, clear_cache
from emubrowser.settings import Settings

LONG_AGO = "Sun, 06 Nov 1994 08:49:37 GMT"
FRESH = {"cache_control": "max-age=60"}


def tagged(content, **headers):
    """A route whose entity tag is its content."""

    def route(request):
        body = content(request)
        unchanged = request.sent.get("if-none-match") == f'"{body}"'
        request.reply("" if unchanged else body * 500, 304 if unchanged else 200, etag=f'"{body}"', **headers)

    return route


def test_a_script_is_downloaded_once_for_all_pages_and_runs(site, new_tab):
    tab, url = new_tab(), site.add("/a.js", "code", **FRESH)
    assert tab.session.fetch_if_ready(tab.request(url)) is None
    body, second = tab.load(url).body, tab.another()
    assert second.session.fetch_if_ready(tab.request(url)).body is body
    assert [(r.outcome, r.wire_bytes, r.saved_bytes) for r in second.records] == [
        ("cached", 0, tab.records[0].wire_bytes)
    ]
    assert new_tab().load(url).body == b"code"
    assert len(site.seen) == 1


@pytest.mark.parametrize(
    ("destination", "headers", "requests"),
    [
        ("script", {"last_modified": LONG_AGO}, 1),
        ("script", {"expires": "Fri, 01 Jan 2100 00:00:00 GMT"}, 1),
        ("script", {"expires": "0", "last_modified": LONG_AGO}, 2),
        ("script", {"cache_control": "no-store, max-age=60"}, 2),
        ("script", {"cache_control": "no-cache, max-age=60"}, 2),
        ("script", {"age": "60", **FRESH}, 2),
        ("script", {"vary": "*", **FRESH}, 2),
        ("script", {"status": 500, **FRESH}, 2),
        ("script", {}, 2),
        ("data", FRESH, 1),
        ("data", {"last_modified": LONG_AGO}, 2),
        ("frame", {"last_modified": LONG_AGO}, 2),
        ("document", {"etag": '"1"', **FRESH}, 2),
    ],
)
def test_freshness(site, tab, destination, headers, requests):
    url = site.add("/", "x", **headers)
    assert [tab.load(url, destination).body for _ in range(2)] == [b"x", b"x"]
    assert len(site.seen) == requests


def test_of_several_ages_the_first_counts(site, tab):
    url = site.add("/", "old", age=["100", "0"], **FRESH)
    tab.load(url), tab.load(url)
    assert len(site.seen) == 2


def test_a_page_is_revalidated(site, new_tab):
    versions = iter("aab")
    url = site.add("/", tagged(lambda request: next(versions), **FRESH))
    tabs = [new_tab() for _ in range(3)]
    assert [tab.visit(url).body[:1] for tab in tabs] == [b"a", b"a", b"b"]
    assert [tab.records[0].outcome for tab in tabs] == ["fetched", "cached", "fetched"]


def test_vary(site, new_tab):
    url = site.add("/", lambda request: request.reply(request.sent["accept-language"], vary="Accept-Language", **FRESH))
    assert [new_tab(locale=locale).load(url).body for locale in ("de", "de", "fr")] == [b"de", b"de", b"fr"]
    assert len(site.seen) == 2


def test_a_post_invalidates(site, tab):
    url = site.add("/", **FRESH)
    tab.xhr(url), tab.xhr(url), tab.xhr(url, method="POST"), tab.xhr(url)
    assert [seen.method for seen in site.seen] == ["GET", "POST", "GET"]


@pytest.mark.parametrize("destination", ["script", "data"])
def test_what_one_session_fetched_with_credentials_is_not_served_to_another(site, tab, destination):
    url = site.add(
        "/", tagged(lambda request: request.sent.get("cookie", "nobody"), cache_control="public, max-age=60")
    )
    for cookie in ("ann", "bob", ""):
        user = tab.another(cookies=CookieJar())
        user.session.write_cookie(url, cookie, None)
        assert [user.load(url, destination).body[:3] for _ in range(2)] == [(cookie or "nob").encode()] * 2
    assert len(site.seen) == 3


def test_a_library_fetched_with_cookies_costs_other_sessions_only_a_confirmation(site, new_tab):
    url = site.add("/", tagged(lambda request: "library", **FRESH))
    for name in ("ann", "bob"):
        user = new_tab()
        user.session.write_cookie(url, name, None)
        assert user.load(url).body == b"library" * 500
    assert user.records[0].outcome == "cached"
    assert site.seen[1].headers["cookie"] == "bob"


def test_a_corrupt_cache_means_a_refetch(site, new_tab, tmp_path):
    url = site.add("/", "code", **FRESH)
    for damage in (lambda data: data[:-1] + b"!", lambda data: data[:30], lambda data: b"", lambda data: data):
        assert new_tab().load(url).body == b"code"
        (file,) = (tmp_path / "cache/responses").iterdir()
        assert file.stat().st_mode & 0o077 == 0
        file.write_bytes(damage(file.read_bytes()))
    assert len(site.seen) == 4


def test_an_unusable_folder_leaves_the_memory_cache(site, new_tab, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    shared.chmod(0o777)
    assert cache_folder(Settings(cache_dir=shared)) is None
    tab, url = new_tab(cache_dir=__file__), site.add("/", **FRESH)
    tab.load(url), tab.load(url)
    assert len(site.seen) == 1


def test_the_folder_keeps_to_its_size_and_can_be_cleared(site, new_tab, tmp_path):
    tab = new_tab(cache_size="100KB")
    for number in range(40):
        tab.load(site.add(f"/{number}", bytes(8000), **FRESH))
    (tmp_path / "cache/notes.txt").write_text("not ours")
    assert 50 << 10 < clear_cache(tab.client.settings).size <= 100 << 10
    assert cache_info(tab.client.settings).files == 0
    assert (tmp_path / "cache/notes.txt").exists()


def test_clients_that_want_one_script_at_once_download_it_once(site, new_tab):
    url = site.add("/", lambda request: time.sleep(0.1) or request.reply("code", **FRESH))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda tab: tab.load(url).body, [new_tab() for _ in range(4)])) == [b"code"] * 4
    assert len(site.seen) == 1
