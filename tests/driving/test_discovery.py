"""Links that only scripts know are found, and finding them changes nothing."""

import threading

import pytest
from websockets.sync.server import serve

import emubrowser
from emubrowser.loading.sandbox import Sandbox

SCRIPT_LINKS = """
<a href="javascript:location='/by-href'">Href</a>
<span onclick="location.href = '/by-onclick'">Onclick</span>
<button id=listens><img alt=Listener></button>
<a href=# onclick="window.open('/popup'); return false">Popup</a>
<button onclick="history.pushState(null, '', '/route')">Route</button>
<button onclick="location.hash = '#/hash'">Hash</button>
<button onclick="setTimeout(() => location = '/late', 300)">Late</button>
<select onchange="if (value) location = value">
  <option value="">Go to<option value=/one>One<option value=/two>Two</select>
<form><select name=s><option value=/three>Three</select> <input type=button onclick="location = s.value"></form>
<a href=/plain onclick="void 0">Plain</a> <a href=/same onclick="location = href; return false">Same</a>
<a href="javascript:void 0">Nowhere</a> <button onclick="missing()">Broken</button>
<iframe src=/frame></iframe>
<script>listens.addEventListener("click", async () => { await null; location.assign("/by-listener") })</script>
"""
HARMFUL = """
<button onclick="fetch('/delete', {method: 'DELETE'})">a</button>
<button onclick="fetch('/logout').then(() => location = '/gone')">b</button>
<button onclick="const x = new XMLHttpRequest; x.open('GET', '/sync', false); x.send()">c</button>
<button onclick="navigator.sendBeacon('/beacon'); new Image().src = '/pixel'; new EventSource('/events')">d</button>
<button onclick="new WebSocket('ws://' + location.host + '/socket');
  new Worker('/worker.js'); import('/m.js')">e</button>
<button onclick="body.append(Object.assign(createElement('script'), {src: '/jsonp'}))">f</button>
<button onclick="body.insertAdjacentHTML('beforeend',
  '<iframe src=/framed></iframe><link rel=stylesheet href=/s>')">g</button>
<form method=post action=/buy><button onclick="form.submit()">h</button></form>
<button onclick="document.cookie = 'user=; max-age=0'; document.cookie = 'added=1'">i</button>
<button onclick="localStorage.clear(); localStorage.added = 1; sessionStorage.clear()">j</button>
<button onclick="if (confirm('Sure?')) location = '/confirmed'">k</button>
<button onclick="location.reload(); history.back()">l</button>
<button onclick="location = '/harmless'">m</button>
"""
STATE = "[document.cookie, {...localStorage}]"


def paths(links):
    return [link.url.split("/", 3)[3] for link in links]


@pytest.mark.parametrize("close", [False, True])
def test_each_kind_of_link_has_its_text_kind_and_source(open_page, server, close):
    frame = server.add("/frame", "<p onclick=\"top.location = '/from-frame'\">Framed")
    page = open_page(SCRIPT_LINKS)
    source = page.url
    assert page.discover_links(close) == [
        ("Href", "javascript", server.url("/by-href"), source),
        ("Onclick", "location", server.url("/by-onclick"), source),
        ("Listener", "location", server.url("/by-listener"), source),
        ("Popup", "open", server.url("/popup"), source),
        ("Route", "route", server.url("/route"), source),
        ("Hash", "route", source + "#/hash", source),
        ("Late", "location", server.url("/late"), source),
        ("One", "menu", server.url("/one"), source),
        ("Two", "menu", server.url("/two"), source),
        ("Three", "menu", server.url("/three"), source),
        ("Framed", "location", server.url("/from-frame"), frame),
    ]
    assert page.untried == 0
    assert page.report.errors == []


@pytest.mark.parametrize("close", [False, True])
def test_no_request_is_sent_and_no_cookie_or_storage_changes(browser, open_page, server, close):
    page = open_page(
        HARMFUL + "<script>document.cookie ||= 'user=ann'; localStorage.kept = sessionStorage.kept = 1</script>"
    )
    before = page.snapshot()
    server.requests.clear()
    assert paths(page.discover_links(close)) == ["framed", "harmless"]
    assert page.report.requests == before.report.requests
    if not close:
        assert page.snapshot().xml() == before.xml()
        assert page.evaluate("sessionStorage.kept") == "1"
    with browser.open(server.add("/other", "")) as other:
        assert other.evaluate(STATE) == ["user=ann", {"kept": "1"}]
    assert server.requests == ["GET /other"]


def test_a_page_without_scripts_of_its_own_is_tried_in_a_sandbox_too(browser, server):
    url = server.add("/static", HARMFUL + "<link rel=stylesheet href=/sheet.css>")
    with browser.open(server.add("/other", "")) as other, emubrowser.Page(other._resources) as page:
        page.render(page.fetch(url))
        server.requests.clear()
        assert paths(page.discover_links()) == ["framed", "harmless"]
        assert other.evaluate(STATE) == ["", {}]
    assert server.requests == []


