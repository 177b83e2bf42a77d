import os
import re
import subprocess
import sys

import pytest

import emubrowser

HTML = {"content_type": "text/html"}
SECRET = "TOPSECRET"
SHOW = """<body><script>
const show = text => document.body.append(`<<${text}>>`);
onerror = show, onmessage = event => show(event.data), onunhandledrejection = event => show(event.reason?.stack);
const framed = (url, then) => Object.assign(document.body.appendChild(document.createElement('iframe')),
  { src: url, onload() { if (this.contentDocument?.URL !== 'about:blank') then(this) } });
const styled = owner => (getComputedStyle(document.body).color, owner.sheet);
const inWorker = code => new Worker(URL.createObjectURL(new Blob([code]))).onmessage = onmessage;
</script>"""

READING = {
    "fetch": "fetch(URL_).then(r => r.text()).then(show)",
    "fetch with cookies": "fetch(URL_, { credentials: 'include' }).then(r => r.text()).then(show)",
    "opaque fetch": "fetch(URL_, { mode: 'no-cors' }).then(async r => show([...r.headers, await r.clone().text()]))",
    "request": "const x = new XMLHttpRequest; x.open('GET', URL_, false); x.send(); show(x.responseText)",
    "events": "new EventSource(URL_).onmessage = onmessage",
    "script error": "document.body.appendChild(document.createElement('script')).src = URL_",
    "module": "import(URL_, { with: { type: 'json' } }).then(m => show(JSON.stringify(m)), show)",
    "worker": "const w = new Worker(URL_); w.onerror = e => show(e.message)",
    "imported script": "inWorker(`try { importScripts('${URL_}') } catch (e) { postMessage(e + e.stack) }`)",
    "worker fetch": "inWorker(`fetch('${URL_}').then(r => r.text()).then(postMessage)`)",
    "sheet": "const l = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: URL_ });"
    "l.onload = () => show(styled(l).cssRules[0].cssText); document.body.append(l)",
    "imported sheet": "const s = document.createElement('style'); s.append(`@import '${URL_}';`);"
    "s.onload = () => show(styled(s).cssRules[0].styleSheet.cssRules[0].cssText); document.body.append(s)",
    "frame document": "framed(URL_, f => show(f.contentDocument.documentElement.textContent))",
    "frame window": "framed(URL_, f => show(f.contentWindow.document.documentElement.textContent))",
    "frame held before": "const w = document.body.appendChild(document.createElement('iframe')).contentWindow;"
    "const e = w.eval; w.location = URL_;"
    "for (const read of [() => w.document, () => e('document'), () => w.window.document, () => w[0].parent.document])"
    "setTimeout(() => show(read().documentElement.textContent), 500)",
    "borrowed getter": "framed(URL_, f => show(Object.getOwnPropertyDescriptor(window, 'document').get"
    ".call(f.contentWindow).documentElement.textContent))",
    "script URL": "framed(URL_, f => f.src = 'javascript:top.postMessage(document.body.innerHTML, `*`)')",
    "opened window": "const w = open(URL_); setTimeout(() => show(w.document.documentElement.textContent), 500)",
    "domain": "try { document.domain = 'example' } catch {} framed(URL_, f => show(f.contentDocument.body.innerHTML))",
}
LOADING = {
    "script": "<script src=URL_></script>",
    "frame": "<iframe src=URL_></iframe>",
    "sandboxed frame": "<iframe sandbox=allow-scripts srcdoc=\"<script>fetch('URL_')</script>\"></iframe>",
    "data frame": "<iframe src=\"data:text/html,<script src='URL_'></script>\"></iframe>",
    "refresh": "<meta http-equiv=refresh content='0;URL_'>",
    "form": "<form method=post action=URL_></form><script>document.forms[0].submit()</script>",
    "link": "<a href=URL_ id=a></a><script>a.click()</script>",
    "base": "<base href=URL_><script src=?></script>",
    "redirect": "<script src=/away></script><iframe src=/away></iframe><script>fetch('/away')</script>",
    "socket": "<script>new WebSocket('URL_'.replace('http', 'ws'))</script>",
}


def reading(name, url):
    return f"{SHOW}<script>const URL_ = '{url}'; {READING[name]}</script>"


def shown(snapshot):
    """What the page's own scripts learned. The user sees frames, whatever their origin."""
    return "".join(snapshot.xpath("/html/body/text()"))


def secret_for(name):
    """A body that each way of reading would show, and its extension and type."""
    if "sheet" in name:
        return f".{SECRET} {{ color: red }}", "css", "text/css"
    if name == "module":
        return f'"{SECRET}"', "json", "application/json"
    if name == "events":
        return f"data: {SECRET}\n\n", "txt", "text/event-stream"
    return SECRET, "txt", "text/plain"


