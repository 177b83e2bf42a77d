import pytest
from lxml import etree

from hostobjects.dom.document import XMLDocument
from hostobjects.dom.world import World
from hostobjects.idl import DOMException
from hostobjects.parsing.fragments import parse_fragment
from hostobjects.parsing.xml_parser import MAX_DEPTH, parse_xml
from hostobjects.parsing.xml_serializer import serialize_xml


def parse(text, on_script=None):
    document = XMLDocument(World())
    return document, parse_xml(document, text, on_script)


@pytest.mark.parametrize(
    "text",
    [
        '<a xmlns="urn:u" xmlns:p="urn:v" p:b="&#10;&quot;" c="&lt;"><p:d/><e xmlns=""><![CDATA[<]]>&amp;</e></a>',
        '<!DOCTYPE a [<!ENTITY e "<b>x</b>"><!-- hidden --><!ATTLIST a c CDATA "d">]><?p q?><a>&e;<!--c--></a>',
        '<a xmlns="urn:u"><p:b xmlns:p="urn:u" xmlns="urn:v" xml:lang="en"><c/></p:b></a>',
    ],
)
def test_a_round_trip_keeps_what_lxml_reads(text):
    def canonical(source):
        parser = etree.XMLParser(attribute_defaults=True, resolve_entities="internal")
        return etree.tostring(etree.fromstring(source, parser).getroottree(), method="c14n")

    document, well_formed = parse(text)
    assert well_formed
    assert canonical(serialize_xml(document)) == canonical(text)


def test_external_entities_are_not_read(tmp_path):
    (file := tmp_path / "entity.txt").write_text("from the disk")
    document, _ = parse(f'<!DOCTYPE a [<!ENTITY e SYSTEM "{file.as_uri()}">]><a>[&e;]</a>')
    assert document.root_element.descendant_text() == "[]"


def test_exponential_entities_are_refused():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    document, well_formed = parse(f'<!DOCTYPE a [<!ENTITY e0 "{"x" * 1000}">{entities}]><a>&e9;</a>')
    assert not well_formed
    assert document.root_element.first_child.local_name == "parsererror"


def test_text_is_never_taken_for_utf16():
    assert not parse("<\0a\0/\0>\0")[1]


def test_nesting_past_the_limit_is_refused():
    document, well_formed = parse("<a>" * (MAX_DEPTH + 1) + "</a>" * (MAX_DEPTH + 1))
    assert not well_formed
    assert "nested over" in serialize_xml(document)


def test_scripts_are_announced_before_what_follows_them_exists():
    seen = []
    parse(
        '<html xmlns="http://www.w3.org/1999/xhtml">\n<script>a</script><p/></html>',
        lambda script: seen.append((script.child_text(), script.start_line, script.next_sibling)),
    )
    assert seen == [("a", 2, None)]


def test_a_fragment_inherits_prefixes_and_cannot_leave_its_context():
    context = parse('<a xmlns="urn:u" xmlns:p="urn:v"><b/></a>')[0].root_element.first_child
    assert [node.namespace for node in parse_fragment(context, "<c/><p:d/>").children()] == ["urn:u", "urn:v"]
    with pytest.raises(DOMException, match="SyntaxError"):
        parse_fragment(context, "</context><context>")
