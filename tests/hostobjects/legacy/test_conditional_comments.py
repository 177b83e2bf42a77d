import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.legacy.conditional_comments import holds, reveal


@pytest.mark.parametrize(
    "condition",
    ["IE", "IE 7", "ie7", "IE 7.0", "lt IE 8", "gte IE 5.5", "!(IE 6)", "(IE 6)|(IE 7)", "(gt IE 5)&(lt IE 9)", "true"],
)
def test_conditions_that_hold(condition):
    assert holds(condition)


@pytest.mark.parametrize(
    "condition", ["!IE", "IE 6", "lte IE 6", "gt IE 7", "mso", "(gt IE 9)|!(IE)", "IE & !vml & false"]
)
def test_conditions_that_fail(condition):
    assert not holds(condition)


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("a<!--[if IE]>b<![if IE 6]>c<![endif]>d<![endif]-->e", "abde"),
        ("a<![if IE 6]>b<![if IE]>c<![endif]>d<![endif]>e", "ae"),
        ("a<!--[if !IE]>-->b<!--<![endif]-->c", "ac"),
        ("a<!--[if IE 6]>\nb\n<![endif]-->c", "a\n\nc"),
        ("İİİİİİİİİİİİ<!--[if IE]>b<![ENDIF]-->", "İİİİİİİİİİİİb"),
    ],
)
def test_only_markup_for_this_version_remains(markup, shown):
    assert reveal(markup) == shown


@pytest.mark.parametrize(
    "markup",
    [
        "<script>x = '<!--[if IE 6]>a<![endif]-->'</script>",
        "<textarea><![if !IE]>a<![endif]></textarea>",
        "<!-- <![if !IE]> a <![endif]> -->",
        "<!--[if IE 6]> never closed --><p>content",
    ],
)
def test_what_only_looks_conditional_is_left_alone(markup):
    assert reveal(markup) == markup


@given(st.text(alphabet="()!&| IElt78."))
def test_any_condition_has_an_answer(condition):
    assert holds(condition) in (True, False)
