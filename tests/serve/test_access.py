"""Who may use the servers, and what they can reach through them."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from emubrowser.cli import serve
from emubrowser.cli.options import ArgumentParser
from emubrowser.errors import UsageError
from emubrowser.serve.access import Access, web_url
from emubrowser.serve.config import Config
from emubrowser.serve.refusals import Refusal
from emubrowser.serve.seastar import Seastar
from tests.serve.running import RunningServer

TOKEN = "a-token-for-these-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
ALL = ("seaflower", "seastar", "http")


@pytest.fixture(scope="module")
def guarded():
    with RunningServer("--public-only", "--allow-from=127.0.0.0/8", EMUBROWSER_TOKEN=TOKEN) as server:
        yield server


def ask_everywhere(running, url, headers=None):
    return [
        running.seaflower(f"GET {url}"),
        running.exchange("seastar", f"FETCH {url}\n\n"),
        running.http(f"/fetch?url={url}", protocol="seastar"),
        running.render(headers, url=url),
        running.http(
            "/inspector/load", json.dumps({"url": url}), {"Content-Type": "application/json"} | (headers or {})
        ),
    ]


@pytest.mark.parametrize(
    ("protocols", "guards", "words"),
    [
        (ALL, {"allowed": ["10.0.0.0/8"]}, "needs a token"),
        (ALL, {"token": TOKEN}, "need an allow-list"),
        (["seastar"], {}, "need an allow-list"),
        (["http"], {"token": ""}, "at least 16"),
        (["seastar"], {"allowed": ["office"]}, "--allow-from"),
    ],
)
@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "127.example.com"])
def test_listening_elsewhere_needs_guards(host, protocols, guards, words):
    with pytest.raises(UsageError, match=words):
        Access(host, protocols, **guards)


@pytest.mark.parametrize(
    ("flags", "is_exposed", "public_only"), [([], False, False), ([], True, True), (["--allow-private"], True, False)]
)
def test_listening_elsewhere_closes_private_addresses(flags, is_exposed, public_only):
    serve.add_arguments(parser := ArgumentParser())
    settings = serve.server_settings(parser.parse(flags), Config(), is_exposed)
    assert (settings.public_only, settings.local_files) == (public_only, False)


def test_token_is_needed(guarded):
    for headers in {}, {"Authorization": f"Bearer {TOKEN}x"}, {"Authorization": TOKEN}, {"Authorization": "Bearer é"}:
        replies = [guarded.render(headers, html=""), guarded.http("/metrics", headers=headers)]
        assert [(reply.status, reply.headers["www-authenticate"]) for reply in replies] == [(401, "Bearer")] * 2
    assert guarded.render(BEARER | {"Host": "proxy.example"}, html="").status == 200
    assert guarded.http("/health").status == guarded.http("/").status == 200
    assert "HTTPBearer" in guarded.http("/openapi.json", headers=BEARER).text


def test_address_off_the_allow_list_is_refused(server, funds):
    with RunningServer("--allow-from=192.0.2.0/24", "--no-http") as running:
        for reply in running.seaflower(f"GET {funds}"), running.parse("<p>"):
            assert reply.status == 403 and "allow-list" in reply.first_line
    assert server.requests == []


def test_private_targets_are_refused(guarded, server, funds):
    for url in funds, f"{server.other_site}/funds.html":
        for reply in ask_everywhere(guarded, url, BEARER):
            assert reply.status in (424, 502) and "private address" in reply.first_line + reply.text
    markup = f"<iframe src={funds}></iframe><script src={funds}></script><script>fetch('{funds}')</script>"
    for claimed_url in None, funds:
        assert guarded.render(BEARER, html=markup, url=claimed_url).status == 200
    assert guarded.render(BEARER, html="", steps=[{"goto": funds}]).status == 502
    assert server.requests == []


def test_files_are_never_opened(running, server, tmp_path):
    (path := tmp_path / "private.html").write_text("<p>confidential")
    uri = path.as_uri()
    for name in uri, str(path), uri.upper(), f"view-source:{uri}":
        assert {reply.status for reply in ask_everywhere(running, name)} == {400}
    replies = [
        running.render(html="<iframe src=private.html></iframe>", url=uri),
        running.render(html=f"<iframe src={uri}></iframe><script>location = '{uri}'</script>"),
        running.render(html="", steps=[{"goto": uri}]),
        running.render(url=server.url(f"/api/redirect?to={uri}")),
        running.seaflower(f"GET {server.add('/p', '<p>')}", f"EXEC location = '{uri}'"),
    ]
    assert not any("confidential" in reply.text for reply in replies)


def test_bare_host_means_http():
    assert web_url("example.com/a?b=http://c") == "http://example.com/a?b=http://c"
    assert web_url(" localhost:8000 ") == "http://localhost:8000/"
    for text in "", "./a", "~/a", "about:blank", "data:,a", "javascript:a", "ftp://example.com", "http://":
        with pytest.raises(Refusal):
            web_url(text)


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Referer": "https://other.example/"},
        {"Host": "rebound.example", "Sec-Fetch-Site": "same-origin"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Host": "0.0.0.0"},
    ],
)
def test_another_sites_page_is_refused(running, server, funds, headers):
    assert running.http(f"/render?url={funds}", headers=headers).status == 403
    assert running.render(headers, url=funds).status == 403
    assert running.http(f"/fetch?url={funds}", headers=headers, protocol="seastar").status == 403
    assert server.requests == []


def test_pages_are_sent_in_a_sandbox(running, funds):
    typed = {"Sec-Fetch-Site": "none", "User-Agent": "Mozilla/5.0"}
    for protocol, target in ("http", "/render?format=html"), ("seastar", "/fetch?type=html"):
        reply = running.http(f"{target}&url={funds}", headers=typed, protocol=protocol)
        assert reply.status == 200 and reply.headers["x-content-type-options"] == "nosniff"
        assert reply.headers["content-security-policy"].startswith("sandbox; default-src 'none'")


def test_browser_on_the_network_confirms_a_typed_url():
    seastar = Seastar(SimpleNamespace(access=Access("0.0.0.0", ["seastar"], allowed=["192.0.2.0/24"])))
    lines = ["GET /fetch?url=http://a.example/?a&b='<i> HTTP/1.1", "Host: 192.0.2.1:6373", "User-Agent: Mozilla/5.0"]
    reply = asyncio.run(seastar.answer(lines, None))
    assert reply.status == 403
    assert b'href="/fetch?type=xml&amp;url=http://a.example/?a&amp;b=%27%3Ci%3E"' in reply.body
