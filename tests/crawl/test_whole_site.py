"""One crawl of a site with a login, frames, a router, script links, script paging and a GBK search form."""

import json
import subprocess
import sys
from urllib.parse import parse_qs, quote

import pytest

LOGIN = """<title>Log in</title><form method=post action=/session>
<input name=user id=user><input type=password name=password id=password><button id=go>Log in</button></form>"""

HOME = """<title>Home</title>
<a href=/frames>Frames</a> <a href=/app/>App</a> <a href=/hash>Hash</a> <a href=/list>List</a> <a href=/find>Find</a>
<a href="/frames#top">Again</a> <a href="/frames?utm_source=x">Tracked</a> <a href=/moved>Moved</a>
<a href=/private/plans>Plans</a> <a href=/logout>Log out</a> <a href="/item?id=3">Delete</a>
<span onclick="location.href = '/by-' + 'onclick'">Onclick</span>
<a href="javascript:void window.open('/by-open')">Open</a> <div id=listened>Listener</div>
<select onchange="location = this.value"><option value="">Jump<option value=/by-menu>Menu</select>
<button onclick="fetch('/wipe', {method: 'POST'}); document.cookie = 'session=; max-age=0'">Tidy</button>
<form method=post action=/comment><input name=text><button>Send</button></form>
<script src=/private/counter.js></script>
<script>listened.addEventListener("click", () => location.assign("/by-listener"))</script>"""

APP = """<nav></nav><main></main><script>
function show() { document.title = "App " + location.pathname; }
for (const name of ["one", "two"]) {
  const button = document.querySelector("nav").appendChild(document.createElement("button"));
  button.textContent = name;
  button.onclick = () => { history.pushState(null, "", "/app/" + name); show(); };
}
show();
fetch("/api/me", {headers: {"X-Token": localStorage.token + sessionStorage.tab}}).then(answer => answer.text())
  .then(text => document.querySelector("main").textContent = text);
</script>"""

HASH = """<a href="#/red">Red</a> <a href="#!blue">Blue</a> <a href="#section">Section</a>
<script>(onhashchange = () => document.title = "Hash " + location.hash)()</script>"""

LIST = """<ul></ul><button id=next>Next</button><script>
let page = 0;
(next.onclick = async () => {
  const number = await (await fetch("/api/list?page=" + ++page)).text();
  document.title = "List " + number;
  document.querySelector("ul").innerHTML = `<li onclick="location = '/row-${number}'">Row ${number}`;
  next.disabled = page == 3;
})();
</script>"""

FIND = """<title>查找</title><form action=/results onsubmit="this.proof.value = 'signed'">
<input name=q><input type=hidden name=proof><input type=submit value=搜索></form>"""

PLAIN = ["left", "right", "in-frame", "by-onclick", "by-open", "by-listener", "by-menu", "row-1", "row-2", "row-3"]
TERMS = {"基金": ["fund-1", "fund-2"], "股票": ["stock-1"]}
GBK = {"Content-Type": "text/html; charset=gbk"}
TITLES = [
    *("Home", "Frames", "App /app/", "App /app/one", "App /app/two", "Hash", "Hash #/red", "Hash #!blue"),
    *(
        "List 1",
        "List 2",
        "List 3",
        "查找",
        "基金 1",
        "基金 2",
        "股票 1",
        "fund-1",
        "fund-2",
        "stock-1",
        "orphan",
        *PLAIN,
    ),
]


def results(request):
    query = parse_qs(request.target.partition("?")[2], encoding="gbk")
    term, page = query["q"][0], int(query.get("page", ["1"])[0])
    hits = TERMS[term] if query["proof"] == ["signed"] else []
    more = f'<a href="?q={quote(term, encoding="gbk")}&proof=signed&page={page + 1}">下一页</a>' * (page < len(hits))
    return 200, GBK, f"<title>{term} {page}</title><a href=/{hits[page - 1]}>hit</a>{more}".encode("gbk")


def session(request):
    if request.body != b"user=ann&password=sesame":
        return LOGIN
    script = "<script>localStorage.token = 'tok'; sessionStorage.tab = 'en'; location = '/'</script>"
    return 200, {"Set-Cookie": "session=open; HttpOnly"}, script


def for_members(reply):
    def answer(request):
        if "session=open" not in request.headers.get("Cookie", ""):
            return 302, {"Location": "/login"}, ""
        return reply(request) if callable(reply) else reply

    return answer


@pytest.fixture
def members_site(site):
    pages = {
        **{f"/{name}": f"<title>{name}</title>" for name in [*PLAIN, "fund-1", "fund-2", "stock-1", "orphan"]},
        **dict.fromkeys(["/app/", "/app/one", "/app/two"], APP),
        "/": HOME,
        "/frames": "<title>Frames</title><frameset><frame src=/left><frame src=/right></frameset>",
        "/left": "<title>left</title><a href=in-frame>In</a>",
        "/moved": (301, {"Location": "/frames"}, ""),
        "/hash": HASH,
        "/list": LIST,
        "/find": (200, GBK, FIND.encode("gbk")),
        "/results": results,
        "/api/me": lambda request: "Ann" if request.headers["X-Token"] == "token" else "Nobody",
        "/api/list": lambda request: request.target.partition("=")[2],
    }
    site.pages = {path: for_members(reply) for path, reply in pages.items()} | {
        "/login": LOGIN,
        "/session": session,
        "/robots.txt": f"User-agent: *\nDisallow: /private/\nSitemap: {site.origin}/map.txt",
        "/map.txt": f"{site.origin}/orphan\n{site.origin}/list\n{site.origin}/private/map\n",
    }
    return site


def crawl(site, password, *more):
    login = ["--login-fill", "#user=ann", "--login-fill", f"#password={password}", "--login-click", "#go"]
    command = [sys.executable, "-m", "emubrowser", "crawl", site.root, "-f", "text", *login, *more]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_every_page_is_found_once_and_nothing_is_harmed(members_site, tmp_path):
    site, terms = members_site, tmp_path / "terms.txt"
    terms.write_text("基金\r\n\r\n股票\r\n", "utf-16")
    result = crawl(site, "sesame", "--terms", terms)
    assert result.returncode == 0, result.stderr
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert sorted(record["title"] for record in records) == sorted(TITLES)

    assert [(each.method, each.target) for each in site.seen if each.method != "GET"] == [("POST", "/session")]
    assert [target for target in site.asked if target.startswith(("/private", "/logout", "/item"))] == []
    by_title = {record["title"]: record for record in records}
    assert by_title["Home"]["not_followed"] == [site.origin + "/logout", site.origin + "/item?id=3"]
    assert by_title["Home"]["skipped"] == {"forbidden by robots.txt": 1}
    assert by_title["Home"]["warning"] == f"robots.txt withheld {site.origin}/private/counter.js"
    assert "Ann" in by_title["App /app/two"]["content"]
    assert [by_title["row-3"][name] for name in ("depth", "referrer")] == [2, site.origin + "/list"]
    assert [by_title["基金 2"][name] for name in ("term", "page")] == ["基金", 2]
    assert "sesame" not in result.stdout + result.stderr


def test_a_wrong_password_ends_the_crawl(members_site):
    result = crawl(members_site, "guess")
    assert (result.returncode, result.stdout) == (1, "")
    assert "cannot log in" in result.stderr and "guess" not in result.stderr
