import pytest

from emubrowser.net.private import is_private_address
from hostobjects.network import NetworkError


def test_another_origin_must_agree_to_be_read(site, other, tab):
    with pytest.raises(NetworkError, match="no Access-Control-Allow-Origin"):
        tab.xhr(other.add("/closed", "secret"), site.origin)
    assert other.seen[0].headers["origin"] == site.origin
    url = other.add("/open", "data", access_control_allow_origin="*", access_control_expose_headers="X-A", x_a=1, x_b=2)
    response = tab.xhr(url, site.origin)
    assert (response.kind, response.header("x-a"), response.header("x-b")) == ("cors", "1", None)
    with pytest.raises(NetworkError, match="CORS"):
        tab.xhr(url, site.origin, credentials="include")
    with pytest.raises(NetworkError, match="not of the origin"):
        tab.xhr(url, site.origin, mode="same-origin")


def test_opaque_responses_are_emptied_for_data_only(site, other, tab):
    url = other.add("/", "secret")
    response = tab.xhr(url, site.origin, mode="no-cors")
    assert (response.kind, response.status, response.body, response.headers, response.url) == ("opaque", 0, b"", [], "")
    assert tab.load(url, origin=site.origin).body == b"secret"
    assert tab.xhr(site.add("/", status=302, location=url), redirect="manual").kind == "opaqueredirect"


def test_a_cached_response_is_checked_like_a_new_one(site, other, tab):
    url = other.add("/", "secret", cache_control="max-age=60")
    tab.xhr(url)
    with pytest.raises(NetworkError, match="CORS"):
        tab.xhr(url, site.origin)


def test_a_304_that_nobody_asked_for_is_checked_like_any_response(site, other, tab):
    with pytest.raises(NetworkError, match="CORS"):
        tab.xhr(other.add("/", status=304), site.origin)


def test_scripts_never_see_set_cookie(site, tab):
    assert tab.xhr(site.add("/", set_cookie="a=1")).header("set-cookie") is None


def test_preflights(site, other, tab):
    allow = {"allow_origin": site.origin, "allow_methods": "PUT", "allow_headers": "X-Key", "allow_credentials": "true"}
    url = other.add("/", **{"access_control_" + name: value for name, value in allow.items()})
    tab.session.write_cookie(url, "a=1", None)
    for _ in range(2):
        tab.xhr(url, site.origin, method="PUT", headers=[("x-key", "1")], credentials="include")
    sent = [(seen.method, seen.headers.get("cookie")) for seen in other.seen]
    assert sent == [("OPTIONS", None), ("PUT", "a=1"), ("PUT", "a=1")]
    with pytest.raises(NetworkError, match="header content-type is not allowed"):
        tab.xhr(url, site.origin, method="POST", headers=[("content-type", "application/json")])
    assert other.seen[-1].method == "OPTIONS"


def test_a_detour_through_another_origin_taints_the_request(site, other, tab):
    url = other.add("/", status=302, location=site.add("/home", "private"), access_control_allow_origin="*")
    with pytest.raises(NetworkError, match="CORS"):
        tab.xhr(url, site.origin)
    assert site.seen[0].headers["origin"] == "null"


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "169.254.1.1",
        "224.0.0.1",
        "::",
        "::1",
        "fe80::1",
        "fc00::1",
        "ff02::1",
        "::ffff:10.0.0.1",
        "::10.0.0.1",
        "64:ff9b::10.0.0.1",
        "2002:a00:1::",
    ],
)
def test_private_addresses(address):
    assert is_private_address(address)


def test_public_addresses():
    assert not any(map(is_private_address, ["93.184.216.34", "2606:2800::1", "64:ff9b::93.184.216.34"]))


