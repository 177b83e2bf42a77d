"""The hostile pages among good ones, through each command that renders on workers."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

import pytest

from tests.hostile import pages
from tests.hostile.capped import cap_memory
from tests.serve.running import RunningServer

FLAGS = [f"--{name.replace('_', '-')}={value}" for name, value in pages.SMALL_LIMITS.items()] + ["--timeout=3"]
ONE_OF_EACH_KIND = ["loop", "text-nodes", "doubled-tree", "recursion", "request-flood", "endless-page", "gzip-bomb"]


def mix(site, names):
    """Each hostile page is followed by a good one, which needs a script and a request to show its number."""
    hostile = pages.serve(site)
    script = "<script>fetch(location + '.txt').then(r => r.text()).then(text => document.title = text)</script>"
    good = {site.add(f"/good/{number}", script, **pages.HTML): f"page {number}" for number in range(len(names))}
    for url, title in good.items():
        site.add(url.removeprefix(site.origin) + ".txt", title)
    return [url for pair in zip((hostile[name] for name in names), good, strict=True) for url in pair], good


def records_of(*arguments, text="", **environment):
    command = [sys.executable, "-m", "emubrowser", *arguments, "--workers=8", "--per-host=64"]
    done = subprocess.run(
        command,
        input=text,
        capture_output=True,
        text=True,
        env=os.environ | environment,
        preexec_fn=cap_memory,
        check=False,
    )
    assert "Traceback" not in done.stderr
    return {record["url"]: record for record in map(json.loads, done.stdout.splitlines())}


def check(records, names, urls, good):
    assert {url: (records[url]["title"], records[url]["error"]) for url in good} == {
        url: (title, None) for url, title in good.items()
    }
    for name, url in zip(names, urls[::2], strict=True):
        assert "so far" in (records[url]["content"] or ""), (name, records[url]["error"])
        assert records[url]["error"] or None in pages.CASES[name].limits, name


def test_a_batch_of_every_hostile_page_returns_every_good_one(site):
    urls, good = mix(site, pages.CASES)
    check(records_of("batch", "-", *FLAGS, text="\n".join(urls)), pages.CASES, urls, good)


def test_a_crawl_goes_on_past_hostile_pages(site):
    urls, good = mix(site, ONE_OF_EACH_KIND)
    root = site.add("/", "".join(f"<a href={url}>page</a>" for url in urls), **pages.HTML)
    check(records_of("crawl", root, *FLAGS, "--delay=0"), ONE_OF_EACH_KIND, urls, good)


def test_the_server_answers_every_good_request_among_hostile_ones(site, tmp_path):
    pytest.importorskip("fastapi")
    urls, good = mix(site, ONE_OF_EACH_KIND)

    def render(url):
        try:
            with urlopen(f"http://127.0.0.1:{server.ports['http']}/render?url={quote(url)}") as reply:
                return url, (reply.headers["Page-Limit"], reply.read().decode())
        except HTTPError as error:
            return url, (error.code, error.read().decode())

    with RunningServer(*FLAGS, "--per-host=64", XDG_CONFIG_HOME=str(tmp_path)) as server, ThreadPoolExecutor(8) as pool:
        answers = dict(pool.map(render, urls))
    for url, title in good.items():
        assert answers[url][0] is None and f"<title>{title}</title>" in answers[url][1]
    for name, url in zip(ONE_OF_EACH_KIND, urls[::2], strict=True):
        assert answers[url][0] in (*pages.CASES[name].limits, "timeout") and "so far" in answers[url][1]


def test_seaflower_and_seastar_answer_every_good_request_among_hostile_ones(site, tmp_path):
    pytest.importorskip("fastapi")
    urls, good = mix(site, ONE_OF_EACH_KIND)

    def ask(url):
        with server.connect() as session:
            reply = session.ask(f"GET {url}", "CONTINUE")
            following = session.ask(f"GET {next(iter(good))}")
        return url, (reply, following, server.exchange("seastar", f"FETCH {url}\n\n"))

    with RunningServer(*FLAGS, "--per-host=64", XDG_CONFIG_HOME=str(tmp_path)) as server, ThreadPoolExecutor(8) as pool:
        answers = dict(pool.map(ask, urls))
    assert {following.headers.get("Current-Title") for _, following, _ in answers.values()} == {"page 0"}
    for url, title in good.items():
        reply, _, static = answers[url]
        assert reply.headers["Current-Title"] == title and static.xpath("//script")
    for name, url in zip(ONE_OF_EACH_KIND, urls[::2], strict=True):
        reply, _, static = answers[url]
        assert reply.status in (408, 413) or (None in pages.CASES[name].limits and "so far" in reply.text), name
        assert static.status in (408, 413) if name == "endless-page" else "so far" in static.text, name


def test_no_link_sitemap_or_subresource_leads_a_crawl_to_a_private_address(site, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import emubrowser.net.client\nfrom tests.net.loopback import PretendInternet\n"
        "emubrowser.net.client.Dialer = PretendInternet"
    )
    inside, root = f"{site.origin}/inside", site.named("shop.example")
    site.add("/robots.txt", f"Sitemap: {inside}.xml\nSitemap: {root}/map.txt")
    site.add("/map.txt", f"{inside}?mapped")
    site.add("/away", status=302, location=inside)
    ways = f"<a href={inside}>a</a><a href=away>b</a><img src={inside}.png><iframe src={inside}?framed></iframe>"
    scripted = f"<b onclick=\"location = '{inside}?clicked'\">c</b><script src={inside}.js></script>"
    site.add("/", ways + scripted, **pages.HTML)
    path = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])])
    is_injected = "from emubrowser.net.client import Dialer; assert Dialer.__name__ == 'PretendInternet'"
    subprocess.run([sys.executable, "-c", is_injected], env=os.environ | {"PYTHONPATH": path}, check=True)
    flags = ["--scope=web", "--links=all", "--delay=0", "--retries=0"]
    assert records_of("crawl", root + "/", *flags, PYTHONPATH=path)[root + "/"]["status"] == 200
    assert {"/map.txt", "/away"} <= {seen.path for seen in site.seen}
    assert {seen.headers["host"].partition(":")[0] for seen in site.seen} == {"shop.example"}
