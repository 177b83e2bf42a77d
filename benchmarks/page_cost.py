"""CPU for a new page with one script, warm and without any fetch: `python benchmarks/page_cost.py`."""

import time

import emubrowser

PAGES = {
    "no script": "<title>{0}</title><p id=a>",
    "one script": "<title>{0}</title><p id=a></p><script>document.getElementById('a').textContent = {0}</script>",
    "one script and a 3 s timer": "<body><script>setTimeout(() => document.body.append({0}), 3000)</script>",
    "an endless interval": "<body><script>let n = {0}; setInterval(() => document.title = n++, 50)</script>",
}
COUNT = 300


def milliseconds_per_page(browser: emubrowser.Browser, markup: str) -> float:
    started = time.process_time()
    for number in range(COUNT):
        browser.render_html(markup.format(number), "http://127.0.0.1/").xml()
    return (time.process_time() - started) / COUNT * 1000


if __name__ == "__main__":
    with emubrowser.Browser() as browser:
        for name, markup in PAGES.items():
            print(f"{name:<28}{min(milliseconds_per_page(browser, markup) for _ in range(3)):6.2f} ms")
