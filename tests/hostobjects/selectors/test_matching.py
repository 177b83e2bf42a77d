"""Queries agree with a direct reading of the selector, whichever path they take, and stay linear."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.dom import mutation
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.world import World
from hostobjects.idl import DOMException
from hostobjects.selectors import matcher
from hostobjects.selectors.plain import parse_plain
from hostobjects.selectors.query import matches, query_all
from hostobjects.selectors.states import previous_element


def tree(shape):
    """Each item is (the index of the parent among the earlier elements, the name)."""
    document = HTMLDocument(World())
    elements = [new_element(document, "div")]
    mutation.insert(document, elements[0])
    for parent, name in shape:
        element = new_element(document, name, attrs={"class": name})
        mutation.insert(elements[parent % len(elements)], element)
        elements.append(element)
    return elements[0]


def related(element, combinator):
    if combinator in " >":
        others = [each for each in element.ancestors() if each.node_type == 1]
    else:
        siblings = list(element.parent_node.child_elements())
        others = siblings[: siblings.index(element)][::-1]
    return others[:1] if combinator in ">+" else others


def fits(element, first, steps):
    if not steps:
        return element.local_name == first
    combinator, name = steps[-1]
    return element.local_name == name and any(fits(other, first, steps[:-1]) for other in related(element, combinator))


NAMES = st.sampled_from("bi")


@given(
    st.lists(st.tuples(st.integers(0, 30), NAMES), max_size=25),
    NAMES,
    st.lists(st.tuples(st.sampled_from(" >+~"), NAMES), max_size=3),
)
def test_combinators_mean_what_they_say(shape, first, steps):
    root = tree(shape)
    expected = [each for each in root.descendant_elements() if fits(each, first, steps)]
    plain = first + "".join(f"{combinator}.{name}" for combinator, name in steps)
    assert parse_plain(plain) is not None
    assert query_all(root, plain) == expected
    assert query_all(root, f":is({plain})") == expected
    if steps:
        assert bool(query_all(root, f"{first}:has({plain[1:]})")) == bool(expected)


def test_sibling_searches_share_their_work(monkeypatch):
    steps = []
    monkeypatch.setattr(matcher, "previous_element", lambda node: steps.append(node) or previous_element(node))
    root = tree([(0, "b")] * 300)
    assert query_all(root, "u ~ b ~ b ~ b ~ b") == []
    assert 300 < len(steps) < 300 * 10


def test_positions_follow_changes_to_the_list():
    root = tree([(0, "b")] * 3)
    assert matches(root.last_child, ":nth-child(3)")
    mutation.remove(root.first_child)
    assert matches(root.last_child, ":nth-child(2)")


def test_a_deep_tree_needs_no_recursion():
    root = tree([(depth, "b") for depth in range(3000)])
    assert len(query_all(root, "div b:has(b):not(:has(i))")) == 2999


@pytest.mark.parametrize("selector", [":not(" * 500 + "a" + ")" * 500, "a " * 500, f":nth-child({'9' * 5000})"])
def test_an_outsized_selector_is_refused(selector):
    with pytest.raises(DOMException, match="SyntaxError"):
        query_all(tree([]), selector)
