"""The inspector works in a real browser, and other pages in that browser get nothing from the servers.

Chromium may reach out by itself, so these run only where there is no network:

    unshare -rn sh -c 'ip link set lo up; pytest tests/serve/test_in_chromium.py'
"""

import shutil
import socket

import pytest

from tests.serve.running import RunningServer

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
pytestmark = [
    pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed"),
    pytest.mark.skipif(len(socket.if_nameindex()) > 1, reason="needs a network namespace with only loopback"),
]
SCRIPTED = (
    "<title>quiet</title><script>document.title = 'ran'</script><img src=/beacon onerror=\"document.title = 'ran'\">"
)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=60_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--host-resolver-rules=MAP *.example 127.0.0.1"])


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def inspect(page, running, url):
    page.goto(f"http://127.0.0.1:{running.ports['http']}/")
    page.get_by_label("URL").fill(url)
    page.keyboard.press("Enter")


def test_inspector_shows_changes_queries_and_report(page, running, funds):
    inspect(page, running, funds)
    expect(page.locator("#raw .changed")).to_have_text(['<p id="loading">正在加载…'])
    expect(page.locator("#report")).to_contain_text("Script errors: 0")
    page.get_by_label("Only changes").check()
    expect(page.locator("#rendered .lines div")).to_have_count(7)
    page.fill("#query", "//td[1]/text()")
    expect(page.locator("#rendered .match")).to_have_text(["红杉成长", "白桦债券"])
    expect(page.locator("#raw small")).to_have_text("0 results")
    page.select_option("#language", "css")
    expect(page.get_by_role("alert")).to_contain_text("not a supported CSS selector")
    page.fill("#query", "#loading")
    expect(page.locator("#raw small")).to_have_text("1 result")


def test_inspector_asks_for_the_token(page, funds):
    with RunningServer(EMUBROWSER_TOKEN="a-token-for-these-tests") as running:
        inspect(page, running, funds)
        page.get_by_label("Token").fill("a-token-for-these-tests")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_contain_text("基金净值")


def test_page_runs_no_script_in_our_origins(page, running, server):
    url = server.add("/scripted", SCRIPTED.replace("/beacon", server.url("/beacon")))
    for protocol, target in ("http", "render?js=false&format=html"), ("seastar", "fetch?type=html"):
        page.goto(f"http://127.0.0.1:{running.ports[protocol]}/{target}&url={url}")
        assert (page.title(), page.evaluate("origin")) == ("quiet", "null")
    assert "GET /beacon" not in server.requests
    inspect(page, running, url)
    expect(page.locator("#rendered")).to_contain_text("<img src=")
    assert page.title() == "emubrowser inspector" and page.locator("img").count() == 0


def test_another_page_cannot_drive_the_servers(page, running, server, funds):
    flower, star, http = (f"http://127.0.0.1:{port}" for port in running.ports.values())
    page.goto(server.add("/other", "<meta name=referrer content=no-referrer>"))
    requests = [
        (f"{flower}/", f"\nGET {funds}\n\n"),
        (f"{star}/", f"\nFETCH {funds}\n\n"),
        (f"{star}/fetch?url={funds}", None),
        (f"{http}/render?url={funds}", None),
        (f"{http}/render/html", f"<iframe src={funds}></iframe>"),
    ]
    send = "([url, body]) => fetch(url, {mode: 'no-cors', method: body ? 'POST' : 'GET', body}).then(() => 0, () => 0)"
    for request in requests:
        page.evaluate(send, request)
    with page.expect_navigation() as navigation:
        page.evaluate("url => location = url", f"{star}/fetch?url={funds}")
    assert navigation.value.status == 403
    for origin, path in (http, "render"), (star, "fetch"):
        assert page.goto(f"{origin.replace('127.0.0.1', 'rebound.example')}/{path}?url={funds}").status == 403
    assert "GET /funds.html" not in server.requests
