"""An external sheet is downloaded only when a script's question depends on it."""

import pytest

import emubrowser

PROBE = "const probe = document.body.appendChild(document.createElement('div'));"


def render(server, script, sheet="p { color: green }"):
    server.add("/site.css", sheet, content_type="text/css")
    markup = (
        f'<!doctype html><link rel=stylesheet href=site.css><p id=p style="top: 1px">text</p><script>{script}</script>'
    )
    snapshot = emubrowser.render(server.add("/page.html", markup))
    assert list(snapshot.report.errors) == []
    return [message.text for message in snapshot.report.console], sum(".css" in each for each in server.requests)


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("console.log(document.styleSheets.length)", "1"),
        ("console.log(getComputedStyle(p).top)", "1px"),
        ("console.log(p.offsetWidth > 0, p.innerText)", "true text"),
        (f"{PROBE} console.log(getComputedStyle(probe).display)", "block"),
        ("document.querySelector('link').onload = () => console.log('load')", "load"),
    ],
)
def test_questions_that_need_no_sheet(server, script, printed):
    assert render(server, script) == ([printed], 0)


@pytest.mark.parametrize(
    ("script", "printed"),
    [
        ("getComputedStyle(p).left; console.log(getComputedStyle(p).color)", "rgb(0, 128, 0)"),
        ("console.log(document.styleSheets[0].cssRules.length)", "1"),
        (f"{PROBE} probe.className = 'open'; console.log(getComputedStyle(probe).display)", "block"),
    ],
)
def test_questions_that_fetch_it_once(server, script, printed):
    assert render(server, script) == ([printed], 1)


def test_a_sheet_that_imports_itself_is_fetched_once(server):
    script = "console.log(getComputedStyle(p).left)"
    assert render(server, script, "@import 'site.css'; p { left: 2px }") == (["2px"], 1)
