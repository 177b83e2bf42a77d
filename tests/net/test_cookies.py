import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emubrowser.errors import UsageError
from emubrowser.net.addresses import target_of
from emubrowser.net.cookie_files import load_cookies
from emubrowser.net.cookies import CookieJar

SHOP = "https://www.shop.co.uk/a/b"
NETSCAPE = "# Netscape HTTP Cookie File\n\n#HttpOnly_.shop.co.uk\tTRUE\t/\tTRUE\t4102444800\tid\t1 2\nwww.shop.co.uk\tFALSE\t/a\tFALSE\t0\tempty\t\n"  # noqa: E501
EXPORT = [
    {
        "name": "id",
        "value": "1 2",
        "domain": ".shop.co.uk",
        "secure": True,
        "httpOnly": True,
        "expirationDate": 4102444800.5,
    },
    {"name": "empty", "value": "", "domain": "www.shop.co.uk", "path": "/a", "expires": -1, "sameSite": None},
]


def sent(*cookies, source=SHOP, to=SHOP, context="same-site"):
    jar = CookieJar()
    for cookie in cookies:
        jar.receive(cookie, target_of(source))
    return jar.header(target_of(to), context)


@pytest.mark.parametrize(
    ("cookies", "header"),
    [
        ([" a = 1 ", "bare", "b=x=y"], "a=1; bare; b=x=y"),
        (["a=1; Path=/", "b=2", "c=3; path=/", "a=4; path=/"], "b=2; a=4; c=3"),
        (["a=1", "a=; Max-Age=0"], ""),
        (["a=1", "a=; expires=Thu, 01-Jan-70 00:00:00 GMT"], ""),
        (["a=1; Max-Age=9; Expires=Sun Nov  6 08:49:37 1994", "b=1; Expires=soon"], "a=1; b=1"),
        (["a=1; Domain=co.uk", "b=1; Domain=op.co.uk", "c=1; Domain=.SHOP.co.uk"], "c=1"),
        (["__Host-a=1; Secure", "__Host-b=1; Secure; Path=/", "__secure-c=1", "=__Host-d"], "__Host-b=1"),
        (["a=1; SameSite=None", "b=\x01", "c=" + "x" * 4096, "="], ""),
    ],
)
def test_storage_rules(cookies, header):
    assert sent(*cookies) == header


@pytest.mark.parametrize(
    ("host", "suffix"), [("me.github.io", "github.io"), ("a.xn--55qx5d.cn", "xn--55qx5d.cn"), ("a.b.ck", "b.ck")]
)
def test_no_cookie_spans_a_public_suffix(host, suffix):
    assert sent(f"a=1; Domain={suffix}", f"b=1; Domain={host}", source=f"http://{host}/", to=f"http://{host}/") == "b=1"


@pytest.mark.parametrize(
    ("context", "header"),
    [
        ("same-site", "s=; l=; d=; n="),
        ("navigation", "l=; d=; n="),
        ("unsafe-navigation", "d=; n="),
        ("cross-site", "n="),
    ],
)
def test_same_site(context, header):
    assert sent("s=; SameSite=Strict", "l=; SameSite=Lax", "d=", "n=; SameSite=None; Secure", context=context) == header


def test_plain_http_cannot_shadow_a_secure_cookie():
    jar = CookieJar()
    jar.receive("a=safe; Secure", target_of(SHOP))
    jar.receive("a=planted; Domain=shop.co.uk", target_of(SHOP.replace("https", "http")))
    assert pickle.loads(pickle.dumps(jar)).header(target_of(SHOP)) == "a=safe"


def test_a_full_jar_drops_what_has_expired_and_then_what_was_set_longest_ago():
    jar, target = CookieJar(), target_of(SHOP)
    for name in ["login", "renewed", *range(178)]:
        jar.receive(f"{name}=1", target)
    list(jar)[-1].expires = 1.0
    jar.receive("renewed=2", target), jar.receive("new=1", target)
    assert jar.header(target).startswith("login=1; renewed=2; 0=1")
    jar.receive("newer=1", target), jar.receive("newest=1", target)
    assert jar.header(target).startswith("renewed=2; 1=1")


def test_a_full_jar_keeps_the_domain_that_is_in_use():
    jar, target = CookieJar(), target_of(SHOP)
    jar.receive("login=1", target)
    for number in range(3000):
        jar.receive("a=1", target_of(f"https://site{number}.example/"))
        assert jar.header(target) == "login=1"


