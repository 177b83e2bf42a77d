"""Pages that never end, or that would fill memory, each with the limit that must stop it."""

import gzip
import time
from functools import cache
from typing import NamedTuple

import brotli
import zstandard

SO_FAR = "<!doctype html><body><p id=before>so far</p>"
SMALL_LIMITS = {"max_memory": "24MB", "max_nodes": 20_000, "max_bytes": "4MB", "max_requests": 100}
HTML = {"content_type": "text/html"}


class Case(NamedTuple):
    limits: tuple
    """Any of these may be the one that is met first. None is for a page that ends by itself."""
    page: object
    """Markup, or a function that answers the request."""


def script(source, *limits):
    return Case(limits, f"{SO_FAR}<script>{source}</script>")


def stream(start, piece, pause=0, headers=b"content-type: text/html\r\n\r\n"):
    def answer(request):
        request.raw(b"HTTP/1.1 200 OK\r\n" + headers + start.encode())
        while True:
            request.wfile.write(piece)
            time.sleep(pause)

    return answer


@cache
def compressed_gigabyte(coding):
    """Compressed twice, which is smaller and quicker to make."""
    inner = zstandard.compress(bytes(16 << 20)) * 64
    return {"gzip": gzip.compress, "br": brotli.compress, "zstd": zstandard.compress}[coding](inner)


def compression_bomb(coding):
    return lambda request: request.reply(compressed_gigabyte(coding), content_encoding=f"zstd, {coding}")


RESOURCES = {
    "/endless": stream("", b" " * 65536, headers=b"\r\n"),
    "/trickle": stream("", b" ", 0.05, b"\r\n"),
    "/trickling-head": stream("", b"x: y\r\n", 0.05, b""),
    "/endless-events": stream(
        "", b"data: " + b"x" * 65536 + b"\n\n", headers=b"content-type: text/event-stream\r\n\r\n"
    ),
    "/loop": lambda request: request.reply(status=302, location="/loop"),
    "/empty": lambda request: request.reply(),
    "/large": lambda request: request.reply(bytes(1 << 20), cache_control="no-store"),
    **{f"/{coding}": compression_bomb(coding) for coding in ("gzip", "br", "zstd")},
}

BUSY = {
    "loop": "while (true) {}",
    "catching-loop": "for (;;) try { for (;;); } catch {} finally { continue }",
    "promise-executor": "for (;;) new Promise(() => { for (;;); })",
    "promise-chain": "(function again() { Promise.resolve().then(again) })()",
    "async-loop": "(async () => { for (;;) await 0 })()",
    "host-calls": "for (;;) try { document.body.append(document.body.firstChild) } catch {}",
    "timer": "setTimeout(() => { for (;;); }, 2000)",
    "observer": "const f = () => document.body.title++;"
    "new MutationObserver(f).observe(document.body, { attributes: true }); f()",
    "getter": "addEventListener('x', () => {}, { get capture() { for (;;); } })",
    "thrown-getter": "throw { toString() { for (;;); } }",
    "iterator": "new Headers({ *[Symbol.iterator]() { for (;;); } })",
    "sort": "[3, 2, 1].sort(() => { for (;;); })",
    "regular-expression": "/(a+)+$/.test('a'.repeat(60) + '!')",
    "pattern": "Object.assign(document.createElement('input'), { pattern: '(a+)+', value: 'a'.repeat(60) + '!' })"
    ".checkValidity()",
    "worker": "new Worker(URL.createObjectURL(new Blob(['for (;;);'])))",
    "module": "import('data:text/javascript,for (;;);')",
    "unload": "onunload = () => { for (;;); }; onload = () => location = '/empty'",
    "xpath": "document.body.insertAdjacentHTML('beforeend', '<i></i>'.repeat(200));"
    "document.evaluate('//*[' .repeat(9) + '//x' + ']'.repeat(9), document, null, 0)",
    "big-integers": "const a = 3n ** 300000n; for (;;) a * a",
    "slow-built-in": "const a = 'x'.repeat(1e6); for (;;) a.indexOf('y')",
    "nested-json": "let a = []; for (let i = 0; i < 60; i++) a = [a, a]; a.flat(99)",
}

