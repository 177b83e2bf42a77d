import subprocess
import sys

import pytest

import emubrowser


def fetched(snapshot):
    return [record.url.rpartition("/")[2] for record in snapshot.report.requests if record.outcome == "fetched"]


def test_scripts_download_in_parallel_and_run_in_order(server):
    for name in "abc":
        server.add(f"/{name}.js", f"document.title += '{name}'", "text/javascript")
    markup = "<script src='a.js?delay=300'></script><script src=b.js></script><!-- <script src=c.js></script> -->"
    snapshot = emubrowser.render(server.add("/page", markup))
    assert snapshot.title == "ab"
    assert fetched(snapshot) == ["page", "b.js", "a.js?delay=300"]


def test_images_fonts_and_stylesheets_are_not_fetched_but_load(server):
    markup = "<link rel=stylesheet href=a.css onload='document.title += 1'><img src=a.png onload='document.title += 2'>"
    snapshot = emubrowser.render(server.add("/page", markup))
    assert sorted(snapshot.title) == ["1", "2"]
    assert fetched(snapshot) == ["page"]


def test_a_file_loads_its_scripts_and_frames(tmp_path):
    (tmp_path / "a.js").write_text("document.title = 'ran'")
    (tmp_path / "inner.html").write_text("<p>inner")
    (tmp_path / "page.html").write_text("<script src=a.js></script><iframe src=inner.html></iframe>")
    snapshot = emubrowser.render(tmp_path / "page.html")
    assert (snapshot.title, snapshot.xpath("string(//iframe/html/body/p)")) == ("ran", "inner")


@pytest.mark.parametrize(
    "markup",
    [
        "<script src='{url}'></script>",
        "<iframe src='{url}'></iframe>",
        "<script>location = '{url}'</script>",
        "<meta http-equiv=refresh content='0;{url}'>",
        "<script>fetch('{url}').then(r => r.text()).then(text => document.title = text)</script>",
        "<script>import('{url}')</script>",
        "<script>open('{url}')</script>",
        "<iframe src='/api/redirect?to={url}'></iframe>",
    ],
)
def test_nothing_leads_from_the_web_to_a_file(server, tmp_path, markup):
    (secret := tmp_path / "private.js").write_text("document.title = 'TOPSECRET'")
    snapshot = emubrowser.render(server.add("/page", markup.format(url=secret.as_uri())))
    assert "TOPSECRET" not in snapshot.xml()
    assert not any(each.url.startswith("file:") and each.outcome == "fetched" for each in snapshot.report.requests)


def test_a_failed_navigation_keeps_the_page_and_says_so(server):
    snapshot = emubrowser.render(server.add("/page", "<p>here<script>location = '/api/drop'</script>"), retries=0)
    assert (snapshot.text().strip(), snapshot.report.limit) == ("here", "navigation")


def test_the_status_and_source_are_those_of_the_last_document(server):
    gone = server.add("/gone", "gone", status=404)
    snapshot = emubrowser.render(server.add("/page", "<script>location = '/gone'</script>"))
    assert (snapshot.url, snapshot.status, snapshot.source) == (gone, 404, b"gone")


def test_pages_of_one_browser_share_local_storage_but_no_script_state(server):
    script = "document.title = [localStorage.n = +(localStorage.n ?? 0) + 1, sessionStorage.n, [].x, document.x]"
    url = server.add("/page", f"<script>{script}; sessionStorage.n = Array.prototype.x = Node.prototype.x = 1</script>")
    with emubrowser.Browser() as browser:
        assert [browser.render(url).title for _ in range(2)] == ["1,,,", "2,,,"]


@pytest.mark.parametrize(
    "markup", ["<body onload='f()'><script>f()</script>", "<iframe srcdoc='<script>f()</script>'></iframe>"]
)
def test_without_scripts_the_engine_is_never_imported(markup):
    code = f"import emubrowser, sys; emubrowser.render_html({markup!r}, js=False); sys.exit('_quickjs' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_time_zone_is_a_setting():
    script = "document.title = [new Date(0).getHours(), Intl.DateTimeFormat().resolvedOptions().timeZone]"
    assert emubrowser.render_html(f"<script>{script}</script>", timezone="Asia/Tokyo").title == "9,Asia/Tokyo"


def test_an_exception_of_the_request_hook_reaches_the_caller(server):
    def hook(request):
        if request.destination == "data":
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        emubrowser.render(server.add("/page", "<script>fetch('/api/echo')</script>"), on_request=hook)


def test_a_replay_repeats_the_clock_the_random_numbers_and_the_order_of_responses(server, tmp_path):
    script = """
        const note = what => document.body.append(`${what} ${Date.now()} ${Math.random()} ${crypto.randomUUID()}; `);
        for (const delay of [90, 0, 40]) fetch(`/api/echo?delay=${delay}`).then(() => note(delay));
        const ticker = setInterval(() => note("tick"), 25);
        setTimeout(() => clearInterval(ticker), 200);
    """
    url = server.add("/page", f"<body><script>{script}</script>")
    recorded = emubrowser.render(url, warc=tmp_path / "run.warc")
    server.requests.clear()
    assert emubrowser.render(url, replay=tmp_path / "run.warc").xml() == recorded.xml()
    assert server.requests == []
