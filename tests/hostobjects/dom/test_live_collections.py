"""Loops that read a collection while they change the tree do not search the tree again at each step."""

from hostobjects.dom import mutation
from hostobjects.dom.cloning import clone
from hostobjects.dom.collections import DescendantSearch, HTMLCollection, Search
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.node_members import child_nodes, is_equal_node
from hostobjects.dom.world import World
from hostobjects.parsing.fragments import parse_fragment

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
