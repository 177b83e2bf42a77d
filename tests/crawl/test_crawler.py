"""What a Crawler's user can decide, and see."""

import threading

import pytest

from emubrowser import Crawler, UsageError

TREE = {"/": "a b", "/a": "a1 a2 b", "/b": "b1", "/a1": "deep"}
BREADTH_FIRST = ["/", "/a", "/b", "/a1", "/a2", "/b1", "/deep"]


@pytest.fixture(autouse=True)
def _tree(site):
    site.link(TREE)


def test_it_can_be_iterated_with_nothing_but_a_url(site):
    pages = {page.title: page for page in Crawler(site.root)}
    assert sorted(pages) == sorted(BREADTH_FIRST) == sorted(site.asked)
    assert (pages["/deep"].depth, pages["/deep"].referrer) == (3, site.origin + "/a1")
    assert pages["/b"].xpath("//a/@href") == ["/b1"]
    assert [(link.text, link.kind, link.source) for link in pages["/b"].links] == [("b1", "a", site.origin + "/b")]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, BREADTH_FIRST),
        ({"order": "depth"}, ["/", "/a", "/a1", "/deep", "/a2", "/b", "/b1"]),
        ({"priority": lambda link: "b" not in link.text}, ["/", "/b", "/b1", "/a", "/a1", "/a2", "/deep"]),
        ({"max_depth": 1}, ["/", "/a", "/b"]),
        ({"max_depth": 0}, ["/"]),
        ({"max_pages": 4}, BREADTH_FIRST[:4]),
        ({"exclude": "/a1$"}, ["/", "/a", "/b", "/a2", "/b1"]),
        ({"include": "/b"}, ["/", "/b", "/b1"]),
        ({"should_visit": lambda link: link.text != "a"}, ["/", "/b", "/b1"]),
        ({"link_predicate": lambda link: link.text != "a"}, ["/", "/b", "/b1"]),
        ({"expand": lambda page: ["deep"] if page.depth == 0 else None}, ["/", "/deep"]),
        (
            {"revisit": True, "max_depth": 2, "priority": lambda link: link.text == "a"},
            ["/", "/b", "/b1", "/a", "/a1", "/a2", "/b"],
        ),
    ],
)
def test_a_synchronous_crawl_visits_in_exactly_the_order(site, crawler, options, expected):
    assert site.paths(crawler(synchronous=True, **options)) == expected == site.asked


def test_max_pages_holds_with_pages_in_flight(site, crawler):
    site.link({"/": " ".join(f"p{number}" for number in range(30))})
    limited = crawler(max_pages=5, sitemaps=False)
    assert len(list(limited)) == len(site.asked) == 5
    assert (limited.state, limited.pages_left) == ("stopped", 26)


def test_depth_is_the_shortest_way_even_if_that_is_slow(site, crawler):
    site.link({"/": "slow a", "/a": "a1", "/a1": "far", "/slow": "far"})
    slow, passed = site.pages["/slow"], threading.Event()
    site.pages["/slow"] = lambda _: passed.wait(30) and slow
    pages = crawler(after_page=lambda page: (page.title == "/a1" and passed.set()) or None)
    assert [page.depth for page in pages if page.title == "/far"] == [2]


def test_a_subclass_and_classifiers_are_called_in_order(site, coordinator):
    calls = []

    def mark_links(page):
        calls.append("second")
        for link in page.links:
            link.labels |= page.labels if link.text.startswith("b") else set()

    def mark_page(page):
        calls.append("first")
        page.labels.add("wanted")

    mark_links.priority, mark_page.priority = 2, 1

    class Own(Crawler):
        def visit(self, page):
            calls.append(f"visit {page.title} {sorted(page.link.labels)}")

        def should_visit(self, link):
            return "wanted" in link.labels

        def page_predicate(self, page):
            return page.depth == 1

        def action(self, page):
            calls.append(f"action {page.title}")

    Own(site.root, coordinator=coordinator, classifiers=[mark_links, mark_page], max_depth=1).run()
    assert calls == ["first", "second", "visit / []", "first", "second", "visit /b ['wanted']", "action /b"]


def test_events_hooks_and_counts(site, crawler):
    site.link({"/": "a gone"})
    del site.pages["/gone"]
    events, hooks = [], []
    own = crawler(
        synchronous=True,
        max_depth=1,
        sitemaps=False,
        listeners=[lambda event: events.append(f"{event.kind} {event.link.text if event.link else ''}".strip())],
        on_start=lambda: hooks.append("start"),
        before_page=lambda link: hooks.append(f"before {link.text}"),
        after_page=lambda page: hooks.append(f"after {page.status}"),
        on_stop=lambda: hooks.append("stop"),
    )
    assert own.state == "cleared"
    assert site.paths(own) == ["/", "/a"]
    assert hooks == ["start", "before ", "after 200", "before a", "after 200", "before gone", "after 404", "stop"]
    assert events == [
        *("started", "queued", "retrieving", "queued a", "queued gone", "visited", "retrieving a"),
        *("skipped a1", "skipped a2", "skipped b", "visited a", "retrieving gone", "error gone", "stopped"),
    ]
    assert (own.pages_visited, own.links_tested, own.pages_left, own.active_workers) == (3, 5, 0, 0)
    assert own.skipped == {"too deep": 3}
    assert site.paths(own.skipped_links("too deep")) == ["/a1", "/a2", "/b"]
    assert own.visited(site.origin + "/a#part") and not own.visited(site.origin + "/b")


