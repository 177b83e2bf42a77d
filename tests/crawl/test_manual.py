"""The examples in docs/crawl.md run, with a site on loopback in the place of example.com."""

import pytest

from tests.manual import examples_in, run_example


@pytest.mark.parametrize(("language", "code"), examples_in("crawl.md"))
def test_example_runs_and_reaches_the_site(site, tmp_path, language, code):
    site.link({"/": "a search"})
    site.pages["/"] += "<form action=/search><input name=q></form>"
    site.pages["/login"] = "<form method=post action=/a><input id=user><input type=password id=password><button id=go>"
    result = run_example(language, code.replace("https://example.com", site.origin), tmp_path)
    assert result.stdout or language == "sh"
    assert {"/", "/a", "/search"} <= set(site.asked)
