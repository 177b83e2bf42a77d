import cssselect
import pytest

import emubrowser

PAGE = "<div class=a><ul><li><a>1</a><li><p><a>2</a><a>3</a></ul><div><b>4</b><p><a>5</a></div></div><p><a>6</a>"


@pytest.mark.parametrize(
    "selector",
    [
        "div a", ".a div a", "ul > li a", "li > a", "b + p a", "div b ~ p > a", ":scope > body > p", ":scope p",
        "div :first-child", "p a:last-child", "div:has(> b) a", "div:has(p a)", "a:not(div a)", "li:nth-child(2) a, b",
    ],
)  # fmt: skip
def test_gives_what_the_plain_translation_gives(selector):
    page = emubrowser.render_html(PAGE)
    expected = page.xpath(cssselect.HTMLTranslator().css_to_xpath(selector))
    assert expected
    assert page.css(selector) == expected
