"""Responses as careless servers send them. `python -m tests.hostile.mess` records what Chromium makes of each."""

import contextlib
import gzip
import json
import shutil
import zlib
from pathlib import Path

from tests.net.loopback import Site

RECORDED = Path(__file__).with_suffix(".json")
CHINESE = "基金净值查询，今日开放式基金排行与最新公告，欢迎访问我们的网站。"
RUSSIAN = "Добро пожаловать на наш сайт, здесь вы найдёте последние новости."
GZIPPED = gzip.compress(b"<p>zipped", mtime=0)

LOOK = """() => {
  let html = document.documentElement.outerHTML, hash = 0;
  if (document.contentType !== "text/html") html = document.querySelector("pre, a, p").textContent;
  for (let i = 0; i < html.length; i++) hash = (hash * 31 + html.charCodeAt(i)) | 0;
  const links = [...document.links].map(link => link.href.replace(location.host, "HOST"));
  const shown = html.length > 400 ? `${html.length} characters, hash ${hash}` : html;
  return [document.characterSet, document.contentType, location.href.slice(location.origin.length), shown, ...links];
}"""


def raw(body, *headers, kind="text/html", start=b"HTTP/1.1 200 OK", newline=b"\r\n"):
    lines = [start, *([b"Content-Type: " + kind.encode()] if kind is not None else []), *headers]
    return newline.join([*lines, b"Connection: close", b"", body.encode() if isinstance(body, str) else body])


def utf8(markup):
    return raw(markup, kind="text/html; charset=utf-8")


def redirect(location, *more):
    return raw("", b"Location: " + location, *more, start=b"HTTP/1.1 302 Found")


def links(*urls, charset="utf-8"):
    markup = "".join(f'<a href="{url}"></a>' for url in urls)
    return raw(markup.encode(charset, "xmlcharrefreplace"), kind=f"text/html; charset={charset}")


