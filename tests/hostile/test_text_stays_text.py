import json
from xml.parsers import expat

import pytest
import turbohtml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree

import emubrowser

PARENTS = """div svg math mi mtext mglyph title desc foreignObject annotation-xml style script xmp iframe noembed
noframes noscript textarea plaintext template select table colgroup frameset br p a:b""".split()  # noqa: SIM905
ENDINGS = ["", "-->", "--!>", "?>", "]]>", '">', "'>", "\0", "\x1b[2J", "\ud800", "\ufffe", "&#0;", "<!--<script>"]
BUILD = """let parent = document.body;
for (const name of parents) parent = parent.appendChild(document.createElementNS('http://www.w3.org/1999/xhtml', name));
parent.append(text, new Comment(text), text.slice(0, 1));
parent.setAttribute('title', text);
try { parent.append(document.createProcessingInstruction('a', text)) } catch {}
try { document.prepend(document.implementation.createDocumentType('html', text, text)) } catch {}
document.scripts[0].remove()"""


@pytest.fixture(scope="module")
def browser():
    with emubrowser.Browser() as browser:
        yield browser


@settings(max_examples=80)
@given(st.lists(st.sampled_from(PARENTS), min_size=1, max_size=4), st.sampled_from(ENDINGS))
@example(["svg", "mi", "style"], "")
@example(["math", "title", "style"], "")
@example(["math", "mtext", "mglyph", "style"], "")
@example(["svg", "math", "mi", "style"], "")
@example(["svg", "p", "textarea"], "")
@example(["svg", "p", "title", "style"], "")
@example(["textarea", "style"], "")
@example(["template", "colgroup", "xmp"], "")
def test_text_never_becomes_markup(browser, parents, ending):
    for end_tags in "", "".join(f"</{name}>" for name in parents):
        data = json.dumps([parents, f"{ending}{end_tags}<img id=escaped><template id=escaped>"]).replace("<", "\\x3c")
        snapshot = browser.render_html(f"<body><script>const [parents, text] = {data}; {BUILD}</script>")
        assert "escaped" in snapshot.xml() or "iframe" in parents
        xml = snapshot.xml().encode()
        expat.ParserCreate().Parse(xml, True)
        assert etree.fromstring(xml).xpath("//*[@id]") == []
        reparsed = turbohtml.parse(snapshot.html(), scripting=True)
        assert reparsed.select("[id]") == [], snapshot.html()
        json.loads(snapshot.json().encode())
        snapshot.markdown().encode()


@pytest.mark.parametrize(
    "doctype",
    [
        "<!DOCTYPE a [<!ENTITY e SYSTEM '{}'>]>",
        "<!DOCTYPE a SYSTEM '{}'>",
        "<!DOCTYPE a [<!ENTITY % p SYSTEM '{}'> %p;]>",
    ],
)
def test_xml_resolves_no_external_entity(browser, site, tmp_path, doctype):
    entity = "<!ENTITY e 'TOPSECRET'>" if "ENTITY e" not in doctype else "TOPSECRET"
    (tmp_path / "entity").write_text(entity)
    for url in (tmp_path / "entity").as_uri(), site.add("/entity", entity):
        xml = doctype.format(url) + "<a>&e;</a>"
        (tmp_path / "page.xml").write_text(xml)
        parse = f"new DOMParser().parseFromString({json.dumps(xml)}, 'text/xml').documentElement.textContent"
        assert "TOPSECRET" not in browser.render(tmp_path / "page.xml").xml()
        assert "TOPSECRET" not in browser.render_html(f"<script>document.title = 1 + {parse}</script>").title
    assert site.seen == []
