"""Whatever scripts do to the tree, its links, indexes, live collections and ranges stay consistent."""

import contextlib
import random

import pytest

from hostobjects.dom import node_members, parent_node
from hostobjects.dom.boundary import compare_points, node_length
from hostobjects.dom.character_data import Text
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.element import Element
from hostobjects.dom.element_lists import get_elements_by_class_name, get_elements_by_tag_name
from hostobjects.dom.factory import new_element
from hostobjects.dom.fragment import DocumentFragment
from hostobjects.dom.lookup import element_by_id, in_tree_order
from hostobjects.dom.range import Range
from hostobjects.dom.shadow import attach_shadow
from hostobjects.dom.text_editing import split_text
from hostobjects.dom.world import World
from hostobjects.idl import DOMException


class Scene:
    def __init__(self, seed):
        self.random = random.Random(seed)
        world = World()
        self.documents = [HTMLDocument(world), HTMLDocument(world)]
        self.elements = [new_element(self.documents[0], name) for name in ["div", "p", "span"] * 4]
        self.texts = [Text(self.documents[0], text) for text in ("", "a", "bcd", "efgh")]
        self.parents = [*self.documents, *self.elements, DocumentFragment(self.documents[0])]
        self.parents.append(attach_shadow(self.elements[1], "open"))
        self.range = Range(self.documents[0], 0, self.documents[0], 0)
        node_members.append_child(self.documents[0], self.elements[0])

    def change(self):
        pick = self.random.choice
        parent, element, text = pick(self.parents), pick(self.elements), pick(self.texts)
        node, child = pick(self.elements + self.texts + self.parents[-2:]), pick([None, *parent.children()])
        actions = [
            *[lambda: node_members.insert_before(parent, node, child)] * 6,
            lambda: node_members.replace_child(parent, node, child or text),
            lambda: node_members.append_child(parent, node_members.clone_node(element, False)),
            lambda: node_members.normalize(parent),
            lambda: parent_node.remove(node),
            lambda: parent_node.after(element, node, "x"),
            lambda: parent_node.replace_children(element, node),
            lambda: element.set_attr(pick(["id", "class"]), pick("ab")),
            lambda: element.remove_attr(pick(["id", "class"])),
            lambda: split_text(text, 1),
            lambda: self.range.set_start(node, self.random.randrange(3)),
            lambda: self.range.set_end(node, self.random.randrange(3)),
            lambda: self.range.insert_node(node),
            self.range.extract_contents,
        ]
        with contextlib.suppress(DOMException):
            pick(actions)()


def check_links(parent):
    children = list(parent.children())
    assert parent.last_child is (children[-1] if children else None)
    for previous, child in zip([None, *children], children, strict=False):
        assert (child.parent_node, child.previous_sibling) == (parent, previous)
        assert (child.node_document, child.is_connected) == (parent.node_document, parent.is_connected)


def check_views(parent):
    descendants = list(parent.descendant_elements())
    assert node_members.child_nodes(parent).items() == list(parent.children())
    assert parent_node.child_collection(parent).items() == list(parent.child_elements())
    assert get_elements_by_tag_name(parent, "p").items() == [each for each in descendants if each.local_name == "p"]
    with_class = [each for each in descendants if each.attrs.get("class") == "a"]
    assert get_elements_by_class_name(parent, "a").items() == with_class
    assert in_tree_order(reversed(descendants)) == descendants
    if not isinstance(parent, Element):
        assert element_by_id(parent, "a") is next((each for each in descendants if each.attrs.get("id") == "a"), None)


@pytest.mark.parametrize("seed", range(20))
def test_random_changes_keep_the_invariants(seed):
    scene = Scene(seed)
    for _ in range(200):
        scene.change()
        for parent in scene.parents:
            check_links(parent)
        for parent in scene.random.sample(scene.parents, 4):
            check_views(parent)
        start, end = scene.range.start.now, scene.range.end.now
        assert start.node.root() is end.node.root()
        assert start.offset <= node_length(start.node) and end.offset <= node_length(end.node)
        assert compare_points(start, end) <= 0
