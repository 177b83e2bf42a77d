import pytest

import emubrowser


@pytest.fixture
def browser():
    with emubrowser.Browser(timeout=120) as browser:
        yield browser


@pytest.fixture
def open_page(browser, server):
    """Serves the markup as /page.html, and opens it."""
    pages = []

    def open_page(markup, encoding="utf-8"):
        body = server.fill_placeholders(markup.encode(encoding))
        pages.append(browser.open(server.add("/page.html", body, f"text/html; charset={encoding}")))
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()
