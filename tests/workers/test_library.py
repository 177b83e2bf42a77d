"""render_many, isolated browsers and AsyncBrowser."""

import asyncio
import itertools
import os
import signal
import subprocess
import sys

import pytest

from emubrowser import AsyncBrowser, AsyncPage, Browser, LoadError, Page, Response, UsageError, WorkerError
from emubrowser.errors import ActionError
from emubrowser.workers.job import Job

COUNTER = "<title>0</title><input><button onclick='document.title++'>Next</button>"
COOKIES = "<script>document.title = document.cookie; document.cookie = location.search.slice(1)</script>"


@pytest.fixture(scope="module", params=[False, True], ids=["in process", "isolated"])
def browser(request):
    with Browser(isolate=request.param) as browser:
        yield browser


def test_steps(browser):
    assert browser.render_html(COUNTER, steps=[["click", "button"], {"click": "button"}]).title == "2"


def test_a_live_page(browser, server):
    url = server.add("/counter", COUNTER)
    with browser.open(url) as page:
        page.fill("input", text="tea")
        page.click("button")
        assert page.evaluate("a => a + document.querySelector('input').value", "green ") == "green tea"
        assert (page.snapshot().title, page.url, len(page.frames), page.report.limit) == ("1", url, 1, None)
        with pytest.raises(ActionError):
            page.click("table")
        assert isinstance(page, Page)
    with pytest.raises(UsageError, match="closed"):
        page.click("button")


def test_paging(browser):
    with browser.open_html("<p>1</p><button onclick='this.previousSibling.textContent++'>Next</button>") as page:
        assert [each.css("p")[0].text for each in page.paginate("button", 3)] == ["1", "2", "3"]


def test_a_batch_starts_with_the_browsers_cookies_and_keeps_its_own(browser, server):
    url = server.add("/jar/", COOKIES)
    browser.render(url + "?login=1")
    urls = [url + "?a=1", url + "?b=1"]
    assert [result.snapshot.title for result in browser.render_many(urls)] == ["login=1", "login=1"]
    shared = sorted(result.snapshot.title for result in browser.render_many(urls, share_session=True))
    assert shared in (["login=1", "login=1; a=1"], ["login=1", "login=1; b=1"])
    assert browser.render(url).title == "login=1"


def test_each_url_gets_a_result(server):
    urls = [server.add("/counter", COUNTER) + "?delay=300", "no such thing", server.url("/api/drop"), "about:blank"]
    with Browser(retries=0) as browser:
        results = list(browser.render_many(urls, steps=[["click", "button"]], ordered=True))
    assert [result.url for result in results] == urls
    assert [type(result.error) for result in results[:3]] == [type(None), UsageError, LoadError]
    assert results[0].snapshot.title == "1" and results[3].snapshot is None


def test_a_batch_is_lazy_and_ends_with_its_browser():
    numbers = itertools.count()
    with Browser() as browser:
        results = browser.render_many((f"data:text/html,{number}" for number in numbers), workers=1)
        assert next(results).error is None
        assert next(numbers) < 20
    with pytest.raises(UsageError, match="closed"):
        list(results)


def test_a_login_does_not_follow_a_batch_to_another_origin(server):
    with Browser(auth="me:secret") as browser:
        browser.render(server.add("/", "<p>"))
        with pytest.raises(UsageError, match="several origins"):
            list(browser.render_many([server.other_origin]))


def test_the_hook_runs_in_the_callers_process(server):
    seen = []

    def hook(request):
        seen.append(request.url.rpartition("/")[2])
        request.headers.append(("x-hook", "yes"))
        if request.url.endswith("broken"):
            raise KeyError("in the hook")
        if request.url.endswith("answered"):
            return Response(request.url, headers=[("content-type", "text/html")], body=b"<script src=blocked></script>")
        return not request.url.endswith("blocked")

    with Browser(isolate=True, on_request=hook) as browser:
        assert '"x-hook": "yes"' in browser.render(server.url("/api/echo")).text()
        assert [result.snapshot.status for result in browser.render_many([server.url("/answered")])] == [200]
        with pytest.raises(KeyError, match="in the hook"):
            browser.render(server.url("/broken"))
    assert (seen, server.requests) == (["echo", "answered", "blocked", "broken"], ["GET /api/echo"])


def test_an_isolated_browser_keeps_its_cookies_when_its_worker_dies(server, tmp_path):
    url = server.add("/", COOKIES)
    with Browser(isolate=True, cookie_jar=tmp_path / "jar.txt") as browser:
        page = browser.open(url + "?a=1")
        worker = browser._place._coordinator.submit(Job(None, lambda _: os.getpid(), shares_session=True)).result()
        os.kill(worker, signal.SIGKILL)
        with pytest.raises(WorkerError, match="died"):
            page.snapshot()
        assert browser.render(url + "?b=2").title == "a=1"
    assert "\tb\t2" in (tmp_path / "jar.txt").read_text()


def test_a_script_needs_no_main_guard_and_no_close(tmp_path):
    script = tmp_path / "scrape.py"
    script.write_text(
        "import emubrowser\nprint('once')\nresults = emubrowser.Browser().render_many(['data:text/html,a'] * 99)\n"
        "print(next(results).snapshot.text())"
    )
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, "once\na\n", "")


@pytest.mark.parametrize("isolate", [False, True])
def test_asyncio(server, isolate):
    url, seen = server.add("/counter", COUNTER), []

    async def hook(request):
        await asyncio.sleep(0)
        seen.append(request.url)

    async def main():
        async with AsyncBrowser(isolate=isolate, on_request=hook) as browser:
            snapshots = await asyncio.gather(
                browser.render(url), browser.render_html(COUNTER, steps=[{"click": "button"}])
            )
            assert [snapshot.title for snapshot in snapshots] == ["0", "1"]
            assert [result.snapshot.title async for result in browser.render_many([url, url])] == ["0", "0"]
            async with await browser.open(url) as page:
                await asyncio.gather(page.click("button"), page.click("button"))
                assert ((await page.snapshot()).title, await page.url) == ("2", url)
                assert len([each async for each in page.paginate(max_pages=1)]) == 1
            with pytest.raises(UsageError, match="the page is closed"):
                await page.snapshot()
            assert seen == [url] * 4
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(browser.open(url + "?delay=200"), 0.01)
        with pytest.raises(UsageError, match="the browser is closed"):
            await browser.render(url)

    asyncio.run(main())


def test_the_async_classes_have_every_ability():
    def missing(blocking, twin):
        return {name for name in vars(blocking) if not name.startswith("_") and not hasattr(twin, name)}

    assert missing(Browser, AsyncBrowser) == set()
    assert missing(Page, AsyncPage) == {"fetch", "given", "render", "load", "document", "is_stuck"}


def test_an_isolated_live_page_is_recorded_whole(server, tmp_path):
    url = server.add("/dice", "<script>document.title = Math.random()</script>")
    with Browser(isolate=True, warc=tmp_path / "run.warc") as browser, browser.open(url) as page:
        title = page.snapshot().title
    with Browser(replay=tmp_path / "run.warc") as browser:
        assert browser.render(url).title == title