HOARDING = {
    "buffers": "const all = []; for (;;) try { all.push(new Uint8Array(1e6).fill(1)) } catch {}",
    "objects": "let chain; for (;;) chain = { chain }",
    "strings": "const all = []; for (;;) all.push('x'.repeat(1e6))",
    "array": "new Array(2 ** 32 - 1).fill(0)",
    "repeat": "'x'.repeat(2 ** 30 - 1)",
    "text-nodes": "const big = 'x'.repeat(1e6); for (;;) document.body.append(big)",
    "attributes": "const big = '<'.repeat(1e6); for (let i = 0; ; i++) document.scripts[0].setAttribute('a' + i, big)",
    "blobs": "const big = new Blob(['x'.repeat(1e6)]), all = []; for (;;) all.push(new Blob([big, 'y']))",
    "doubled-string": "let s = 'x'; for (;;) s += s",
    "repeated-buffer": "new Blob(Array(1e5).fill(new Uint8Array(1e6)))",
    "form-data": "const big = 'x'.repeat(1e6), f = new FormData; for (;;) f.append('a', big)",
    "timers": "const big = '//' + 'x'.repeat(1e5); for (;;) setTimeout(big, 1e6)",
    "listeners": "const big = 'x'.repeat(1e5); for (let i = 0; ; i++) addEventListener(big + i, () => {})",
    "messages": "const big = 'x'.repeat(1e5); for (;;) postMessage(big)",
    "urls": "const big = 'x'.repeat(1e6); for (let i = 0; ; i++) new URL('http://a/' + big + i)",
    "responses": "for (let i = 0; i < 1000; i++) fetch('/large', { method: 'POST', body: i })",
    "collections": "const big = 'x'.repeat(1e6); for (let i = 0; ; i++) document.getElementsByTagName(big + i)",
    "inflating": "new Response(new Blob([new Uint8Array(4e6)]).stream().pipeThrough(new CompressionStream('gzip')))"
    ".blob().then(async b => { for (const all = []; ; )"
    "all.push(await new Response(b.stream().pipeThrough(new DecompressionStream('gzip'))).blob()) })",
}

SHARED_TEXT = (
    "const d = document.createElement('div'); d.append('x'.repeat(1e6));"
    "for (let i = 0; i < 12; i++) d.append(d.cloneNode(true));"
)
ADD_FRAME = (
    "document.body.appendChild(document.createElement('iframe')).srcdoc = 'a' + document.currentScript.outerHTML;"
)
NODES = ("max_nodes", "max_memory")