CASES = {
    "header-beats-meta": raw(f"<meta charset=utf-8><p>{CHINESE}".encode("gbk"), kind="text/html; charset=gb2312"),
    "wrong-charset": raw(f"<p>{CHINESE}".encode("gbk"), kind="text/html; charset=utf-8"),
    "unknown-charset": raw(f"<meta charset=gbk><p>{CHINESE}".encode("gbk"), kind="text/html; charset=none"),
    "quoted-charset": raw("<p>é", kind='TEXT/HTML;Charset="UTF8";'),
    "single-quoted-charset": raw("<meta charset=koi8-r><p>é", kind="text/html; charset='utf-8'"),
    "latin-1-is-1252": raw(b"<p>\x80\x93\x81", kind="text/html; charset=iso-8859-1"),
    "unlabelled-gbk": raw(f"<p>{CHINESE * 3}".encode("gbk")),
    "unlabelled-cyrillic": raw(f"<p>{RUSSIAN * 3}".encode("cp1251")),
    "late-meta": raw(f"<head><!--{' ' * 3000}--><meta charset=koi8-r></head><p>{RUSSIAN}".encode("koi8-r")),
    "meta-says-utf-16": raw("<meta charset=utf-16><p>é"),
    "written-meta": raw("<script>document.write('<meta charset=ISO-8859-' + '2>')</script>"),
    "replacement-encoding": raw("<p>a", kind="text/html; charset=iso-2022-kr"),
    "bom-beats-header": raw("\ufeff<p>é", kind="text/html; charset=gbk"),
    "two-boms": utf8("\ufeff\ufeff<!doctype html><title>é</title>"),
    "utf-16le": raw("\ufeff<p>é😀".encode("utf-16-le")),
    "utf-16be-cut": raw("\ufeff<p>é😀".encode("utf-16-be")[:-1] + b"\0\0a"),
    "nul-and-controls": utf8("<p title='\0'>a\0b\x0b\r\nc&#0;&#x80;&#xD800;"),
    "no-type": raw("<!DOCTYPE html><meta charset=utf-8><p>a", kind=None),
    "no-type-text": raw("just words", kind=None),
    "no-type-unknown-tag": raw("<x-y>a", kind=None),
    "no-type-xml": raw("<?xml version='1.0'?><a>b</a>", kind=None),
    "empty-type": raw("<html><p>a", kind=""),
    "type-without-slash": raw("<html><p>a", kind="html"),
    "markup-as-text": raw("<p>a", kind="text/plain"),
    "two-types": raw("<p>é", b"Content-Type: text/html; charset=utf-8", kind="text/plain"),
    "charset-in-first-type": raw("<p>é", b"Content-Type: text/html", kind="text/html; charset=utf-8"),
    "type-with-space": raw("<p>é", kind="text/html charset=utf-8"),
    "gbk-location": redirect("/基金?名=值".encode("gbk")),
    "utf-8-location": redirect("/基金?名=值".encode()),
    "spaces-in-location": redirect(b"  /a b\\c?d e  "),
    "same-location-twice": redirect(b"/a", b"Location: /a"),
    "two-locations": redirect(b"/a", b"Location: /b"),
    "no-location": raw("<p>moved", start=b"HTTP/1.1 302 Found"),
    "line-without-colon": raw("<p>a", b"nonsense"),
    "space-in-name": raw("<p>a", b"X Y: z", b"X-Z : y", b": x"),
    "bytes-in-name": raw("<p>a", b"X-\xb5\xc4: z", b"X-Y: \xb5\xc4\x7f\x01\x0b"),
    "nul-in-value": raw("<p>a", b"X-Y: a\0b"),
    "carriage-return-in-value": raw("<p>a", b"X-Y: a\rb"),
    "folded-line": raw("<p>é", b"Content-Type: text/html;", b"\tcharset=utf-8", kind=None),
    "folded-first-line": raw("<p>a", b" X-Y: z", b"Content-Type: text/html", kind=None),
    "bare-newlines": raw("<p>a", newline=b"\n"),
    "no-reason": raw("<p>a", start=b"HTTP/1.1 200"),
    "spaced-status": raw("<p>a", start=b"HTTP/1.1  200  OK"),
    "lower-case-status": raw("<p>a", start=b"http/1.0 200 ok"),
    "odd-version": raw("<p>a", start=b"HTTP/2 200"),
    "line-before-status": raw("<p>a", start=b"\r\nHTTP/1.1 200 OK"),
    "odd-status": raw("<p>a", start=b"HTTP/1.1 999 \xb5\xc4"),
    "early-hints": b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n" + raw("<p>a", b"nonsense"),
    "long-header": raw("<p>a", b"X-Y: " + b"z" * 150_000),
    "no-head": b"<html><p>a",
    "short-length": raw("<p>abcdef", b"Content-Length: 5"),
    "long-length": raw("<p>cut off<b", b"Content-Length: 500"),
    "same-length-twice": raw("<p>a", b"Content-Length: 4", b"Content-Length: 4"),
    "two-lengths": raw("<p>a", b"Content-Length: 4", b"Content-Length: 3"),
    "bad-length": raw("<p>a", b"Content-Length: many"),
    "negative-length": raw("<p>a", b"Content-Length: -1"),
    "cut-chunks": raw("4\r\n<p>a\r\n9\r\nbc", b"Transfer-Encoding: chunked"),
    "chunks-and-length": raw("4 \r\n<p>a\r\n0\r\n\r\n", b"Transfer-Encoding: Chunked", b"Content-Length: 1"),
    "chunked-twice": raw("4\r\n<p>a\r\n0\r\n\r\n", b"Transfer-Encoding: chunked", b"Transfer-Encoding: chunked"),
    "identity-transfer": raw("<p>a", b"Transfer-Encoding: identity"),
    "cut-gzip": raw(GZIPPED[:-6], b"Content-Encoding: gzip"),
    "gzip-and-more": raw(GZIPPED + b"\n\nmore", b"Content-Encoding: gzip"),
    "gzip-bad-checksum": raw(GZIPPED[:-8] + bytes(8), b"Content-Encoding: gzip"),
    "not-gzip": raw("<p>plain as day", b"Content-Encoding: gzip"),
    "bare-deflate": raw(zlib.compress(b"<p>a", wbits=-15), b"Content-Encoding: deflate"),
    "charset-as-coding": raw("<p>a", b"Content-Encoding: UTF-8"),
    "international-hosts": links("//例子.测试/", "//Bücher.example", "//faß.de", "//ｅｘ。com", "//xn--a.com"),
    "spaces-and-backslashes": links(
        " a b ", "\\a\\b", "\\\\h\\a", "a\n\tb", "http:a", "?a b#c d", "%zz/../%2e/", "HTTP://H:80"
    ),
    "gbk-links": links("基金?名=值#片", "?😀", charset="gbk"),
    "attribute-names": utf8("""<p a"b=1 <c=2 =d @e :f 1 g:h:i xmlns=j xmlns:k 名=l a=1 A=2 '=m/n>"""),
    "tag-names": utf8("<o:p>a</o:p><a<b>c</a<b><1>d<a.b=c>e</ ><!x><![endif]>"),
    "unclosed-divs": utf8("<div>a" * 5000),
    "unclosed-fonts": utf8("".join(f"<font size={n}>a" for n in range(5000))),
    "unclosed-cells": utf8("<table><tr><td>a" * 5000),
    "unclosed-paragraphs": utf8("<p><b>a" * 5000),
    "reopened-formatting": utf8("".join(f"<p><font size={n}>a" for n in range(40))),
}


def serve(site):
    site.fallback = lambda request: request.reply("<p>arrived", content_type="text/html; charset=utf-8")
    return {name: site.add(f"/{name}", lambda request, data=data: request.raw(data)) for name, data in CASES.items()}


def record():
    from playwright.sync_api import Error, sync_playwright

    results = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        for name, url in serve(Site()).items():
            page = browser.new_page(locale="en-US")
            try:
                page.goto(url, wait_until="commit")
                with contextlib.suppress(Error):  # a truncated page never loads, but is shown
                    page.wait_for_load_state(timeout=5000)
                results[name] = page.evaluate(LOOK)
            except Error:
                results[name] = None
            page.close()
        lines = [f"{json.dumps(name)}: {json.dumps(seen, ensure_ascii=False)}" for name, seen in results.items()]
        RECORDED.write_text(f'{{\n"source": "Chromium {browser.version}",\n' + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    record()