@pytest.mark.parametrize("name", READING)
def test_another_origin_cannot_be_read(site, internet, name):
    body, _, kind = secret_for(name)
    site.add("/secret", body, content_type=kind)
    site.add("/page", reading(name, site.named("bank.example") + "/secret"), **HTML)
    assert SECRET not in shown(emubrowser.render(site.named("evil.example") + "/page"))
    assert SECRET in shown(emubrowser.render(site.named("bank.example") + "/page"))


@pytest.mark.parametrize("name", READING)
def test_a_local_page_cannot_read_other_files(tmp_path, name):
    body, extension, _ = secret_for(name)
    (secret := tmp_path / f"secret.{extension.replace('css', 'conf')}").write_text(body)
    (tmp_path / "page.html").write_text(reading(name, secret.as_uri()))
    assert SECRET not in shown(emubrowser.render(tmp_path / "page.html"))


@pytest.mark.parametrize("name", [*READING, *LOADING])
def test_no_other_page_can_load_a_file(site, tmp_path, name):
    (secret := tmp_path / "secret.js").write_text(SECRET)
    site.add("/away", status=302, location=secret.as_uri())
    markup = reading(name, secret.as_uri()) if name in READING else LOADING[name].replace("URL_", secret.as_uri())
    for snapshot in emubrowser.render(site.add("/page", markup, **HTML)), emubrowser.render_html(markup):
        assert SECRET not in snapshot.json()
        assert not [each for each in snapshot.report.requests if each.url.startswith("file:") and each.status]


@pytest.mark.parametrize("name", [*READING, *LOADING])
@pytest.mark.parametrize("host", ["127.0.0.1", "router.example"])
def test_a_public_page_cannot_reach_a_private_address(site, internet, name, host):
    internet.addresses["router.example"] = ["10.0.0.1"]
    url = site.named(host) + "/secret"
    site.add("/away", status=307, location=url)
    site.add("/page", reading(name, url) if name in READING else LOADING[name].replace("URL_", url), **HTML)
    emubrowser.render(site.named("evil.example") + "/page")
    assert set(internet.dialed) == {"93.184.216.34"}
    emubrowser.render(site.named("evil.example") + "/page", allow_private=True)
    assert name == "worker" or len(set(internet.dialed)) == 2


@pytest.mark.parametrize("host", ["0x7f.1", "2130706433", "[::ffff:127.0.0.1]", "0", "a.localhost", "①②⑦.0.0.1"])
def test_no_spelling_of_a_private_address_passes(site, internet, host):
    site.add("/page", f"<meta charset=utf-8><script src='{site.named(host)}/secret'></script>", **HTML)
    report = emubrowser.render(site.named("evil.example") + "/page").report
    assert (report.requests[-1].outcome, internet.dialed) == ("blocked", ["93.184.216.34"])


def test_another_sites_cookies_and_storage_stay_its_own(site, internet):
    store = f"<script>localStorage.a = sessionStorage.a = name = document.cookie = 'a={SECRET}'</script>"
    site.add("/bank", store, set_cookie=f"b={SECRET}; Domain=example", **HTML)
    look = f"""{SHOW}<script>
    show(JSON.stringify([document.cookie, localStorage, sessionStorage, name]));
    for (const read of [w => w.localStorage.a, w => w.name, w => w.location.href, w => w.document.cookie])
      framed('{site.named("bank.example")}/bank?{SECRET}', f => show(read(f.contentWindow)));
    try {{ history.pushState(0, '', '{site.named("bank.example")}/') }} catch {{}}
    show(document.cookie + new DOMParser().parseFromString('<base href=//bank.example>', 'text/html').cookie);
    </script>"""
    site.add(f"/bank?{SECRET}", store, **HTML)
    site.add("/look", look, **HTML)
    with emubrowser.Browser() as browser:
        browser.render(site.named("bank.example") + "/bank")
        assert SECRET not in shown(browser.render(site.named("evil.example") + "/look"))
        assert SECRET in shown(browser.render(site.named("bank.example") + "/look"))


