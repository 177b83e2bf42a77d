"""Loops that read a collection while they change the tree do not search the tree again at each step."""

import random

import pytest

from hostobjects.dom import mutation
from hostobjects.dom.cloning import clone
from hostobjects.dom.collections import DescendantSearch, HTMLCollection, Search
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.node_members import child_nodes, is_equal_node
from hostobjects.dom.world import World
from hostobjects.parsing.fragments import parse_fragment
from hostobjects.parsing.html_parser import HTMLParser

SIZE = 200


def list_of_items():
    document = HTMLDocument(World())
    mutation.insert(document, root := new_element(document, "ul"))
    for _ in range(SIZE):
        mutation.insert(root, new_element(document, "li", attrs={"class": "item"}))
    return root


def counted_items(root):
    tested = []

    def is_item(element):
        tested.append(element)
        return element.attrs.get("class") == "item"

    return HTMLCollection(root, DescendantSearch(root, is_item, ("class",))), tested


def test_changing_other_nodes_keeps_the_list():
    root = list_of_items()
    items, tested = counted_items(root)
    for index in range(items.length):
        mutation.insert(items.item(index), new_element(root.node_document, "b"))
        items.item(index).set_attr("title", "x")
    assert items.length == SIZE
    assert len(tested) <= 3 * SIZE


def test_draining_a_collection_tests_each_element_a_few_times():
    items, tested = counted_items(list_of_items())
    while items.length:
        if items.length % 2:
            mutation.remove(items.item(0))
        else:
            items.item(0).remove_attr("class")
    assert len(tested) <= 3 * SIZE


def test_a_search_is_repeated_only_for_the_tags_that_it_names():
    root = list_of_items()
    searches = []
    items = HTMLCollection(root, Search(root, lambda: searches.append(1) or root.child_elements(), {"li"}, ()))
    mutation.insert(items.item(0), new_element(root.node_document, "b"))
    assert (items.length, len(searches)) == (SIZE, 1)
    mutation.remove(items.item(0))
    assert (items.length, len(searches)) == (SIZE - 1, 2)


def test_child_nodes_is_patched_as_children_are_removed():
    root = list_of_items()
    children = child_nodes(root)
    first_list = children.items()
    while children.length:
        mutation.remove(children.item(children.length // 2))
    assert children.items() is first_list
    assert root.first_child is None


def test_a_very_deep_tree_is_cloned_and_compared_without_recursion():
    document = HTMLDocument(World())
    top = bottom = new_element(document, "div")
    for _ in range(5000):
        mutation.insert(bottom, bottom := new_element(document, "div"))
    copy = clone(top, document, deep=True)
    assert is_equal_node(top, copy)
    bottom.set_attr("id", "last")
    assert not is_equal_node(top, copy)


def test_replacing_or_rewriting_each_item_keeps_the_list():
    root = list_of_items()
    items, tested = counted_items(root)
    for index in range(items.length):
        mutation.replace_all(items.item(index), parse_fragment(root, "<b>new</b>"))
        mutation.insert(root, parse_fragment(root, "<li class=item>"), items.item(index))
        mutation.remove(items.item(index + 1))
    assert items.items() == list(root.child_elements())
    assert len(tested) <= 8 * SIZE


@pytest.mark.parametrize("between", [0, 300])
def test_reading_a_collection_at_each_script_tests_each_element_a_few_times(between):
    document = HTMLDocument(World())
    items, tested = counted_items(document)
    parser = HTMLParser(document, scripting=True)
    parser.feed(f"<p>{'<br>' * between}<script class=item></script>" * SIZE)
    while (script := parser.run()) is not None:
        assert items.item(items.length - 1) is script
    assert len(tested) <= 3 * SIZE * (between + 2)


@pytest.mark.parametrize("seed", range(10))
def test_collections_are_right_while_the_parser_and_scripts_both_change_the_tree(seed):
    choose = random.Random(seed).choice
    tags = [
        "<div class=item>",
        "</div>",
        "<b class=item>",
        "</b>",
        "<p>",
        "<table>",
        "<td class=item>",
        "</table>",
        "x",
    ]
    document = HTMLDocument(World())
    parser = HTMLParser(document, scripting=True)
    parser.feed("<br>" * SIZE + "".join(choose([*tags, "<script></script>"]) for _ in range(1000)))
    collections = [counted_items(document)[0]]
    while (script := parser.run()) is not None:
        holder, body = script.parent_node, document.last_child.last_child
        if holder is not body and (act := choose(["remove", "move", None, None])):
            collections.append(counted_items(holder)[0])
            mutation.remove(holder) if act == "remove" and holder.parent_node else mutation.insert(body, holder)
        for items in collections[0], choose(collections), collections[-1]:
            expected = [each for each in items.root.descendant_elements() if each.attrs.get("class") == "item"]
            assert items.items() == expected