def test_delegated_listeners_are_found_without_trying_every_element(open_page):
    rows = "".join(f"<tr class=row id=r{n}><td>Row {n}<td class=price>1" for n in range(30))
    page = open_page(f"""<table>{rows}</table>{"<p class=text>Text" * 500}<div data-to=/card>Card</div><script>
      let misses = 0;
      document.addEventListener("click", ({{ target }}) => {{
        const to = target.closest(".row")?.id ?? target.dataset.to;
        if (to) location = to; else if (++misses > 10) location = "/too-many";
      }})</script>""")
    assert paths(page.discover_links()) == [*(f"r{n}" for n in range(30)), "card"]


@pytest.mark.parametrize("close", [False, True])
def test_a_handler_that_removes_the_others_hides_none_of_them(open_page, close):
    page = open_page(
        "".join(f"<button>{n}</button>" for n in range(30))
        + """<script>
      onclick = ({ target }) => { document.body.innerHTML = "view"; history.pushState(null, "", target.textContent) }
      </script>"""
    )
    assert paths(page.discover_links(close)) == [str(n) for n in range(30)]


def test_more_popups_than_may_be_open_at_once_are_found(open_page):
    page = open_page("".join(f"<b onclick=\"window.open('p{n}')\">{n}</b>" for n in range(20)))
    assert paths(page.discover_links()) == [f"p{n}" for n in range(20)]


def test_the_twin_has_the_fetched_data_and_has_had_the_same_actions(open_page, server):
    for number in 1, 2:
        server.add(f"/list{number}", f"<b onclick=\"location = 'item{number}'\">item</b>")
    page = open_page("""<div id=list></div><button>Next</button><script>
      let number = 0;
      const load = async () => list.innerHTML = await (await fetch(`list${++number}?_=${Math.random()}`)).text();
      document.querySelector("button").onclick = load; load()</script>""")
    assert paths(page.discover_links()) == ["item1"]
    page.click("button")
    assert paths(page.discover_links()) == ["item2"]
    assert len(server.requests) == 3


def test_a_handler_that_never_returns_costs_only_itself(server, monkeypatch):
    monkeypatch.setattr("emubrowser.driving.discovery._TRIAL_SECONDS", 2)
    url = server.add("/endless", "<b onclick='for (;;);'>a</b><b onclick=\"location = 'after'\">b</b>")
    with emubrowser.Browser(timeout=120) as browser, browser.open(url) as page:
        assert paths(page.discover_links()) == ["after"]
        assert page.untried == 1
        assert (page.evaluate("1"), page.report.limit) == (1, None)


def test_without_scripts_there_is_nothing_to_find(server):
    with emubrowser.Browser(js=False) as browser, browser.open(server.add("/off", SCRIPT_LINKS)) as page:
        assert page.discover_links() == []


def test_nothing_goes_out_through_a_socket_that_is_already_open(open_page):
    received, has_ended = [], threading.Event()

    def listen(connection):
        try:
            received.extend(connection)
        finally:
            has_ended.set()

    with serve(listen, "127.0.0.1", 0) as listener:
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        page = open_page(f"""<b onclick="try {{ socket.send('delete') }} finally {{ location = 'tried' }}">b</b><script>
          const socket = new WebSocket("ws://127.0.0.1:{listener.socket.getsockname()[1]}/");
          socket.onopen = () => document.body.id = "open"</script>""")
        page.wait_for("#open")
        assert paths(page.discover_links(close=True)) == ["tried"]
        assert has_ended.wait(60)
    assert received == []


def test_links_are_found_while_recording_and_replaying(server, tmp_path):
    url = server.add(
        "/recorded",
        "<b onclick=\"fetch('/recorded').then(() => location = 'x')\">b</b><script>fetch('/recorded')</script>",
    )
    for option in "warc", "replay":
        with emubrowser.Browser(**{option: str(tmp_path / "page.warc.gz")}) as browser:
            assert paths(browser.open(url).discover_links(close=True)) == ["x"]
    assert len(server.requests) == 2


TURNED = """<div id=rows></div><button onclick="n > 1 && show(--n)">Previous</button>
<button onclick="n < 12 && show(++n)">Next</button><script>
  let n = 1;
  async function show() {
    await fetch("/data?" + n);
    rows.innerHTML = `<p>Page ${n}</p>` + [1, 2].map(i => `<b onclick="%s">Open</b>`).join("");
  }
  show()</script>"""


@pytest.mark.parametrize(
    ("handler", "most_twins"),
    [("location = '/item/${n}-${i}'", 6), ("location = '/item/${n}-${i}'; n = 0", 40)],
)
def test_turned_pages_share_a_twin_while_it_shows_the_same(open_page, server, monkeypatch, handler, most_twins):
    server.add("/data", "")
    page, twins = open_page(TURNED % handler), []
    monkeypatch.setattr("emubrowser.driving.tab.Sandbox", lambda: twins.append(Sandbox()) or twins[-1])
    found = [link.url.rpartition("/")[2] for _ in page.paginate() for link in page.discover_links()]
    assert found == [f"{number}-{row}" for number in range(1, 13) for row in (1, 2)]
    assert len(twins) <= most_twins