def test_a_page_leaves_nothing_for_the_next_in_prototypes_or_caches(site):
    look = """
    const p = document.createElement('p'), sheet = document.styleSheets[0], b = document.querySelector('b');
    const seen = () => JSON.stringify([({}).x, [].x, p.x, Node.x, window.x, Intl.x, fetch.x, b.style.cssText,
      sheet.cssRules.length, sheet.cssRules[0].cssText, getComputedStyle(b).color, navigator.languages, RegExp.$1,
      new Intl.NumberFormat().resolvedOptions(), customElements.get('x-y'), Symbol.for('x').x, name]);
    document.title = seen();
    for (const each of [Object.prototype, Array.prototype, Node.prototype, Node, window, Intl, fetch]) each.x = 1;
    b.style.color = sheet.cssRules[0].style.color = 'blue', sheet.insertRule('i {}'), /(x)/.exec('x'), name = 'x';
    new Intl.NumberFormat().resolvedOptions().locale = 'x', customElements.define('x-y', class extends HTMLElement {});
    document.body.id = seen() !== document.title;"""
    site.add("/look.js", look, content_type="text/javascript", cache_control="max-age=99")
    url = site.add(
        "/page", "<style>b { color: red }</style><b style='top: 0'></b><script src=look.js></script>", **HTML
    )
    with emubrowser.Browser() as browser:
        first, second = browser.render(url), browser.render(url)
    assert first.xpath("string(//body/@id)") == "true"
    assert first.title == second.title


def test_nothing_that_a_script_can_reach_shows_python_or_the_environment(monkeypatch):
    monkeypatch.setenv("EMUBROWSER_TEST_SECRET", SECRET)
    walk = """
    const seen = new Set, strings = new Set, queue = [[globalThis, 0]], realms = new Set;
    Error.prepareStackTrace = (_, sites) => sites.flatMap(site => [site.getFunction(), site.getThis(), `${site}`]);
    const spy = { toString() { queue.push([new Error().stack, 0]); throw 0 } };
    for (const provoke of [() => document.createElement(spy), () => document.body.append(spy), () => new URL(':'),
      () => Node.prototype.appendChild.call(1), () => document.querySelector('['), () => structuredClone(fetch),
      function overflow() { document.title = overflow }, function deep() { document.body.id; deep() }])
      try { provoke() } catch (error) { queue.push([error, 0]) }
    for (const [value, depth] of queue) {
      if (typeof value === 'string') strings.add(value);
      if (Object(value) !== value || seen.has(value) || depth > 3) continue;
      seen.add(value), queue.push([Object.getPrototypeOf(value), depth]);
      if (typeof value === 'function' && !(value instanceof Function) && value !== Function.prototype)
        realms.add(value);
      for (const key of Reflect.ownKeys(value)) {
        const { get, set } = Object.getOwnPropertyDescriptor(value, key) ?? {};
        queue.push([get, depth + 1], [set, depth + 1], [key, depth]);
        try { queue.push([value[key], depth + 1]) } catch (error) { queue.push([error, depth + 1]) }
      }
    }
    document.title = `${seen.size > 2000} ${realms.size}`; document.currentScript.remove();
    document.body.append([...strings].filter(each => !each.includes('const seen')).join(' | '))"""
    snapshot = emubrowser.render_html(f"<body><script>{walk}</script>")
    assert snapshot.title == "true 0"
    leaks = SECRET, re.escape(os.getcwd()), r"\.py\b", "hostobjects", "Traceback", "internal error", "__class__"
    assert re.findall("|".join(leaks), snapshot.text()) == []


@pytest.mark.parametrize("specifier", ["std", "os", "qjs:std", "qjs:os", "qjs:bjson", "node:fs"])
def test_the_engines_own_modules_are_absent(specifier):
    markup = f"<script>import('{specifier}').then(() => document.title = 'found', () => document.title = 'no')</script>"
    assert emubrowser.render_html(markup).title == "no"


@pytest.mark.parametrize("path", ["/page", "/missing", "/drop", "/loop"])
def test_secrets_stay_out_of_reports_messages_and_archives(site, tmp_path, capfd, path):
    site.add("/page", "<script src=/drop></script><script>fetch('/missing'); throw 1</script>", **HTML)
    site.add("/drop", lambda request: request.raw(b""))
    site.add("/loop", status=302, location="/loop", set_cookie=f"s={SECRET}; HttpOnly")
    url = site.origin.replace("//", f"//me:{SECRET}@") + path
    secrets = ["--auth", f"me:{SECRET}", "--header", f"X-Key: {SECRET}", "--body", SECRET, "--retries", "0"]
    files = ["--warc", str(tmp_path / "run.warc"), "--cookie-jar", str(tmp_path / "jar"), "--format", "json"]
    subprocess.run([sys.executable, "-m", "emubrowser", "render", url, "--explain", *secrets, *files], check=False)
    printed = "".join(capfd.readouterr())
    assert site.origin in printed
    assert SECRET not in printed + (tmp_path / "run.warc").read_text()
    assert [(tmp_path / name).stat().st_mode & 0o077 for name in ("run.warc", "jar")] == [0, 0]
