import pytest

import emubrowser

ENDLESS = {
    "loop": "while (true) {}",
    "catching loop": "for (;;) try { for (;;); } catch {}",
    "promise executor": "for (;;) new Promise(() => { for (;;); })",
    "microtasks": "(function again() { Promise.resolve().then(again) })()",
    "host calls": "for (;;) try { document.body.append(document.body.firstChild) } catch {}",
    "regular expression": "/(a+)+$/.test('a'.repeat(60) + '!')",
    "observer": "const f = () => document.body.id++; new MutationObserver(f).observe(document.body, {attributes: true}); f()",
    "timer": "setTimeout(() => { for (;;); }, 2000)",
}


@pytest.mark.parametrize("script", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_script_ends_with_what_was_rendered(script):
    with emubrowser.Browser(timeout=0.4) as browser:
        snapshot = browser.render_html(f"<body><p>so far</p><script>{script}</script>")
    assert snapshot.report.limit == "timeout"
    assert snapshot.xpath("string(//p)") == "so far"


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        ("const all = []; for (;;) try { all.push(new ArrayBuffer(1e6)) } catch {}", "max_memory"),
        ("let chain; for (;;) chain = { chain }", "max_memory"),
        ("for (;;) try { document.createElement('p') } catch {}", "max_nodes"),
    ],
)
def test_a_bomb_names_its_limit_and_the_next_page_is_unaffected(script, limit):
    with emubrowser.Browser(max_memory="16MB", max_nodes=5000) as browser:
        assert browser.render_html(f"<script>{script}</script>").report.limit == limit
        assert browser.render_html("<script>document.title = 'next'</script>").title == "next"