def test_a_public_page_cannot_reach_a_private_address(site, other, tab, internet):
    internet.addresses["intranet.example"] = ["10.0.0.5"]
    public, inside = site.named("shop.example"), other.add("/", "secret", cache_control="max-age=60")
    tab.another().load(inside)  # This leaves a connection and a cache entry behind.
    site.add("/"), site.add("/hop", status=302, location=inside)
    tab.visit(public)
    attempts = [
        lambda: tab.load(inside, origin=public),
        lambda: tab.load(inside, "document", public, mode="navigate"),
        lambda: tab.load(inside, origin="null", top_url=public),
        lambda: tab.load(other.named("localhost"), origin=public),
        lambda: tab.load(other.named("intranet.example"), origin=public),
        lambda: tab.load(public + "/hop"),
        lambda: tab.another().visit(public + "/hop"),
    ]
    for attempt in attempts:
        with pytest.raises(NetworkError, match="private address"):
            attempt()
    assert len(other.seen) == 1
    assert "10.0.0.5" not in internet.dialed


def test_a_second_dns_answer_gains_a_page_nothing(site, tab, internet):
    site.add("/", connection="close")
    tab.visit(public := site.named("shop.example"))
    internet.addresses["shop.example"] = ["10.0.0.5"]
    with pytest.raises(NetworkError, match="private address"):
        tab.xhr(public)


def test_a_private_page_that_the_user_names_works_but_its_public_frame_gains_nothing(site, other, new_tab, internet):
    internet.addresses["intranet.example"] = ["10.0.0.5"]
    tab, inside, public = new_tab(), other.add("/", "fine"), site.named("widget.example")
    site.add("/")
    tab.visit(intranet := site.named("intranet.example"))
    assert tab.load(inside, origin=intranet).body == b"fine"
    tab.load(public, "frame", intranet, mode="navigate")
    for origin in (public, "null"):
        with pytest.raises(NetworkError, match="private address"):
            tab.load(inside, origin=origin, top_url=intranet)
    assert new_tab(allow_private=True).load(inside, origin=public).body == b"fine"


def test_supplied_markup_reaches_as_far_as_the_url_it_is_given(site, tab):
    tab.session.visit("about:blank")
    assert tab.load(site.add("/", "fine"), origin="null", top_url="about:blank").body == b"fine"
    (public := tab.another()).session.visit("http://shop.example/")
    with pytest.raises(NetworkError, match="private address"):
        public.load(site.origin, origin="null", top_url="http://shop.example/")


def test_mixed_content_and_other_protocols_ports_are_refused(site, tab, internet):
    with pytest.raises(NetworkError, match="plain HTTP"):
        tab.load(site.named("cdn.example"), origin="https://shop.example")
    internet.connect = None
    with pytest.raises(NetworkError, match="port 25"):
        tab.load("http://mail.example:25/")


def test_credentials_go_only_to_their_origin(site, other, new_tab):
    tab = new_tab(auth="me:pw", headers={"X-Key": "k", "Accept-Language": "de"}, body="a=1")
    tab.visit(site.add("/", status=307, location=other.add("/")))
    tab.xhr(site.add("/api"))
    tab.another().visit(other.origin)
    names = ("authorization", "x-key", "accept-language")
    sent = [(seen.method, *map(seen.headers.get, names)) for seen in site.seen + other.seen]
    assert sent == [
        ("POST", "Basic bWU6cHc=", "k", "de"),
        ("GET", "Basic bWU6cHc=", "k", "de"),
        ("POST", None, None, "de"),
        ("POST", None, "k", "de"),
    ]


def test_the_user_can_name_the_origin_for_credentials(site, other, new_tab):
    new_tab(auth="me:pw", headers=["X-Key: k"], auth_origin=other.origin).visit(
        site.add("/", status=302, location=other.add("/"))
    )
    assert {"authorization", "x-key"}.isdisjoint(site.seen[0].headers)
    assert {"authorization", "x-key"} <= other.seen[0].headers.keys()


def test_a_login_in_the_url_serves_the_page_and_is_not_shown(site, tab):
    assert tab.visit(site.add("/").replace("//", "//me:p%77@")).url == site.origin + "/"
    tab.load(site.add("/a.js"))
    assert [seen.headers["authorization"] for seen in site.seen] == ["Basic bWU6cHc="] * 2
