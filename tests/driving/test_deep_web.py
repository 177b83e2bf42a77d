"""Finding forms, searching with them, and turning the pages of the results."""

import json

import pytest

from emubrowser.errors import ActionError

SCRIPT_PAGER = """<ul id=list></ul><span id=clock></span>%s<script>
  let number = 0;
  function turn() { number = Math.min(number + 1, 3); list.innerHTML = `<li>item ${number}` }
  turn();
  setInterval(() => clock.textContent = Date.now(), 1000)</script>"""


def items(snapshots):
    return [each.xpath("string(//li)") for each in snapshots]


def echoed(page):
    return json.loads(page.snapshot().text())


@pytest.mark.parametrize(
    ("markup", "kind"),
    [
        ("<form><input name=q></form>", "search"),
        ("<form><input name=x><input type=submit value=搜索></form>", "search"),
        ("<form role=search><textarea name=x></textarea></form>", "search"),
        ("<input type=search>", "search"),
        ("<form><input name=q><input type=password></form>", "login"),
        ("<form><input name=q><input autocomplete=cc-number></form>", "payment"),
        ("<form method=POST><input name=q></form>", "post"),
        ("<form><input name=q><button formmethod=post>Search</button></form>", "post"),
        ("<form action=/subscribe><input name=text></form>", "other"),
        ("<form><input name=keyword><button>Delete</button></form>", "other"),
        ("<form><input name=city></form>", "other"),
    ],
)
def test_a_form_is_known_by_its_kind(open_page, markup, kind):
    assert [form.kind for form in open_page(markup).forms()] == [kind]


def test_the_likeliest_search_form_comes_first_from_any_frame(open_page, server):
    server.add("/box", "<form hidden><input name=q></form><p><form action=/api/echo target=_top><input name=wd></form>")
    page = open_page("<form><input name=user><input type=password></form><iframe src=/box></iframe>")
    best, *rest = page.forms()
    path = "/html[1]/body[1]/form[2]"
    assert best == ("search", "get", server.url("/api/echo"), path, f"{path}/input[1]", "wd", 1)
    assert [form.kind for form in rest] == ["search", "login"]
    page.search("fund", best)
    assert page.url == server.url("/api/echo?wd=fund")


@pytest.mark.parametrize(
    "markup",
    [
        "<form action=/found><input name=q value=Search></form>",
        "<form action=/found target=_blank><input name=q><button>Go</button></form>",
        "<form action=/found><input name=q><input type=text></form>",
        "<form onsubmit=\"action = '/found'\"><input name=q></form>",
        "<form action=/wrong><input name=q><input type=button value=Go onclick=form.action='/found';form.submit()>",
        "<p><input id=q><a href=\"javascript:void window.open('/found?q=' + q.value)\">查询</a>",
        "<input type=search onkeyup=\"if (event.keyCode == 13) location = '/found?q=' + value\">",
        "<form action=/found><input name=q oninput='setTimeout(() => b.disabled = false)'><button id=b disabled>",
    ],
)
def test_a_term_goes_through_the_pages_scripts_in_its_charset(open_page, server, markup):
    server.add("/found", "results")
    page = open_page(markup, "gbk")
    page.search("基金")
    assert page.url == server.url("/found?q=%BB%F9%BD%F0")
    assert len(server.requests) == 2


def test_a_form_that_posts_is_submitted_only_when_named(open_page, server):
    page = open_page("<form method=post action=/api/echo><input name=other><input name=q></form>")
    with pytest.raises(ActionError, match="no search form"):
        page.search("fund")
    with pytest.raises(ActionError, match="only if it is named"):
        page.search("fund", page.forms()[0])
    assert len(server.requests) == 1
    page.search("fund", "form", "[name=other]")
    assert echoed(page)["body"] == "other=fund&q="


def test_the_scripts_of_a_form_that_was_not_named_cannot_write(open_page, server):
    page = open_page("<form onsubmit=\"fetch('/a', {method: 'PUT'}); this.method = 'post'\"><input name=q></form>")
    page.search("fund")
    assert server.requests == ["GET /page.html"]
    assert [each.outcome for each in page.report.requests[1:]] == ["blocked", "blocked"]
    page.evaluate("fetch('/mine', {method: 'PUT'})")
    assert server.requests[1:] == ["PUT /mine"]


@pytest.mark.parametrize(
    "control",
    [
        "<a href='javascript:turn()'>下一页</a>",
        "<button onclick=turn()>Next ›</button><button onclick='number = 9; turn()'>»</button>",
        "<div class=carousel><button>Next</button></div><span class=pager-next onclick=turn()></span>",
        "<input type=button value='Load more' onclick='setTimeout(turn, 2000)'>",
    ],
)
def test_pages_are_turned_until_only_the_clock_changes(open_page, control):
    page = open_page(SCRIPT_PAGER % control)
    assert page.has_next_page(scripted=True)
    assert items(page.paginate()) == ["item 1", "item 2", "item 3"]


def test_a_named_control_and_the_most_pages(open_page):
    page = open_page(SCRIPT_PAGER % "<b onclick=turn()>Onwards</b>")
    assert not page.has_next_page()
    assert items(page.paginate("//b", max_pages=2)) == ["item 1", "item 2"]


def test_links_are_followed_until_they_go_round_and_do_not_count_as_scripted(open_page, server):
    server.add("/second", "<li>two<a rel=next href=/page.html></a>")
    page = open_page("<li>one<a rel=next href=/second></a>")
    assert not page.has_next_page(scripted=True)
    assert items(page.paginate()) == ["one", "two"]


def test_a_pager_that_counts_on_past_the_end_is_not_followed_for_ever(open_page):
    page = open_page("""<li>last</li><a id=a>Next</a>
      <script>a.href = `?p=${+new URLSearchParams(location.search).get("p") + 1}`</script>""")
    assert items(page.paginate()) == ["last"]


@pytest.mark.parametrize(
    "control", ["<button disabled>Next", "<li class='next disabled'><a href=#>Next", "<a href=x hidden>Next"]
)
def test_a_control_that_is_off_marks_the_last_page(open_page, control):
    assert not open_page(control).has_next_page()


def test_a_control_that_was_not_named_may_post_only_if_allowed(open_page, server):
    page = open_page("<form method=post action=/api/echo><button name=page value=2>Next</button></form>")
    assert page.next_page() is None
    assert server.requests == ["GET /page.html"]
    assert page.next_page(allow_writes=True) is not None
    assert echoed(page)["body"] == "page=2"


def test_another_frames_pager_does_not_continue_the_turning(open_page, server):
    server.add("/other", "<p id=n>1</p><button onclick=n.textContent++>Next</button>")
    pager = "<button onclick='turn(); disabled = number == 3'>Next</button>"
    page = open_page(SCRIPT_PAGER % pager + "<iframe src=/other></iframe>")
    assert items(page.paginate(max_pages=6)) == ["item 1", "item 2", "item 3"]
