"""The edges of the ie7 profile. The corpus shows its ordinary use."""

import subprocess
import sys

import pytest

import emubrowser


def result_of(code, body="", url="http://example.test/", profile="ie7"):
    script = f"try {{ document.title = eval({code!r}) }} catch (e) {{ document.title = e.number || e.name }}"
    return emubrowser.render_html(f"<body>{body}<script>{script}</script>", url=url, profile=profile).title


def test_the_default_profile_has_none_of_it():
    code = "[typeof ActiveXObject, typeof attachEvent, typeof document.body.all, typeof document.forms, !document.all]"
    assert result_of(code, profile="chrome") == "undefined,undefined,undefined,object,true"


def test_the_default_profile_imports_none_of_it():
    program = (
        "import sys, emubrowser;"
        "emubrowser.render_html('<p><script>document.all.length; document.body.style; navigator.appName</script>');"
        "print([name for name in sys.modules if name.startswith(('hostobjects.legacy', 'hostobjects.intl', 'babel'))])"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize("version", ["", ".2.6", ".3.0", ".4.0", ".5.0", ".6.0"])
def test_every_version_of_msxml_is_installed(version):
    code = f"[new ActiveXObject('Msxml2.XMLHTTP{version}'), ActiveXObject('MSXML2.DOMDocument{version}')]"
    assert result_of(code + ".map(each => each.readyState)") == "0,4"


@pytest.mark.parametrize(
    "prog_id", ["Scripting.FileSystemObject", "WScript.Shell", "ADODB.Stream", "Msxml2.XMLHTTP.7.0", ""]
)
def test_no_other_control_is_installed(prog_id):
    assert result_of(f"new ActiveXObject('{prog_id}')") == "-2146827859"


def test_a_web_page_cannot_load_a_file_as_xml(tmp_path):
    (path := tmp_path / "private.xml").write_text("<private/>")
    code = f"var x = new ActiveXObject('Microsoft.XMLDOM'); x.async = false; [x.load('{path.as_uri()}'), x.xml]"
    assert result_of(code) == "false,"


def test_loading_xml_keeps_to_the_same_origin_policy(server):
    url = server.add("/data.xml", "<data/>")
    code = f"var x = new ActiveXObject('Microsoft.XMLDOM'); x.async = false; x.load('{url}')"
    assert result_of(code, url=server.url("/")) == "true"
    assert result_of(code, url=server.url("/").replace("127.0.0.1", "localhost")) == "false"


def test_vbscript_is_refused():
    assert result_of("execScript('x = 1', 'VBScript')") == "-2147024809"


@pytest.mark.parametrize("call", ["a.swapNode(b)", "b.swapNode(a)", "b.replaceNode(a)", "b.applyElement(a)"])
def test_a_move_that_would_make_a_cycle_changes_nothing(call):
    code = f"try {{ {call} }} catch (e) {{ [e.name, b.parentNode.id, a.parentNode.tagName] }}"
    assert result_of(code, "<div id=a><p id=b></p></div>") == "HierarchyRequestError,a,BODY"


@pytest.mark.parametrize("key", ["-1", "99", "NaN", "Infinity", "'9'.repeat(5000)", "null", "'a', -1"])
def test_a_collection_gives_null_for_what_it_lacks(key):
    assert result_of(f"String(document.all({key}))", "<p id=a>") == "null"


def test_a_handler_attached_twice_is_detached_once_at_a_time():
    code = """
        var calls = 0, count = function () { calls++ };
        a.attachEvent('onclick', count); a.attachEvent('onclick', count); a.click();
        a.detachEvent('onclick', count); a.click(); calls
    """
    assert result_of(code, "<p id=a>") == "3"


def test_a_function_may_be_declared_as_a_property():
    page = "<script>\nfunction window.onload() { document.title = 'loaded' }\n</script>"
    assert emubrowser.render_html(page, profile="ie7").title == "loaded"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("/*@cc_on!@*/false", "true"),
        ("var v = 0; /*@cc_on v = @_jscript_version; @*/ v", "5.7"),
        (
            "var v; /*@cc_on @*/ /*@if (@_jscript_version < 5) v = 1; @elif (@_win32) v = 2; @else v = 3; @end @*/ v",
            "2",
        ),
        ("var v; /*@cc_on @if (@_mac) v = 1; @else @*/ v = 2; /*@end @*/ v", "2"),
        ("/*@if (true) 1; @end @*/ 2", "2"),
    ],
)
def test_conditional_compilation(code, expected):
    assert result_of(code) == expected


def test_a_name_outside_a_form_is_a_global_variable():
    body = "<input name=loose value=a><input name=pair><input name=pair><form><input name=owned></form>"
    assert result_of("[loose.value, pair.length, typeof owned]", body) == "a,2,undefined"


def test_forms_have_item_and_tables_have_cells():
    body = "<form id=f><input name=q value=a></form><table id=t><tr><td>b<tr><th>c<td>d</table>"
    assert result_of("[f.item('q').value, f.item(0).name, t.cells.length, t.cells(2).innerText]", body) == "a,q,3,d"
