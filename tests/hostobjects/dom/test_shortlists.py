"""Searches give what a plain walk gives, whatever happened to the tree since it was indexed."""

import random

import pytest

from hostobjects.dom import mutation
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.element_lists import get_elements_by_class_name, get_elements_by_tag_name
from hostobjects.dom.factory import new_element
from hostobjects.dom.namespaces import HTML, SVG
from hostobjects.dom.shortlist import Needs, shortlist
from hostobjects.dom.world import World
from hostobjects.selectors.query import matches, query_all, query_first

NAMES = ["p", "b", "i", "u", "em", "clipPath"]
CLASSES = ["a", "A", "b", "a b", "a a", "c\xa0d", "e", "f", "ab"]
SELECTORS = [
    *NAMES, "P", ".a", ".A", ".e", ".f", ".c\xa0d", "b.a", "[x]", "[X]", "[y]", "[*|x]", ".a, i", "[x], .b, u", "p .b",
    "#k", "#k, .e", "*",
]  # fmt: skip


def random_element(document, pick):
    attrs = {key: pick(CLASSES) for key in {pick(["class", "class", "x", "X", "y", "z"]) for _ in range(2)}}
    return new_element(document, pick(NAMES), pick([HTML, HTML, SVG]), attrs)


def change(document, elements, pick):
    element, other = pick(elements[1:]), pick(elements)
    action = pick(["add", "move", "remove", "set", "set", "unset"])
    if action == "add":
        elements.append(random_element(document, pick))
        mutation.insert(other, elements[-1], other.first_child)
    elif action == "move" and not element.contains_node(other):
        mutation.insert(other, element)
    elif action == "remove" and element.parent_node:
        mutation.remove(element)
    elif action == "set":
        element.set_attr(*pick([("class", pick(CLASSES)), ("x", ""), ("id", "k")]))
    elif action == "unset":
        element.remove_attr(pick(["class", "x"]))


@pytest.mark.parametrize("seed", range(12))
def test_searches_survive_changes(seed):
    generator = random.Random(seed)
    pick = generator.choice
    document = HTMLDocument(World())
    document.mode = "quirks" if seed % 4 == 0 else "no-quirks"
    mutation.insert(document, root := new_element(document, "html"))
    elements = [root]
    for _ in range(30):
        mutation.insert(pick(elements), element := random_element(document, pick))
        elements.append(element)
    for _ in range(600):
        if generator.random() < 0.3:
            change(document, elements, pick)
        selector, name = pick(SELECTORS), pick(["a", "e", "c\xa0d"])
        expected = [each for each in document.descendant_elements() if matches(each, selector)]
        assert query_all(document, selector) == expected
        assert query_first(document, selector) is next(iter(expected), None)
        document.collections = None
        assert get_elements_by_class_name(document, name).items() == query_all(root, f".{name}")
        assert get_elements_by_tag_name(document, "B").items() == query_all(root, "B")


def test_a_document_that_is_searched_often_is_no_longer_walked():
    document = HTMLDocument(World())
    mutation.insert(document, root := new_element(document, "html"))
    mutation.insert(root, element := new_element(document, "p", attrs={"class": "abc"}))
    lists = [list(shortlist(document, Needs(classes=["b"]))) for _ in range(5)]
    assert (lists[0], lists[-1]) == ([element], [])
