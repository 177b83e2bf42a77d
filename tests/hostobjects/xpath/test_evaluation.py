import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from hostobjects import xpath
from hostobjects.dom.document import XMLDocument
from hostobjects.dom.node import ATTRIBUTE, ELEMENT
from hostobjects.dom.world import World
from hostobjects.idl import DOMException
from hostobjects.parsing.xml_parser import parse_xml
from hostobjects.xpath.axes import AXES

SOURCE = """<r n="0" xmlns:p="u" xml:lang="en-GB"><a n="1" v="7">t1<b n="2">3</b><a n="3"><b n="4" v="8">5</b>t2</a></a>
<!--c--><p:b n="5" p:v="9"/><div n="6"><?go now?><a n="7"> x  y </a><b n="8">-1.5</b></div></r>"""
ORACLE = etree.fromstring(SOURCE)


@pytest.fixture(scope="module")
def root():
    document = XMLDocument(World())
    parse_xml(document, SOURCE)
    return document.root_element


def ours(expression, root):
    value = xpath.evaluate(expression, root, {"p": "u"}.get)
    if not isinstance(value, list):
        return repr(value)
    return [
        f"<{node.attrs['n']}>"
        if node.node_type == ELEMENT
        else node.value
        if node.node_type == ATTRIBUTE
        else node.data
        for node in value
        if node is not root.node_document
    ]


def theirs(expression):
    value = ORACLE.xpath(expression, namespaces={"p": "u"}, smart_strings=False)
    if not isinstance(value, list):
        return repr(value)
    return [node if isinstance(node, str) else f"<{node.get('n')}>" if node.get("n") else node.text for node in value]


STEPS = st.builds(
    "{}::{}{}".format,
    st.sampled_from(sorted(AXES.keys() - {"namespace", "attribute"})),
    st.sampled_from(["*", "a", "b", "p:*", "node()", "text()"]),
    st.sampled_from(["", "", "[1]", "[2]", "[last()]", "[@v]", "[position() > 1][1]", "[b > 3]", "[@n mod 2 = 0][2]"]),
)


@given(st.lists(st.tuples(st.sampled_from(["/", "//"]), STEPS), min_size=1, max_size=3), st.sampled_from(["", "/@*"]))
@settings(max_examples=400)
def test_paths_select_what_lxml_selects(root, steps, ending):
    expression = "//*" + "".join(separator + step for separator, step in steps) + ending
    assert ours(expression, root) == theirs(expression)


@pytest.mark.parametrize(
    "expression",
    """//b | //@v | //a; (//b)[last()]/..; //@v/../@n; //@p:v; //comment(); //processing-instruction('go'); /r/div/*
    div div div; 2*3 - -4 mod 3; 1 div 0; -1 div 0; 0 div 0; 5 mod 0; - - '2'; 1 < 2 < 3; 1 = 1 = 1; 'a' = true()
    //b = 5; //b != //b; //b < //@v; //b >= 6; //none = false(); //none != ''; 4 > //b; //b = '3'; '1.0' = 1; 0 or ''
    count(//*); sum(//b); name(//p:b); local-name(//@p:v); namespace-uri(//p:b); name(); string(); lang('EN'); lang('e')
    concat(1, true(), 'x', //b); starts-with('ab', ''); contains(., 't2'); string-length(//a); normalize-space(div/a)
    substring('12345', 1.5, 2.6); substring('12345', 0, 3); substring('12345', 0 div 0); substring('123', -42, 1 div 0)
    substring('12345', -1 div 0, 1 div 0); substring-before('a-b', '-'); substring-after('a-b', ''); string(-0)
    translate('--aab', 'aab-', 'XYZ'); number(' -.5 '); number('+1'); boolean(0 div 0); not(//none); string(0.25)
    round(2.5); round(-2.5); round(-0.2); floor(-0.5); ceiling(-0.5); round(1 div 0)""".replace("\n", ";").split(";"),
)
def test_expressions_give_what_lxml_gives(root, expression):
    assert ours(expression, root) == theirs(expression)


def test_numbers_have_no_exponent(root):
    assert xpath.evaluate("concat(10000000000 * 10000000000, ' ', 1 div 10000000)", root) == f"{10**20} 0.0000001"
    assert xpath.evaluate("string(-1 div 0)", root) == "-Infinity"
    assert math.isnan(xpath.evaluate("number('1e3')", root))


@pytest.mark.parametrize(
    "expression",
    ["", "//", "a[", "a b", "'x", "f()", "count()", "up::a", "1 +", "@", "$", "(" * 1000 + "1" + ")" * 1000],
)
def test_bad_syntax_is_refused(root, expression):
    with pytest.raises(DOMException, match="SyntaxError"):
        xpath.evaluate(expression, root)


def test_unknown_prefixes_and_wrong_types_are_refused(root):
    with pytest.raises(DOMException, match="NamespaceError"):
        xpath.evaluate("q:a", root)
    with pytest.raises(TypeError):
        xpath.evaluate("count(1)", root)


def test_a_long_run_of_operators_needs_no_recursion(root):
    assert xpath.evaluate("+".join("1" * 3000), root) == 3000
