"""Which links a crawl follows, and what it takes along."""

import pytest

from emubrowser import Crawler, CrawlLink
from emubrowser.crawl.links import normalize
from emubrowser.crawl.policies import looks_dangerous

PNG = 200, {"Content-Type": "image/png"}, b"\x89PNG\0"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"/docs/a", "/docs/ab", "/docs/b", "/top"}),
        ({"scope": "subtree"}, {"/docs/a", "/docs/ab", "/docs/b"}),
        ({"scope": "prefix"}, {"/docs/a", "/docs/ab"}),
        ({"scope": "web"}, {"/docs/a", "/docs/ab", "/docs/b", "/top", "elsewhere"}),
    ],
)
def test_the_scope_is_that_of_the_root_after_its_redirects(site, other_site, coordinator, options, expected):
    site.link({"/docs/a": "docs/ab docs/b top"})
    site.pages["/docs/a"] += f"<a href={other_site.origin}/page>x</a>"
    other_site.pages = {"/": (302, {"Location": site.origin + "/docs/a"}, ""), "/page": "<title>elsewhere</title>"}
    assert {page.title for page in Crawler(other_site.root, coordinator=coordinator, **options)} == expected


def test_a_link_to_where_a_later_root_leads_is_followed(site, other_site, coordinator):
    site.pages = {"/": f"<a href={other_site.origin}/b>b</a>", "/old": (301, {"Location": other_site.root}, "")}
    other_site.link({"/": "", "/b": ""})
    pages = Crawler(site.root, site.origin + "/old", coordinator=coordinator, synchronous=True)
    assert other_site.paths(pages) == [site.root, "/", "/b"]


def test_several_roots_and_prefixes(site, other_site, coordinator):
    site.link({"/": "x/1 y/1"})
    other_site.link({"/": "z"})
    assert len(list(Crawler(site.root, [other_site.root], coordinator=coordinator))) == 5
    assert site.paths(Crawler(site.root, coordinator=coordinator, prefixes=site.root + "y/")) == ["/", "/y/1"]


@pytest.mark.parametrize(
    ("links", "expected"),
    [("hyperlinks", {"/"}), ("images", {"/", "/i.png"}), ("all", {"/", "/i.png", "/s.css", "/big.png"})],
)
def test_link_types(site, crawler, links, expected):
    site.pages = {
        "/": "<link rel=stylesheet href=s.css><img src=i.png><a href=big.png>x</a><a href=mailto:a@b.example>x</a>",
        "/s.css": (200, {"Content-Type": "text/css"}, "a {}"),
        **dict.fromkeys(["/i.png", "/big.png"], PNG),
    }
    errors = []
    pages = list(crawler(links=links, after_page=lambda page: errors.append(page.error)))
    assert set(site.paths(pages)) == expected and not any(errors)
    assert all(page.source == PNG[2] for page in pages if page.url.endswith(".png"))


def test_download_limits(site, crawler):
    site.link({"/": "a b c d"})
    site.pages["/a"] = "x" * 5000
    errors = []
    crawler(max_bytes=1000, after_page=lambda page: errors.append(page.error)).run()
    assert ["larger than" in error for error in errors if error] == [True]
    spent = crawler(budget="2KB", synchronous=True)
    assert site.paths(spent) == ["/", "/a"] and spent.pages_left


def test_pages_that_only_tidy_their_query_stay_apart(site, crawler):
    site.link({"/": "item?id=1 item?id=2"})
    site.pages["/item"] = "<script>document.title = location.search; history.replaceState(0, '', '/item')</script>"
    assert sorted(page.title for page in crawler()) == ["/", "?id=1", "?id=2"]


def test_endless_calendars_and_paths_end(site, crawler):
    def month(request):
        number = int(request.target.partition("=")[2])
        return f"<a href='?month={number + 1}'>On</a>"

    site.link({"/": "calendar?month=1 x/"})
    site.pages |= {"/calendar": month, **{"/x/" + "more/" * count: "<a href=more/>x</a>" for count in range(30)}}
    own = crawler(max_depth=1000, max_calendar=6)
    own.run()
    assert own.skipped == {"an endless calendar": 1, "an endless URL": 1}
    assert own.pages_visited == 1 + 7 + 4


def test_a_password_goes_only_to_the_roots_origin(site, other_site, coordinator):
    site.link({"/": "a"})
    site.pages["/"] += f"<a href={other_site.root}>x</a>"
    other_site.link({"/": "b"})
    root = site.root.replace("//", "//ann:se%20cret@")
    pages = list(Crawler(root, coordinator=coordinator, scope="web", headers={"X-Key": "k"}))
    assert len(pages) == 4 and not any("ann" in page.url for page in pages)
    assert {(each.headers["Authorization"], each.headers["X-Key"]) for each in site.seen} == {
        ("Basic YW5uOnNlIGNyZXQ=", "k")
    }
    assert {(each.headers["Authorization"], each.headers["X-Key"]) for each in other_site.seen} == {(None, None)}


@pytest.mark.parametrize("robots", ["all", "ignore"])
def test_a_public_pages_link_does_not_lead_into_the_users_network(site, other_site, crawler, robots):
    site.link({"/": ""})
    errors = []
    own = crawler(robots=robots, after_page=lambda page: errors.append(page.error))
    own.submit(CrawlLink(other_site.root, kind="a", referrer="http://public.example/", may_reach_private=False))
    own.run()
    assert other_site.seen == [] and ["private" in error for error in errors if error] == [True]