def test_a_jar_does_not_grow_without_end():
    assert sent(*(f"c{number}=1" for number in range(500))).count("=") == 180


hosts = st.builds(lambda labels, end: [*labels, *end], st.lists(st.sampled_from(["a", "b", "ab"]), max_size=2),
                  st.sampled_from([["a", "com"], ["ba", "com"], ["a", "co", "uk"]]))  # fmt: skip
paths = st.lists(st.sampled_from(["x", "xy"]), max_size=2)


@given(hosts, hosts, st.none() | st.integers(1, 4), paths, paths, st.booleans(), st.booleans())
def test_a_cookie_goes_exactly_where_its_scope_says(source, to, domain_labels, path, to_path, secure, https):
    cookie = f"a=1; Path=/{'/'.join(path)}" + "; Secure" * secure
    in_scope = to == source
    if domain_labels is not None:
        domain = source[-domain_labels:]
        cookie += f"; Domain={'.'.join(domain)}"
        in_scope = domain not in (["com"], ["uk"], ["co", "uk"]) and to[-len(domain) :] == domain
    expected = in_scope and to_path[: len(path)] == path and (https or not secure)
    url = f"{'https' if https else 'http'}://{'.'.join(to)}/{'/'.join(to_path)}"
    assert sent(cookie, source=f"https://{'.'.join(source)}/", to=url) == ("a=1" if expected else "")


def test_cookies_travel_between_server_and_script(site, tab):
    tab.visit(site.add("/", status=302, location=site.add("/in"), set_cookie=["id=1; HttpOnly", "theme=dark"]))
    assert site.seen[1].headers["cookie"] == "id=1; theme=dark"
    tab.session.write_cookie(site.origin, "id=forged", site.origin)
    tab.session.write_cookie(site.origin, "name=é", site.origin)
    assert tab.session.read_cookies(site.origin, site.origin) == "theme=dark; name=é"
    assert tab.session.read_cookies(site.origin, "https://elsewhere.example/") == ""
    tab.xhr(site.origin + "/in"), tab.xhr(site.origin + "/in", credentials="omit")
    assert [seen.headers.get("cookie") for seen in site.seen[2:]] == ["id=1; theme=dark; name=Ã©", None]


@pytest.mark.parametrize(
    "data",
    [
        NETSCAPE.encode(),
        NETSCAPE.replace("\n", "\r\n").encode("utf-8-sig"),
        NETSCAPE.encode("utf-16"),
        NETSCAPE.replace("\t", "    ").encode(),
        "\n".join('"' + line.replace("\t", '"\t"') + '"' for line in NETSCAPE.splitlines()).encode(),
        json.dumps(EXPORT).encode(),
        json.dumps({"cookies": EXPORT, "origins": []}).encode("utf-16"),
    ],
)
def test_cookie_files_as_people_save_them(tmp_path, data):
    (path := tmp_path / "cookies").write_bytes(data)
    jar = CookieJar(load_cookies(str(path)))
    assert jar.header(target_of(SHOP)) == "empty=; id=1 2"
    assert jar.header(target_of("https://shop.co.uk/a")) == "id=1 2"
    assert jar.header(target_of(SHOP), for_script=True) == "empty="


@pytest.mark.parametrize(
    "line", ['a.example\tFALSE\t/\tFALSE\t0\tid\t"1"', '"a.example"\t"FALSE"\t"/"\t"FALSE"\t"0"\t"id"\t"""1"""']
)
def test_a_value_keeps_its_own_quotation_marks(tmp_path, line):
    (path := tmp_path / "cookies.txt").write_text(line)
    assert [cookie.value for cookie in load_cookies(str(path))] == ['"1"']


def test_a_bad_cookie_file_is_refused_by_line_without_quoting_it(tmp_path):
    (path := tmp_path / "cookies.txt").write_text(NETSCAPE + "session=hunter2\n")
    with pytest.raises(UsageError, match="line 5") as caught:
        load_cookies(str(path))
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("name", ["jar.txt", "jar.json"])
def test_a_jar_carries_a_login_to_the_next_run(site, new_tab, tmp_path, name):
    path = tmp_path / name
    first = new_tab(cookies=path, cookie_jar=path)
    first.visit(site.add("/", set_cookie=["id=1; HttpOnly", "bare"]))
    first.client.close()
    assert path.stat().st_mode & 0o077 == 0
    new_tab(cookies=path).visit(site.origin)
    assert site.seen[1].headers["cookie"] == "id=1; bare"