@pytest.mark.parametrize("hook", ["before_page", "after_page"])
def test_a_hook_that_returns_false_pauses_and_run_goes_on(site, crawler, hook):
    visited, calls = [], []
    own = crawler(
        synchronous=True,
        sitemaps=False,
        visit=visited.append,
        on_pause=lambda: calls.append("pause"),
        on_restart=lambda: calls.append("restart"),
        **{hook: lambda thing: not thing.url.endswith("/b" if hook == "before_page" else "/a")},
    )
    own.run()
    assert (own.state, site.paths(visited), site.asked) == ("paused", ["/", "/a"], ["/", "/a"])
    assert site.paths(own.queue) == ["/b", "/a1", "/a2"]
    own.run()
    assert (own.state, site.paths(visited), calls) == ("stopped", BREADTH_FIRST, ["pause", "restart"])


def test_on_start_and_on_stop_can_pause_too(site, crawler):
    own = crawler(on_start=lambda: False, on_stop=lambda: False)
    own.run()
    own.stop()
    assert (own.state, site.seen, site.paths(own.queue)) == ("paused", [], ["/"])


def test_leaving_a_loop_pauses_and_no_page_is_fetched_or_given_twice(site, crawler):
    own, titles = crawler(), []
    while own.state != "stopped":
        for page in own:
            titles.append(page.title)
            break
    assert sorted(titles) == sorted(site.asked) == sorted(BREADTH_FIRST)


@pytest.mark.parametrize(
    ("deed", "state", "then"), [("pause", "paused", 6), ("stop", "stopped", 0), ("clear", "cleared", 7)]
)
def test_another_thread_can_end_a_run_that_waits_for_a_server(site, crawler, deed, state, then):
    asked, answer, page = threading.Event(), threading.Event(), site.pages["/a"]
    site.pages["/a"] = lambda _: answer.wait(30) and page
    own = crawler(synchronous=True)
    own.listeners.append(lambda event: event.kind == "retrieving" and event.link.text == "a" and asked.set())
    runner = threading.Thread(target=own.run)
    runner.start()
    assert asked.wait(30)
    assert (own.state, own.active_workers) == ("running", 1)
    with pytest.raises(UsageError, match="already running"):
        own.run()
    getattr(own, deed)()
    runner.join(30)
    assert (own.state, own.visited(site.root), runner.is_alive()) == (state, deed != "clear", False)
    answer.set()
    assert len(list(own)) == then


def test_submit_revisits_and_survives_an_earlier_stop(site, crawler):
    def visit(page):
        if own.pages_visited == 0:
            own.stop()
            own.submit(site.origin + "/b1")
        elif own.pages_visited == 1:
            own.submit(page.url)

    own = crawler(visit=visit)
    assert site.paths(own) == ["/"]
    assert site.paths(own) == ["/b1", "/b1"]


def test_an_error_in_a_users_function_pauses_and_loses_no_page(site, crawler):
    faults, visited = [KeyError("mine")], []

    def visit(page):
        if page.title == "/b" and faults:
            raise faults.pop()
        visited.append(page.title)

    own = crawler(visit=visit)
    with pytest.raises(KeyError, match="mine"):
        own.run()
    assert own.state == "paused"
    own.run()
    assert sorted(visited) == sorted(BREADTH_FIRST)


@pytest.mark.parametrize("pauses", [False, True])
def test_a_timeout_is_recorded_and_pauses_only_on_request(site, crawler, pauses):
    site.pages["/a"] = "<title>Stuck</title><script>for (;;);</script>"
    late = []
    own = crawler(timeout=2, synchronous=True, on_timeout=lambda page: late.append(page) or not pauses)
    own.run()
    assert late[0].title == "Stuck" and late[0].error
    assert (own.state, own.visited(site.origin + "/b1")) == (("paused", False) if pauses else ("stopped", True))


def test_a_state_file_carries_a_crawl_on_and_takes_new_rules(site, crawler, tmp_path):
    state = tmp_path / "state"
    assert site.paths(crawler(state_file=state, synchronous=True, max_pages=2, max_depth=1)) == ["/", "/a"]
    assert state.stat().st_mode & 0o077 == 0
    with crawler(state_file=state, synchronous=True) as second:
        with pytest.raises(UsageError, match="another crawl"):
            crawler(state_file=state)
        assert site.paths(second) == BREADTH_FIRST[2:]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_dept": 1}, "no option called max_dept"),
        ({"max_depth": -1}, "0 or more"),
        ({"scope": "site"}, "must be one of"),
        ({"include": "("}, "not a regular expression"),
        ({"visit": 3}, "must be a function"),
        ({"name": "a\r\nb"}, "one line"),
        ({"search_form": "#f"}, "needs terms"),
        ({"body": "a=1"}, "only reads"),
        ({"prefixes": "ftp://x/"}, "not supported"),
    ],
)
def test_wrong_options_are_refused_at_once(crawler, options, message):
    with pytest.raises(UsageError, match=message):
        crawler(**options)


async def _async_visit(page):
    pass


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"visit": _async_visit}, "visit cannot be async"),
        ({"classifiers": [1]}, "each of classifiers must be a function"),
        ({"budget": -1}, "budget must be"),
        ({"expand": lambda page: "/a"}, "expand must give a list"),
        ({"expand": lambda page: [1]}, "expand gave 1"),
        ({"priority": lambda link: None}, "priority must give a number"),
        ({"priority": lambda link: float("nan")}, "priority must give a number"),
    ],
)
def test_a_wrong_function_is_named(crawler, options, message):
    with pytest.raises(UsageError, match=message):
        crawler(**options).run()


def test_a_listener_hears_that_the_terms_found_no_form(crawler):
    events = []
    crawler(terms=["fund"], listeners=events.append).run()
    assert [event.detail[:24] for event in events if event.kind == "error"] == ["no search form was found"]


def test_a_closed_crawler_says_so(site, crawler):
    with crawler() as closed:
        pass
    with pytest.raises(UsageError, match="the crawler is closed"):
        closed.visited(site.root)
