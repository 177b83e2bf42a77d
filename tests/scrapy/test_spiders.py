"""One real crawl, in a process of its own since a reactor runs once. Each test looks at a part of what it saw."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

from corpus.server import CorpusServer

pytest.importorskip("scrapy")

ECHO = """<pre></pre><script>
fetch("/api/echo").then(reply => reply.text()).then(text => {
  const seen = {...JSON.parse(text).headers, script: document.cookie, agent: navigator.userAgent};
  document.querySelector("pre").textContent = JSON.stringify(seen);
});</script>"""
PAGES = {
    "/list": """<pre>raw</pre><button onclick="this.previousSibling.textContent += ' clicked'"></button>
        <script>document.querySelector("pre").textContent = "基金" + location.hash</script>""",
    "/echo": ECHO,
    "/set": """<script>document.cookie = "made=é"; document.cookie = "doomed=; max-age=0";
        fetch("/api/echo?cookie=" + encodeURIComponent("hidden=1; Path=/; HttpOnly"))</script>""",
    "/leave": "<script>location = '/list?status=404'</script>",
    "/endless": "<pre>before</pre><script>for (;;) {}</script>",
    "/public": """<script>fetch("{{origin}}/private", {mode: "no-cors"}).catch(() => document.write("<pre>refused"))
        </script>""",
    "/third-party": ECHO.replace("/api/echo", "{{other_site}}/api/echo?cors"),
}


def crawl(scripts, settings=None):
    """Each script is a list of requests, made one after the other."""
    plan = json.dumps({"scripts": scripts, "settings": settings or {}})
    command = [sys.executable, Path(__file__).with_name("scripted_spider.py")]
    # Or Scrapy's cookie middleware downloads the public suffix list.
    offline = os.environ | {"TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS": ""}
    return subprocess.run(command, input=plan, env=offline, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site():
    with CorpusServer() as server:
        for path, markup in PAGES.items():
            server.add(path, server.fill_placeholders(markup.encode()))
        server.add("/gbk", "<pre>中文</pre><script>0</script>".encode("gbk"), "text/html; charset=gbk")
        yield server


@pytest.fixture(scope="module")
def seen(site, logging_proxy):
    def ask(path, options=True, jar=None, headers=None, **meta):
        meta |= {"emubrowser": options, "cookiejar": jar, "handle_httpstatus_list": [404]}
        return {"url": path if "//" in path[:8] else site.url(path), "meta": meta, "headers": headers}

    first_cookies = "/api/echo?cookie=" + quote("login=a b; Path=/") + "&cookie=" + quote("doomed=1; Path=/")
    proxy = f"http://me:p%40ss@{logging_proxy.address}"
    secrets = {"X-Api-Key": "k", "Authorization": "Bearer t", "Referer": "http://from.example/"}
    result = crawl(
        {
            "variants": [ask("/list", False), ask("/list"), ask("/list#/route"), ask("/list", {"js": False})],
            "duplicate": [ask("/list?twice"), ask("/list?twice#section", {})],
            "steps": [ask("/list", {"steps": [["click", "button"], {"exec": "6 * 7"}]})],
            "cookies": [
                ask(first_cookies, False, "a"),
                ask("/set", True, "a"),
                ask("/api/echo?after", False, "a"),
                ask("/echo?a", True, "a"),
                ask("/echo?b", True, "b"),
            ],
            "dotless": [ask(f"{site.other_site}{path}", True, "c") for path in ("/set", "/api/echo", "/echo")],
            "no jar": [ask("/echo?cookie=new%3D2", headers={"Cookie": "own=1"}, dont_merge_cookies=True)],
            "headers": [ask("/echo?headers", headers=secrets), ask("/third-party", headers=secrets)],
            "proxy": [
                ask(url, proxy=proxy)
                for url in ("/echo?proxied", site.url("/public").replace("127.0.0.1", "shop.test"))
            ],
            "redirect": [ask("/api/redirect?to=/gbk"), ask("/leave")],
            "endless": [ask("/endless", {"timeout": 1})],
            "mistakes": [
                ask("/refused", {"wiat": 1}),
                ask("/refused", {"proxy": "x"}),
                ask("/refused", {"per_host": 1}),
                ask("/refused", "yes"),
                ask("/list", {"wait_for": "p["}),
                ask("/list", {"steps": [["click", "#absent"]], "timeout": 5}),
            ],
        },
        {"USER_AGENT": "spider/1"},
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_one_url_is_a_duplicate_only_if_it_is_rendered_alike(seen):
    assert [page["pre"] for page in seen["variants"]] == ["raw", "基金", "基金#/route", "raw"]
    assert [page["flags"] for page in seen["variants"][:2]] == [[], ["emubrowser"]]
    assert len(seen["duplicate"]) == 1


def test_steps_are_taken_and_give_their_results(seen):
    [page] = seen["steps"]
    assert (page["pre"], page["results"]) == ("基金 clicked", [None, 42])


def test_cookies_pass_both_ways_and_jars_stay_apart(seen):
    _, _, plain, rendered, other_jar = seen["cookies"]
    sent = {"login=a b", "made=é".encode().decode("latin-1"), "hidden=1"}
    assert set(json.loads(plain["text"])["headers"]["cookie"].split("; ")) == sent
    assert set(json.loads(rendered["pre"])["cookie"].split("; ")) == sent
    assert set(json.loads(rendered["pre"])["script"].split("; ")) == {"login=a b", "made=é"}
    assert "cookie" not in json.loads(other_jar["pre"])


def test_cookies_of_a_host_without_a_dot_are_kept(seen):
    _, plain, rendered = seen["dotless"]
    assert "hidden=1" in json.loads(plain["text"])["headers"]["cookie"]
    assert "hidden=1" in json.loads(rendered["pre"])["cookie"]


def test_without_a_jar_the_page_has_the_cookies_of_its_own_request(seen):
    assert json.loads(seen["no jar"][0]["pre"])["cookie"] == "own=1; new=2"


def test_headers_reach_the_origin_of_the_page_and_no_other(seen, site):
    own, other = (json.loads(page["pre"]) for page in seen["headers"])
    assert (own["x-api-key"], own["authorization"]) == ("k", "Bearer t")
    assert own["referer"] == site.url("/echo?headers")
    assert own["user-agent"] == own["agent"] == other["user-agent"] == "spider/1"
    assert not {"x-api-key", "authorization"} & other.keys()


def test_the_requests_of_a_page_take_its_proxy_with_its_login(seen, site, logging_proxy):
    assert logging_proxy.seen[:2] == [(site.url(path), "me:p@ss") for path in ("/echo?proxied", "/api/echo")]
    assert "proxy-authorization" not in json.loads(seen["proxy"][0]["pre"])


def test_a_public_page_does_not_count_as_private_because_its_proxy_is(seen, site):
    assert seen["proxy"][1]["pre"] == "refused"
    assert "GET /private" not in site.requests


def test_the_response_is_the_document_that_the_page_ended_on(seen, site):
    redirected, navigated = seen["redirect"]
    assert (redirected["url"], redirected["pre"]) == (site.url("/gbk"), "中文")
    assert (navigated["url"], navigated["status"], navigated["pre"]) == (site.url("/list?status=404"), 404, "基金")


def test_an_endless_script_gives_what_was_there(seen):
    assert (seen["endless"][0]["pre"], seen["endless"][0]["limit"]) == ("before", "timeout")


def test_mistakes_reach_the_errback_by_name(seen, site):
    causes = [
        "no option called wiat",
        "taken from Scrapy",
        "EMUBROWSER_OPTIONS",
        "True, False or a dict",
        "p[",
        "#absent",
    ]
    for outcome, cause in zip(seen["mistakes"], causes, strict=True):
        assert cause in outcome["error"]
    assert "GET /refused" not in site.requests


def test_statistics_count_documents_once_and_the_rest_apart(seen, site):
    stats = seen["stats"]
    pages = [page for name, script in seen.items() if name != "stats" for page in script]
    assert stats["emubrowser/page_count"] == sum("emubrowser" in page.get("flags", ()) for page in pages)
    assert stats["downloader/request_count"] + stats["emubrowser/request_count/fetched"] == len(site.requests)
    assert stats["emubrowser/limit_count/timeout"] == stats["emubrowser/not_html_count"] == 1


def test_every_page_can_be_rendered_with_a_fingerprinter_of_the_project_and_without_a_reactor(server):
    url = server.add("/list", PAGES["/list"])
    settings = {
        "EMUBROWSER_RENDER_ALL": True,
        "EMUBROWSER_OPTIONS": {"inject": ["location.hash = 'injected'"]},
        "REQUEST_FINGERPRINTER_CLASS": "__main__.QueryBlindFingerprinter",
        "COOKIES_ENABLED": False,
        "TWISTED_REACTOR_ENABLED": False,
    }
    result = crawl({"all": [{"url": url}, {"url": url, "meta": {"emubrowser": False}}, {"url": url + "?2"}]}, settings)
    assert [page["pre"] for page in json.loads(result.stdout)["all"]] == ["基金#injected", "raw"]


def test_a_wrong_option_stops_the_crawl_before_it_begins(server):
    result = crawl({"one": [{"url": server.url("/")}]}, {"EMUBROWSER_OPTIONS": {"ca_file": "absent.pem"}})
    assert "cannot read ca_file absent.pem" in result.stderr
    assert not server.requests
