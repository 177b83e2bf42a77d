import pytest

from hostobjects.xslt.transformation import transform

SECRET = "a private word"


def stylesheet(template, top="", doctype=""):
    return (
        f'{doctype}<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform" '
        f'xmlns:e="http://exslt.org/common" extension-element-prefixes="e">{top}'
        f'<x:template match="/"><r>{template}</r></x:template></x:stylesheet>'
    )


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
    assert transform(stylesheet(endless), f"<a>{'<b/>' * 99}</a>", {}) is None
