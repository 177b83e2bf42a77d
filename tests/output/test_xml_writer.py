from xml.parsers import expat

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import etree

from emubrowser.output.xml_rules import DECLARATION, escape_name, unescape_name
from emubrowser.output.xml_writer import capture_document
from hostobjects.dom.character_data import Comment, ProcessingInstruction, Text
from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.element import AttributeName, Element
from hostobjects.dom.fragment import ShadowRoot
from hostobjects.dom.mutation import insert
from hostobjects.dom.world import World

TROUBLE = ["<", ">", "&", '"', "-", "--", "?>", "]]>", "\r", "\n", "\t", "\0", "\f", "\ud83d", "\ufffe", "xml", "xmlns"]
TROUBLE += [":", "_", "_x", "003a", "_x003a_", "😀", "·", "ǅ", "基"]
texts = st.lists(st.sampled_from(TROUBLE) | st.characters(), max_size=5).map("".join)
names = texts.filter(bool)


@pytest.fixture
def document():
    return HTMLDocument(World())


def add(parent, name, attrs=None):
    element = Element(parent.node_document, name, None, attrs or {})
    insert(parent, element)
    return element


def markup(document):
    return capture_document(document).xml.removeprefix(DECLARATION)


def parse_in_both(document):
    data = capture_document(document).xml.encode()
    expat.ParserCreate(namespace_separator=" ").Parse(data, True)
    return etree.fromstring(data, etree.XMLParser(huge_tree=True))


@given(names, st.dictionaries(names, texts, max_size=3), texts, texts, names, texts)
@example("xmlns", {"xmlns": "", "xml:id": "1 2"}, "]]>", "-", "XmL", "?>")
def test_any_tree_is_well_formed_and_keeps_its_names(name, attrs, text, comment, target, data):
    document = HTMLDocument(World())
    root = add(document, name, attrs)
    for node in Text(document, text), Comment(document, comment), ProcessingInstruction(document, target, data):
        insert(root, node)
    parsed = parse_in_both(document)
    assert unescape_name(parsed.tag) == name
    assert [unescape_name(key) for key in parsed.attrib] == list(attrs)


@given(st.text(st.sampled_from("<>&\"'\r\n\t ]a\x85\u2028😀")))
def test_allowed_text_comes_back_exactly(text):
    document = HTMLDocument(World())
    insert(add(document, "p", {"title": text}), Text(document, text))
    parsed = parse_in_both(document)
    assert (parsed.text or "", parsed.get("title")) == (text, text)


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("data-a_b.c", "data-a_b.c"),
        ("viewBox", "viewBox"),
        ("基金", "基金"),
        ("@click", "_x0040_click"),
        ("o:p", "o_x003a_p"),
        ("xmlns", "_x0078_mlns"),
        ("1a", "_x0031_a"),
        ("_x0040_", "_x005f_x0040_"),
        ("😀", "_x01f600_"),
    ],
)
def test_name_escapes(name, escaped):
    assert escape_name(name) == escaped


def test_forbidden_characters_are_replaced_and_split_pairs_joined(document):
    root = add(document, "p")
    for data in "a\0b\fc\x1b\uffff\udc00 \ud83d", "\ude00":
        insert(root, Text(document, data))
    assert markup(document) == "<p>a\ufffdb c\ufffd\ufffd\ufffd 😀</p>"


def test_a_document_without_a_root_gets_an_empty_one(document):
    insert(document, Comment(document, "left"))
    assert markup(document) == "<!--left--><html/>"


def test_attributes_that_differ_only_in_namespace_are_all_kept(document):
    root = add(document, "p", {"a\0one": "1", "a": "2", "b\0one": "3", "b\0two": "4"})
    root.attr_names = {key: AttributeName(key[2:], None, key[0]) for key in root.attrs if "\0" in key}
    assert markup(document) == '<p a_x0000_one="1" a="2" b="3" b_x0000_two="4"/>'


def attach_shadow(host):
    host.shadow = ShadowRoot(host.node_document)
    host.shadow.host = host
    return host.shadow


def test_a_shadow_root_is_its_hosts_first_child(document):
    host = add(document, "div")
    add(host, "i")
    add(attach_shadow(host), "b")
    assert markup(document) == '<div><template shadowrootmode="open"><b/></template><i/></div>'


@pytest.mark.parametrize("through_shadows", [False, True])
def test_a_tree_too_deep_for_parsers_is_flattened_with_nothing_lost(document, through_shadows):
    parent = document
    for number in range(3000):
        parent = add(parent, "div")
        parent = attach_shadow(parent) if through_shadows else parent
        insert(parent, Text(document, f"{number} "))
    parsed = parse_in_both(document)
    assert len(list(parsed.iter("div"))) == 3000
    assert parsed.xpath("string()").split() == [str(number) for number in range(3000)]
