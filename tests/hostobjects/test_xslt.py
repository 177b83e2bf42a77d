import pytest

import emubrowser
from hostobjects.xslt import transformation

SECRET = "a private word"


def stylesheet(template, top="", doctype=""):
    return (
        f'{doctype}<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform" '
        f'xmlns:e="http://exslt.org/common" extension-element-prefixes="e">{top}'
        f'<x:template match="/"><r>{template}</r></x:template></x:stylesheet>'
    )


def transform(sheet, source, parameters):
    """The output, or the complaint."""
    complaints = []
    return transformation.transform(sheet, source, parameters, "", complaints.append) or complaints[0]


def test_a_stylesheet_is_applied():
    assert transform(stylesheet('<x:value-of select="."/>'), "<a>b</a>", {}) == ("xml", "<r>b</r>")


@pytest.mark.parametrize("place", ["file", "server"])
def test_a_stylesheet_reads_and_writes_nothing(place, tmp_path, server):
    private = stylesheet("", f'<x:variable name="v">{SECRET}</x:variable>').replace('match="/"', 'name="n"')
    (tmp_path / "private.xml").write_text(private)
    url = (tmp_path / "private.xml").as_uri() if place == "file" else server.add("/private.xml", private)
    for attempt in (
        stylesheet(f"<x:value-of select=\"document('{url}')\"/>"),
        stylesheet('<x:value-of select="$v"/>', f'<x:include href="{url}"/>'),
        stylesheet("&e;", doctype=f'<!DOCTYPE x:stylesheet [<!ENTITY e SYSTEM "{url}">]>'),
        stylesheet(f'<e:document href="{url}">overwritten</e:document>'),
    ):
        assert SECRET not in str(transform(attempt, "<a/>", {}))
    assert (tmp_path / "private.xml").read_text() == private
    assert not server.requests


def test_a_runaway_stylesheet_fails():
    endless = '<x:for-each select="//*">' * 9 + "</x:for-each>" * 9
    assert "too much time" in transform(stylesheet(endless), f"<a>{'<b/>' * 99}</a>", {})


def test_entities_that_a_stylesheet_or_its_document_declares_are_expanded():
    sheet = stylesheet('&nbsp;<x:copy-of select="a"/>', doctype='<!DOCTYPE x:stylesheet [<!ENTITY nbsp "&#160;">]>')
    assert transform(sheet, '<!DOCTYPE a [<!ENTITY co "Acme">]><a>&co;</a>', {}).text == "<r>\xa0<a>Acme</a></r>"


def add_xml(server, path, text):
    return server.add(path, text, "text/xml")


def test_a_document_that_names_a_stylesheet_is_transformed_unless_scripts_are_off(server):
    add_xml(server, "/style.xml", stylesheet('<x:value-of select="a"/>'))
    url = add_xml(server, "/data.xml", '<?xml-stylesheet type="text/xsl" href="style.xml"?><a>b</a>')
    assert emubrowser.render(url).xpath("/r/text()") == emubrowser.render(url, js=False).xpath("/a/text()") == ["b"]


def test_a_framed_document_may_use_its_own_origins_stylesheet_and_not_its_parents(server):
    sheet = add_xml(server, "/style.xml", stylesheet(SECRET))
    for href, is_applied in ("style.xml", True), (sheet, False):
        framed = add_xml(server, f"/{is_applied}.xml", f'<?xml-stylesheet type="text/xsl" href="{href}"?><a/>')
        elsewhere = framed.replace("127.0.0.1", "localhost")
        page = emubrowser.render(server.add(f"/{is_applied}.html", f"<iframe src={elsewhere}></iframe>"))
        assert elsewhere != framed and (SECRET in page.xml()) == is_applied


def test_the_report_tells_why_a_document_was_not_transformed(server):
    sheet = add_xml(server, "/style.xml", stylesheet('<x:call-template name="absent"/>'))
    page = emubrowser.render(
        add_xml(server, "/data.xml", '<?xml-stylesheet type="text/xsl" href="style.xml"?><a>b</a>')
    )
    (error,) = page.report.errors
    assert (page.xpath("string(/a)"), error.url) == ("b", sheet)
    assert error.message.startswith("the XSLT stylesheet failed") and "absent" in error.message


def test_msxml_transforms_to_text_and_to_a_document_and_throws_if_it_cannot():
    sheet = stylesheet('<x:for-each select="//f"><x:value-of select="."/><x:text> </x:text></x:for-each>')
    script = f"""
        function load(text) {{ var xml = new ActiveXObject("Microsoft.XMLDOM"); xml.loadXML(text); return xml }}
        var funds = load('<?xml version="1.0" encoding="gb2312"?><a><f>华</f><f>夏</f></a>'), result = load("");
        console.log(funds.transformNode(load('{sheet}')));
        funds.transformNodeToObject(load('{sheet}'), result);
        console.log(result.documentElement.text);
        try {{ funds.transformNode(funds) }} catch (error) {{ console.log(error.number) }}"""
    report = emubrowser.render_html(f"<script>{script}</script>", profile="ie7").report
    text, from_document, complaint, number = (message.text for message in report.console)
    assert (text, from_document, number) == ("<r>华 夏 </r>", "华 夏", "-2147467259")
    assert complaint.startswith("the XSLT stylesheet failed")
