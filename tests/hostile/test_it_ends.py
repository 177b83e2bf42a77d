"""With small limits, for speed. `python -m benchmarks.hostile` runs the same pages at the defaults."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import emubrowser
from tests.hostile import pages
from tests.hostile.capped import CappedProcess

HTML = pages.HTML


@pytest.fixture(scope="module")
def process():
    with CappedProcess() as process:
        yield process


@pytest.mark.parametrize("name", pages.CASES)
def test_a_hostile_page_ends_at_its_limit_and_the_next_is_unaffected(process, site, name):
    limits = pages.CASES[name].limits
    # On a busy machine, a short timeout may pass before the page has even arrived.
    for timeout in (0.2, 2, 20) if "timeout" in limits else (300,):
        result = process.render(pages.serve(site)[name], timeout=timeout, **pages.SMALL_LIMITS)
        if "so far" in result.get("start", ""):
            break
    assert result["limit"] in limits
    assert "so far" in result["start"]
    assert not [message for message in result["errors"] if "internal error" in message]
    assert (result["stuck"], result["next"]) == (False, "next page")


def test_a_runaway_page_is_not_blamed_on_its_neighbour(site):
    site.add("/hog", pages.CASES["blobs"].page, **HTML)
    site.add("/slow", lambda request: request.reply(hog.result().report.limit))
    site.add("/good", "<script>fetch('/slow').then(r => r.text()).then(t => document.title = t)</script>", **HTML)
    with emubrowser.Browser(max_memory="48MB") as browser, ThreadPoolExecutor() as pool:
        hog = pool.submit(browser.render, site.origin + "/hog")
        good = browser.render(site.origin + "/good")
    assert (good.report.limit, good.title) == (None, "max_memory")


@pytest.mark.parametrize("script", ["", "<script>0</script>"])
def test_a_20_mb_page_of_200000_nodes_renders(process, site, script):
    rows = f"<p>{'Lorem ipsum dolor sit amet. ' * 8}</p>" * 100_000
    result = process.render(site.add("/", f"{script}{rows}<p>last", **HTML))
    assert (result["limit"], result["end"]) == (None, " </p><p>last</p></body></html>")


def test_a_10_mb_bundle_runs(site):
    modules = (f"function (exports) {{ exports.push({n}, '{'x' * 150}') }}" for n in range(55_000))
    bundle = f"const all = []; [{','.join(modules)}].forEach(each => each(all)); document.title = all.length"
    site.add("/bundle.js", bundle)
    assert len(bundle) > 10 << 20
    assert emubrowser.render(site.add("/", "<script src=bundle.js></script>", **HTML), cache=False).title == "110000"


def test_only_so_many_sockets_are_open_at_once(site):
    site.add("/silent", lambda request: request.raw(b"", then_hang=True))
    script = "for (let i = 0; i < 20; i++) new WebSocket(`//${location.host}/silent`).onerror = () => document.title++"
    snapshot = emubrowser.render(site.add("/", f"<script>{script}</script>", **HTML))
    assert (snapshot.report.limit, snapshot.title) == ("sockets", "4")
