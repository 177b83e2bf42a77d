"""The network's options, as they hold across the pages and workers of a batch."""

import gzip
import subprocess
import sys
import threading
import time

from emubrowser import Settings
from emubrowser.workers.coordinator import Coordinator
from emubrowser.workers.job import Job
from emubrowser.workers.local import LocalExecutor

HTML = {"content_type": "text/html"}


def paths(site):
    return [seen.path for seen in site.seen]


def test_a_library_is_downloaded_once_for_all_pages_and_runs(batch, site, shop):
    urls = shop(5)
    assert batch(urls) == batch(urls, "--overwrite") == 0
    assert sorted(paths(site)) == sorted([f"/{n}" for n in range(5)] * 2 + ["/lib.js"])
    assert min(batch.column("saved_bytes")) > 16_000 > max(batch.column("wire_bytes"))

    def cache(action):
        command = [sys.executable, "-m", "emubrowser", "cache", action, "--cache-dir", batch.folder / "cache"]
        return subprocess.check_output(command, text=True)

    assert " 0 files" not in cache("info")
    assert "removed" in cache("clear")
    assert " 0 files, 0 bytes" in cache("info")


def test_workers_share_downloads_and_the_limit_per_host(site, tmp_path):
    busy, most = [], []

    def slowly(body, **headers):
        def reply(request):
            busy.append(threading.get_ident())
            most.append(len(busy))
            time.sleep(0.1)
            busy.remove(threading.get_ident())
            request.reply(body, **headers)

        return reply

    site.add("/lib.js", slowly("document.title = 'ran'", cache_control="max-age=60"))
    urls = [site.add(f"/{n}", slowly("<script src=/lib.js></script>", **HTML)) for n in range(9)]
    settings = Settings(per_host=2, cache_dir=tmp_path)
    with Coordinator(settings, executor=LocalExecutor(settings, least_workers=3)) as coordinator:
        futures = [coordinator.submit(Job(url)) for url in urls]
        assert {future.result().title for future in futures} == {"ran"}
    assert paths(site).count("/lib.js") == 1
    assert max(most) <= 2


def test_waits_overlap(batch, site):
    together = threading.Barrier(5, timeout=20)
    urls = [site.add(f"/{n}", lambda request: (together.wait(), request.reply("<p>", **HTML))) for n in range(5)]
    assert batch(urls, "--workers", 1) == 0


def test_a_page_is_retried_but_a_post_is_not(batch, site):
    statuses = iter([503, 200, 503, 200])
    url = site.add("/", lambda request: request.reply("<p>", next(statuses), retry_after="0", **HTML))
    assert (batch([url]), batch.column("status")) == (0, [200])
    assert batch([url], "--body", "a=1", "--overwrite") == batch([url], "--body", "a=1", "--resume") == 3
    assert [(seen.method, seen.body) for seen in site.seen[2:]] == [("POST", b"a=1")]


def test_skipped_requests_are_accounted_for(batch, site):
    markup = "<script src=/ads/a.js onload=\"document.title = 'went on'\"></script><script src=/ads/ok.js></script>"
    url = site.add("/", markup + "<script>navigator.sendBeacon('/beacon')</script>", **HTML)
    assert batch([url], "--block", "/ads/", "--allow", "ok.js") == 0
    [record] = batch.records
    assert (record["title"], sum(record["skipped"].values()), paths(site)) == ("went on", 2, ["/", "/ads/ok.js"])
    assert "2 requests skipped" in batch.stderr


def test_the_budget_stops_the_run_and_resume_goes_on(batch, site):
    urls = [site.add(f"/{n}", "x" * 10_000, **HTML) for n in range(40)]
    assert batch(urls, "--budget", "100KB") == 3
    assert "the budget of 100 KB is spent" in batch.stderr and "--resume" in batch.stderr
    assert 10 <= len(batch.records) == len(site.seen) <= 13
    assert (batch(urls, "--resume"), batch.column("url"), len(site.seen)) == (0, urls, 40)


def test_pages_share_cookies_and_storage_only_if_asked(batch, site):
    script = "document.title = document.cookie + '|' + localStorage.length; document.cookie = 'b=2'; localStorage.k = 1"
    urls = [site.add("/", f"<script>{script}</script>", **HTML)] * 2
    (batch.folder / "cookies.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\ta\t1\n")
    assert batch(urls, "--cookies", "cookies.txt") == 0
    assert batch.column("title") == ["a=1|0", "a=1|0"]
    assert batch(urls, "--cookies", "cookies.txt", "--cookie-jar", "jar.txt", "--overwrite") == 0
    assert sorted(batch.column("title")) == ["a=1; b=2|1", "a=1|0"]
    assert "\tb\t2" in (batch.folder / "jar.txt").read_text()


def test_credentials_need_a_named_origin_if_the_list_has_several(batch, site, other):
    urls, flags = [each.add("/", "<p>", **HTML) for each in (site, other)], ["--auth", "a:b", "--header", "X-Key: k"]
    assert batch(urls, *flags) == 2
    assert "--auth-origin" in batch.stderr and not site.seen
    assert batch(urls, *flags, "--auth-origin", other.origin, "--user-agent", "Bot") == 0
    sent = [
        [each.seen[0].headers.get(name) for name in ("authorization", "x-key", "user-agent")] for each in (site, other)
    ]
    assert sent == [[None, None, "Bot"], ["Basic YTpi", "k", "Bot"]]


def test_a_proxy_and_a_custom_authority(batch, site, new_site, server_tls, ca_file):
    site.add("http://shop.example:80/", "<title>by proxy</title>", **HTML)
    assert (batch(["http://shop.example/"], "--proxy", site.origin), batch.column("title")) == (0, ["by proxy"])
    url = new_site(server_tls).add("/", "<title>secure</title>", **HTML)
    assert (batch([url], "--ca-file", ca_file, "--overwrite"), batch.column("title")) == (0, ["secure"])


def test_a_recorded_run_replays_without_the_network(batch, site, shop):
    site.add("/slow", lambda request: (time.sleep(0.2), request.reply("slow")))
    site.add("/fast", "fast")
    script = """
        document.title = [Math.random(), Date.now(), crypto.randomUUID()];
        for (const path of ["/slow", "/fast"]) fetch(path).then(r => r.text()).then(text => document.title += text);
    """
    urls = [*shop(3), site.add("/dice", f"<script>{script}</script>", **HTML), site.origin + "/absent"]
    assert batch(urls, "--warc", "run.warc.gz", "--auth", "me:secret") == 3
    recorded, site.seen = [batch.column(name) for name in ("status", "content")], []
    assert b"uthorization" not in gzip.decompress((batch.folder / "run.warc.gz").read_bytes())
    assert batch(urls, "--replay", "run.warc.gz", "--no-cache", "--overwrite") == 3
    assert [batch.column(name) for name in ("status", "content")] == recorded
    assert not site.seen