CASES = {
    **{name: script(source, "timeout") for name, source in BUSY.items()},
    **{name: script(source, "max_memory") for name, source in HOARDING.items()},
    "shared-text": script(SHARED_TEXT + "document.body.append(d)", "max_bytes"),
    "shared-text-read": script(SHARED_TEXT + "d.textContent", None),
    "shared-attribute": Case(("max_bytes",), f"{SO_FAR}<script>0</script><p><b title={'x' * 200_000}>{'<p>x' * 5000}"),
    "repeated-argument": script("new Blob(Array(1e5).fill('x'.repeat(1e6)))", "max_memory", "timeout"),
    "history": script(
        "for (let i = 0; ; i++) history.pushState('x'.repeat(1e6), '', '#' + i)", "max_memory", "timeout"
    ),
    "long-argument": script("document.body.className = 'ab '.repeat(15e7)", None, "max_memory"),
    "many-tokens": script(
        "document.scripts[0].className = 'ab '.repeat(2e7); document.scripts[0].classList.length", None, "max_memory"
    ),
    "doubled-text": script("const t = new Text('x'); for (;;) t.appendData(t.data)", None, "max_memory"),
    "combining-marks": script("('a' + '\\u0301\\u0316'.repeat(1e5)).localeCompare('b')", None, "max_memory"),
    "bracket-selector": script(
        "document.write(`<style>${'['.repeat(1e5)}\\\\a${']'.repeat(1e5)}{}</style>`); before.offsetTop",
        None,
        "max_memory",
    ),
    "join": script("new Array(2 ** 32 - 1).join('x')", None),
    "empty-join": script("Array.prototype.join.call({ length: 2 ** 53 }, '')", None),
    "power": script("3n ** 100000000n", None),
    "blob-of-blobs": script("new Blob(Array(1e5).fill(new Blob(['x'.repeat(1e6)])))", None),
    "recursion": script("(function f() { f() })()", None),
    "event-recursion": script("onclick = () => dispatchEvent(new Event('click')); onclick()", None),
    "element-recursion": script(
        "customElements.define('x-y', class extends HTMLElement { connectedCallback() { this.innerHTML = '<x-y>' } });"
        "document.body.append(document.createElement('x-y'))",
        None,
    ),
    "script-recursion": script(
        "function f() { document.body.appendChild(document.createElement('script')).text = 'f()' } f()", None
    ),
    "nested-source": script("eval('['.repeat(1e6))", None),
    "nested-data": script(
        "let a = []; for (let i = 0; i < 5e4; i++) a = [a]; console.log(a); structuredClone(a)", None
    ),
    "nested-selector": script("document.querySelector(':is('.repeat(1e4) + 'a' + ')'.repeat(1e4))", None),
    "nested-styles": Case(
        (None,), f"{SO_FAR}<style>{'@media all{' * 10_000}</style><script>getComputedStyle(before).color</script>"
    ),
    "doubled-variables": script(
        "let s = '--a0: x;'; for (let i = 1; i < 40; i++) s += `--a${i}: var(--a${i - 1}) var(--a${i - 1});`;"
        "document.currentScript.style = s; getComputedStyle(document.currentScript).getPropertyValue('--a39')",
        None,
    ),
    "xml-entities": script(
        'let s = \'<!ENTITY a0 "x">\'; for (let i = 1; i < 40; i++) s += `<!ENTITY a${i} "&a${i - 1};&a${i - 1};">`;'
        "new DOMParser().parseFromString(`<!DOCTYPE a [${s}]><a>&a39;</a>`, 'text/xml')",
        None,
    ),
    "deep-tree": script(
        "let n = document.createElement('div');"
        "for (let i = 0; i < 5000; i++) { const p = document.createElement('div'); p.append(n); n = p }"
        "document.body.append(n); n.cloneNode(true).outerHTML; n.innerText; n.offsetHeight",
        None,
    ),
    "intervals": script("for (let i = 0; i < 5; i++) setInterval(() => {}, 0)", None),
    "multiplying-timers": script("(function f() { setTimeout(f); setTimeout(f) })()", None, "timeout", "max_memory"),
    "console-flood": script("for (let i = 0; i < 3000; i++) console.log('x'.repeat(1e4)), alert(i)", None),
    "storage": script("const big = 'x'.repeat(1e6); for (let i = 0; ; i++) localStorage[i] = big", None),
    "windows": script("for (let i = 0; i < 1000; i++) open('')", None),
    "nodes": script("for (;;) try { document.body.appendChild(document.createElement('i')) } catch {}", *NODES),
    "doubled-tree": script("for (;;) document.body.append(document.body.cloneNode(true))", *NODES),
    "doubled-markup": script("for (;;) document.body.innerHTML += document.body.innerHTML", *NODES),
    "static-nodes": Case(NODES, lambda request: request.reply(SO_FAR + "<p>x" * 600_000, **HTML)),
    "static-formatting": Case(
        NODES, lambda request: request.reply(SO_FAR + "<p><b><i><u><s><tt><em><big>" * 2 + "<p>x" * 240_000, **HTML)
    ),
    "write-recursion": script("function f() { document.write('<script>f()<\\/script>') } f()", "write_depth"),
    "write-loop": script("for (;;) document.write('<i></i>')", *NODES, "timeout"),
    "frames-in-frames": script(ADD_FRAME, "frames"),
    "multiplying-frames": script(ADD_FRAME * 4, "frames", "max_memory"),
    "scripted-frames": script(
        "for (;;) document.body.appendChild(document.createElement('iframe')).contentWindow.eval('1')",
        "frames",
        "max_memory",
    ),
    "workers": script(
        "const u = URL.createObjectURL(new Blob(['1'])); for (let i = 0; i < 5000; i++) new Worker(u)",
        "frames",
        "max_memory",
    ),
    "reload-loop": script("onload = () => location.reload()", "navigations"),
    "refresh-loop": Case((None, "navigations"), f"{SO_FAR}<meta http-equiv=refresh content=0>"),
    "request-flood": script("for (let i = 0; ; i++) fetch('/empty', { method: 'POST', body: i })", "max_requests"),
    "socket-flood": script("for (;;) new WebSocket(`ws://${location.host}/empty`)", "max_requests"),
    "redirect-loop": Case(("redirects",), f"{SO_FAR}<script src=/loop></script>"),
    "endless-page": Case(("max_bytes",), stream(SO_FAR + "<!--", b"x" * 65536)),
    "trickling-page": Case(("timeout",), stream(SO_FAR, b" ", 0.05)),
    "trickling-scripted-page": Case(("timeout",), stream(SO_FAR + "<script>0</script>", b" ", 0.05)),
    "endless-script": Case(("max_bytes",), f"{SO_FAR}<script src=/endless></script>"),
    "trickling-script": Case(("timeout",), f"{SO_FAR}<script src=/trickle></script>"),
    "trickling-head": Case(("timeout",), f"{SO_FAR}<script src=/trickling-head></script>"),
    "endless-fetch": script("fetch('/endless').then(response => response.text())", "max_bytes"),
    "endless-events": script("new EventSource('/endless-events')", "max_bytes", "max_memory"),
    **{
        f"{name}-bomb": Case(("max_bytes",), f"{SO_FAR}<script src=/{name}></script>")
        for name in ("gzip", "br", "zstd")
    },
}


def serve(site):
    """Put every case on a `tests.net.loopback.Site`, and give their URLs by name."""
    for path, answer in RESOURCES.items():
        site.add(path, answer)
    return {
        name: site.add(f"/{name}" if f"/{name}" not in RESOURCES else f"/{name}.html", case.page, **HTML)
        for name, case in CASES.items()
    }
