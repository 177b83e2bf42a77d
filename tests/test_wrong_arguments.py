import pytest

import emubrowser


@pytest.mark.parametrize(
    ("function", "argument", "words"),
    [
        (emubrowser.render, None, "not NoneType"),
        (emubrowser.render, b"example.com", "not bytes"),
        (emubrowser.render, "<p>Tea</p>", "render_html"),
        (emubrowser.render_html, None, "markup must be"),
    ],
)
def test_the_wrong_kind_of_argument_is_named(function, argument, words):
    with pytest.raises(emubrowser.UsageError, match=words):
        function(argument)


def test_an_empty_cell_among_urls_fails_alone():
    with emubrowser.Browser() as browser:
        results = list(browser.render_many([None, float("nan"), "data:text/html,a"], ordered=True))
    assert [type(result.error) for result in results] == [emubrowser.UsageError, emubrowser.UsageError, type(None)]
