import html5lib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hostobjects.dom.document import HTMLDocument
from hostobjects.dom.factory import new_element
from hostobjects.dom.world import Watcher, World
from hostobjects.idl import Terminated
from hostobjects.parsing.building import MAX_DEPTH
from hostobjects.parsing.fragments import parse_fragment
from hostobjects.parsing.html_parser import HTMLParser
from hostobjects.parsing.html_serializer import serialize_children
from tests.suites.tree_format import dump


def pieces(tags, others):
    tags = tags.split()
    return st.sampled_from([form.format(tag) for tag in tags for form in ("<{}>", "</{}>", "<{0}>x</{0}>")] + others)


# html5lib predates the standard's rules for select, template and the way out of foreign content.
SETTLED = pieces(
    "a b i p div li ul h1 h2 span script style title",
    ["x", " ", "&amp;", "&notit;", "&#1;", "&#x80;", "<!--c-->", "<!-->", "<br>", "<a href='?a&copy=1' X=&lt>", "< "],
)
ANY = SETTLED | pieces(
    "table tr td caption colgroup select option template svg math mi desc pre textarea form frameset html body",
    ["\r", "\n", "\0", "&", "&#10", "<", "</", "<!", "<!--", "-->", "<![CDATA[", "]]>", "<!doctype html>", "<g/>", '"'],
)


def start(markup="", world=None, **options):
    document = HTMLDocument(world or World())
    parser = HTMLParser(document, scripting=True, **options)
    parser.feed(markup)
    return document, parser


def parse(markup, world=None):
    document, parser = start(world=world)
    parser.run_to_end(markup)
    return document


def body_of(document):
    return serialize_children(document.root_element.last_child)


def drain(parser):
    while parser.run() is not None:
        pass


def oracle_dump(markup):
    builder = html5lib.getTreeBuilder("etree", fullTree=True)
    parser = html5lib.HTMLParser(builder, namespaceHTMLElements=False)
    lines = parser.tree.testSerializer(parser.parse(markup)).split("\n")[1:]
    return "\n".join(f"|{line[2:]}" for line in lines)


@given(st.lists(SETTLED, max_size=10).map("".join))
@settings(max_examples=300)
def test_builds_the_tree_that_html5lib_builds(markup):
    assert dump(parse(markup)) == oracle_dump(markup)


@given(st.lists(ANY, max_size=20).map("".join), st.integers(1, 9))
@settings(max_examples=200)
def test_feeding_in_pieces_equals_one_parse(markup, size):
    document, parser = start()
    for offset in range(0, len(markup), size):
        parser.feed(markup[offset : offset + size])
        drain(parser)
    parser.run_to_end("")
    assert dump(document) == dump(parse(markup))


@given(st.lists(ANY, max_size=20).map(lambda parts: "".join(parts).replace("\r", "")), st.data())
@settings(max_examples=200)
def test_writing_at_any_split_equals_one_parse(markup, data):
    first, second = sorted(data.draw(st.integers(0, len(markup))) for _ in range(2))
    document, parser = start(f"<script></script>{markup[second:]}")
    parser.end()
    assert parser.run().local_name == "script"
    parser.push_insertion_point()
    for written in (markup[:first], markup[first:second]):
        parser.write(written)
        drain(parser)
    parser.pop_insertion_point()
    drain(parser)
    assert parser.finished
    assert dump(document) == dump(parse(f"<script></script>{markup}"))


@given(st.lists(ANY, max_size=20).map("".join))
def test_watchers_hear_of_every_node_of_the_same_tree(markup):
    heard = set()

    class Listener(Watcher):
        def inserted(self, parent, nodes):
            heard.update(nodes)

    world = World()
    world.watcher(Listener)
    document = parse(markup, world)
    assert dump(document) == dump(parse(markup))
    assert heard.issuperset(document.descendants())


def test_a_script_sees_only_what_is_before_the_insertion_point():
    document, parser = start("<p>a<script></script>'>z")
    parser.run()
    parser.push_insertion_point()
    parser.write("b<i title='")
    assert parser.run() is None
    assert body_of(document) == "<p>a<script></script>b</p>"
    parser.pop_insertion_point()
    parser.run_to_end("")
    assert body_of(document) == '<p>a<script></script>b<i title="">z</i></p>'


def test_insertion_points_nest():
    document, parser = start("1<script></script>5")
    parser.run()
    parser.push_insertion_point()
    parser.write("<script></script>3")
    parser.run()
    parser.push_insertion_point()
    parser.write("2")
    parser.pop_insertion_point()
    parser.write("4")
    parser.pop_insertion_point()
    parser.run_to_end("")
    assert document.root_element.descendant_text() == "12345"


def test_written_lines_do_not_shift_the_lines_of_later_scripts():
    _, parser = start("\r\n<script>\n</script>>\n<script\n></script>")
    assert parser.run().start_line == 2
    parser.push_insertion_point()
    parser.write("\n\n\n<b\n")
    parser.run()
    parser.pop_insertion_point()
    assert parser.run().start_line == 5


def test_scripts_that_are_cut_off_or_in_fragments_never_run():
    document, parser = start("<script>a")
    parser.end()
    assert parser.run() is None
    assert document.root_element.first_child.first_child.already_started
    assert parse_fragment(new_element(document, "div"), "<script></script>").first_child.already_started


def test_abort_drops_the_rest():
    document, parser = start("a<script></script>b")
    parser.run()
    parser.abort()
    parser.run_to_end("c")
    assert body_of(document) == "a<script></script>"


def test_plain_text_is_not_markup():
    document, parser = start()
    parser.start_plain_text()
    parser.run_to_end("\n<b>&amp;")
    assert body_of(document) == "<pre>\n&lt;b&gt;&amp;amp;</pre>"


def test_rewrite_applies_to_fed_and_written_text():
    document, parser = start("a", rewrite=str.upper)
    parser.write("b")
    parser.run_to_end("")
    assert body_of(document) == "AB"


@pytest.mark.parametrize(
    ("doctype", "mode"),
    [
        ("", "quirks"),
        ("<!DOCTYPE html>", "no-quirks"),
        ("<!DOCTYPE html junk>", "quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', "quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">', "limited-quirks"),
    ],
)
def test_the_doctype_sets_the_mode(doctype, mode):
    assert parse(doctype).mode == mode


def test_ids_are_indexed_but_not_inside_templates():
    assert set(parse("x<b id=a>1</b><div id=b><template><i id=c></i></template>").ids) == {"a", "b"}


def test_depth_is_capped_and_end_tags_still_match():
    document = parse("<div>" * 2000 + "</div>" * 2000 + "<p>")
    assert max(len(list(node.ancestors())) for node in document.descendants()) == MAX_DEPTH + 1
    assert document.root_element.last_child.last_child.local_name == "p"


def test_an_endless_character_reference_is_one_replacement_character():
    assert body_of(parse(f"&#{'9' * 10_000};")) == "\ufffd"


def test_the_node_limit_ends_the_parse():
    with pytest.raises(Terminated):
        parse("x" + "<b>x</b>" * 100, World(max_nodes=50))