def test_half_a_surrogate_pair_in_a_links_text_does_no_harm(site, crawler):
    site.link({"/b": "a"})
    site.pages["/"] = (
        "<b id=b onclick=\"location = '/a'\"></b><script>b.textContent = '\\ud800'; throw '\\ud800'</script>"
    )
    own = crawler()
    assert site.paths(own) == ["/", "/a"] and own.report().encode()


def test_cookies_are_kept_renewed_removed_and_saved(site, crawler, tmp_path):
    site.pages = {
        "/": (200, {"Set-Cookie": "id=1"}, "<a href=a>x</a><script>document.cookie = 'own=1'</script>"),
        "/a": (200, {"Set-Cookie": "id=2"}, "<a href=b>x</a><script>document.cookie = 'own=; max-age=0'</script>"),
        "/b": "",
    }
    crawler(sitemaps=False, cookie_jar=tmp_path / "jar.txt").run()
    assert [each.headers["Cookie"] for each in site.seen[1:]] == [None, "id=1; own=1", "id=2"]
    assert (tmp_path / "jar.txt").read_text().endswith("id\t2\n")


@pytest.mark.parametrize(
    ("options", "is_harmed"),
    [({"auth": "a:b"}, False), ({"auth": "a:b", "follow_dangerous": True}, True), ({}, True)],
)
def test_with_a_login_dangerous_links_are_not_followed(site, crawler, options, is_harmed):
    site.pages = {
        "/": "<a href=x7><img src=icon></a> <a href=x7>Remove</a> <a href=bye>Bye</a>",
        "/bye": (302, {"Location": "/account/sign-out"}, ""),
    }
    crawler(**options).run()
    assert ("/x7" in site.asked, "/account/sign-out" in site.asked) == (is_harmed, is_harmed)


def test_a_form_that_posts_is_submitted_only_if_named(site, crawler):
    site.pages = {
        "/": "<form id=f method=post action=/find><input type=search name=q></form>",
        "/find": lambda request: f"<title>{request.body.decode()}</title>",
    }
    assert len(list(crawler(terms=["a"]))) == 1 and "/find" not in site.asked
    titles = [page.title for page in crawler(terms=["a", "delete"], search_form="#f", auth="a:b") if page.term]
    assert sorted(titles) == ["q=a", "q=delete"]


def test_a_next_button_that_navigates_is_a_link_like_any_other(site, crawler):
    for number in range(1, 5):
        site.pages[f"/{number}"] = f"<title>{number}</title><button onclick=\"location='/{number + 1}'\">Next</button>"
    site.link({"/": "1"})
    assert [page.title for page in crawler(exclude="/4")] == ["/", "1", "2", "3"]
    assert site.asked == ["/", "/1", "/2", "/3"]


def test_a_named_control_turns_pages_past_the_depth_limit(site, crawler):
    site.link({"/": "2", "/2": "3", "/3": "4"})
    pages = crawler(next="a", max_depth=0, max_turns=2)
    assert [(page.title, page.number) for page in pages] == [("/", 1), ("/2", 2), ("/3", 3)]


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("/a?y=1&x=2", "/a?x=2&y=1", True),
        ("/a?x=1&x=2", "/a?x=2&x=1", False),
        ("/%7ea%2f", "/~a%2F", True),
        ("/a%2Fb", "/a/b", False),
        ("/a;jsessionid=1?utm_source=x#top", "/a", True),
        ("/a#/", "/a", True),
        ("/a#/b", "/a", False),
        ("/a#!b", "/a#!c", False),
    ],
)
def test_when_two_urls_are_one_page(one, other, is_same):
    assert (normalize("http://h" + one) == normalize("http://h" + other)) == is_same


@pytest.mark.parametrize(
    "phrase", ["/deleteItem", "/?do=log_out", "/order/5/cancel", "/cart/add", "/ 退出", "/ Buy now"]
)
def test_what_looks_dangerous(phrase):
    assert looks_dangerous(*f"http://h{phrase}".split(" ", 1))


@pytest.mark.parametrize("phrase", ["/delivery", "/payload", "/list Cancel", "/blog/outside", "/login Sign in"])
def test_what_looks_harmless(phrase):
    assert not looks_dangerous(*f"http://h{phrase}".split(" ", 1))


@pytest.mark.parametrize(
    "markup",
    [
        "<a href=/x class=btn-logout></a>",
        "<a href=/x><i class='fa fa-sign-out'></i></a>",
        "<a href=/x aria-label='Delete post'>X</a>",
        "<a href=/x data-method=delete>X</a>",
        "<a href=/x data-confirm='Sure?'>Reset</a>",
        """<a href=/x onclick="return confirm('Sure?')">X</a>""",
        """<button onclick="fetch('/x/delete')">Next</button>""",
    ],
)
def test_with_a_login_danger_is_known_without_a_telling_text(site, crawler, markup):
    site.pages["/"] = markup + "<a href=/fine class=btn title=Details><i class='fa fa-eye'></i></a>"
    crawler(auth="ann:sesame").run()
    assert site.asked == ["/", "/fine"]


@pytest.mark.parametrize(
    "markup",
    [
        "<b>B</b><script>document.querySelector('b').addEventListener('click', () => location = '/found')</script>",
        "<b>B</b><script>document.querySelector('b').setAttribute('onmousedown', `location = '/found'`)</script>",
        "<a href=\" JavaScript:location = '/found'\">A</a><script></script>",
        "<button>B</button><script>onclick = () => location = '/found'</script>",
        "<p></p><script>document.querySelector('p').attachShadow({mode: 'closed'}).innerHTML = "
        "`<b onclick=\"location = '/found'\">B</b>`</script>",
    ],
)
def test_a_pages_only_handler_is_not_overlooked(site, crawler, markup):
    site.pages["/"] = markup
    crawler().run()
    assert site.asked == ["/", "/found"]
