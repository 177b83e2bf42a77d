"""Every declared member can be bound, and the bridge stays out of scripts' reach."""

import __future__

from importlib import import_module

import pytest

import emubrowser
from emubrowser.engine.binder.members import describe
from emubrowser.engine.binder.stubs import CALLS, stub_source
from emubrowser.engine.binder.trampolines import trampoline_maker
from emubrowser.loading.missing_apis import ABSENT_APIS
from hostobjects.idl.catalog import PATH, catalog, interface_named
from hostobjects.idl.write_catalog import catalog_text
from tests.console import console_of


def logged(script, **options):
    return console_of(f"<body><script>{script}</script>", "https://localhost/", **options)


def test_every_interface_postpones_its_annotations():
    """The binder would pass over the `Readonly` and `Writable` fields of one that does not."""
    modules = set(catalog()["interfaces"].values())
    assert [
        name for name in modules if vars(import_module(name)).get("annotations") is not __future__.annotations
    ] == []


def test_the_catalog_matches_the_source():
    with open(PATH, encoding="utf-8") as file:
        assert file.read() == catalog_text(), "run: python -m hostobjects.idl.write_catalog"


@pytest.mark.parametrize("profile", ["chrome", "ie7"])
def test_every_member_has_a_trampoline(profile):
    first = len(CALLS)
    for name in catalog()["interfaces"]:
        stub_source(describe(interface_named(name), profile), profile)
    assert len([trampoline_maker(call) for call in CALLS[first:]]) > 2000


def test_every_global_installs_under_its_own_name():
    names = [name for name, (_, exposed, only) in catalog()["globals"].items() if exposed != "worker" and not only]
    assert logged(f"console.log({names}.filter(name => !window[name]).length)") == ["0"]


def test_nothing_listed_as_absent_exists():
    with open(ABSENT_APIS, encoding="ascii") as file:
        names = [name.rstrip("!").split(".") for name in file.read().split()]
    has = "([a, b]) => b ? [window[a], window[a].prototype].some(o => o && Object.hasOwn(o, b)) : a in window"
    assert logged(f"console.log({names}.filter({has}).join())") == [""], "run: python docs/generate_support.py"


def test_interfaces_are_installed_only_when_touched():
    with emubrowser.Browser() as browser, browser.open_html("<script>new URL('a:b')</script>") as page:
        installed = {cls.__name__ for cls in page.document.window.realm.installer._kinds}
    assert "URL" in installed
    assert not installed & {"XMLHttpRequest", "Range", "HTMLElement"}


def test_a_stack_trace_gives_away_no_function():
    script = """
        Error.prepareStackTrace = (_, sites) => sites.map(site => typeof site.getFunction());
        document.createTextNode({ toString() { console.log([...new Set(new Error().stack)].join()); return ""; } });
    """
    assert logged(script) == ["undefined"]


def test_patched_builtins_do_not_break_the_bridge():
    script = """
        const log = console.log;
        for (const holder of [String.prototype, Array.prototype, Function.prototype, Reflect, JSON, Map.prototype])
          for (const key of Object.getOwnPropertyNames(holder)) try { holder[key] = null } catch {}
        Object.prototype.get = Object.prototype.value = 1;
        document.body.append(document.createElement("td"), "a\\0");
        log(document.body.childNodes[1].tagName, document.body.lastChild.data === "a\\0" ? "same" : "changed");
    """
    assert logged(script) == ["TD same"]


@pytest.mark.parametrize("body", ["f()", "dispatchEvent(new Event('x'))", "document.createTextNode({ toString: f })"])
def test_deep_recursion_is_a_range_error(body):
    script = f"""
        let name;
        function f() {{ try {{ {body} }} catch (e) {{ name ??= e.name }} }}
        onerror = (_, __, ___, ____, error) => {{ name ??= error.name }};
        addEventListener("x", f), f();
        document.title = name;
    """
    assert emubrowser.render_html(f"<script>{script}</script>").title == "RangeError"
