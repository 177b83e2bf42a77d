"""Targets, actions, scripts and navigation in a live page."""

import asyncio

import pytest

import emubrowser
from emubrowser.errors import ActionError, LoadError, UsageError

NAMES_ITSELF = "<script>onclick = event => document.title = event.composedPath()[0].id</script>"


@pytest.mark.parametrize(
    ("target", "found"),
    [
        ("b", "shown"),
        ("//b[1]", "hidden"),
        ("(//b)[3]", "last"),
        ("xpath=html/body/b[2]/text()", "shown"),
        ("css=u", "shadowed"),
        ("#late", "late"),
    ],
)
def test_a_target_is_the_first_visible_match(open_page, target, found):
    page = open_page(f"""<style>#hidden {{ display: none }}</style><b id=hidden>a</b><b id=shown>b</b><b id=last>c</b>
      <p><template shadowrootmode=open><u id=shadowed>d</u></template></p>{NAMES_ITSELF}
      <script>setTimeout(() => document.body.innerHTML += "<i id=late>e</i>", 20000)</script>""")
    page.click(target)
    assert page.snapshot().title == found


def test_frames_are_searched_and_can_be_chosen(open_page, server):
    inner = server.add("/inner", "<input id=only><input class=both>")
    page = open_page("<input class=both><iframe name=side src=/inner></iframe>")
    assert page.frames == [(0, "", page.url, None), (1, "side", inner, 0)]
    page.fill("#only", "a")
    page.fill(".both", "b", frame="side")
    page.type("/html/body/iframe/html/body/input[1]", "c", frame=0)
    values = "[...document.querySelectorAll('input')].map(each => each.value)"
    assert [page.evaluate(values, frame=each) for each in page.frames] == [[""], ["ac", "b"]]


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        (["click", "#none"], ActionError, "nothing matches #none"),
        (["click", "a["], UsageError, "not a CSS selector"),
        (["click", "//a["], UsageError, "not an XPath"),
        (["click", "xpath=count(//a)"], UsageError, "value instead of nodes"),
        (["click", "button b"], ActionError, "is disabled"),
        (["fill", "p", "secret"], ActionError, "not a field"),
        (["fill", "[readonly]", "secret"], ActionError, "read-only"),
        (["fill", "[type=number]", "secret"], ActionError, "only a valid number"),
        (["select", "select", "z"], ActionError, "no option 'z'"),
        (["select", "p", "z"], ActionError, "not a menu"),
        (["check", "p"], ActionError, "not a checkbox"),
        (["check", "[type=checkbox]"], ActionError, "did not check"),
        (["press", "p", "Entre"], UsageError, "no key called"),
        (["submit", "p"], ActionError, "not a form"),
        (["submit", "form"], ActionError, "mail: Please fill out"),
        (["until", "#none"], ActionError, "nothing ever matched"),
        (["exec", "missing()"], ActionError, "ReferenceError: missing is not defined"),
        (["exec", "1 +"], ActionError, "SyntaxError"),
        (["exec", "Promise.reject('no')"], ActionError, "threw no"),
        (["exec", "new Promise(() => {})"], ActionError, "never settled"),
        (["goto", "/api/drop"], LoadError, "/api/drop"),
    ],
)
def test_a_step_that_cannot_be_taken_says_why_and_leaves_the_page_usable(open_page, step, error, message):
    page = open_page("""<title>Here</title><p>a</p><button disabled><b>b</b></button><input readonly>
      <input type=number><select><option disabled>z</select>
      <input type=checkbox onclick="return false"><form><input name=mail required>""")
    with pytest.raises(error, match=message) as raised:
        page.perform([step])
    assert "secret" not in str(raised.value)
    assert (page.evaluate("document.title"), page.report.limit) == ("Here", None)


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("let a = 1; a + 1 // a comment", 2),
        ("x => [x.n, undefined, NaN, 2n]", [7, None, None, "2"]),
        ("function (x) { return x };", {"n": 7}),
        ("async () => (await fetch('/api/content?body=hi')).text()", "hi"),
        ("new Promise(done => setTimeout(done, 9000, 'late'))", "late"),
        ("window.f = () => { throw 1 }", None),
        ("const loop = { n: 1, window }; loop.self = loop; loop", {"n": 1, "window": None, "self": None}),
        ("Array.prototype.toJSON = () => 'text'; [[1], new Date(0)]", [[1], "1970-01-01T00:00:00.000Z"]),
        ("document.querySelectorAll('p')", ["<p>text</p>"]),
        ("[getNodeByXPath('//p/text()'), getNodeByXPath('//nav')]", ["text", None]),
        ("getNodeByXPath('/html/body/iframe/html/body/b').id", "framed"),
    ],
)
def test_a_scripts_value_comes_back_as_data(open_page, script, value):
    page = open_page("<p>text</p><iframe srcdoc='<b id=framed>'></iframe>")
    assert [page.evaluate(script, {"n": 7}) for _ in range(2)] == [value, value]


def test_get_node_by_xpath_is_only_for_the_users_scripts_and_their_origin(open_page, server):
    server.add("/foreign", "<b>secret</b>")
    page = open_page("<iframe src={{other_origin}}/foreign></iframe>")
    assert page.evaluate("'getNodeBy' + 'XPath' in window") is False
    assert page.evaluate("getNodeByXPath('//iframe/html/body/b')") is None
    assert page.evaluate("getNodeByXPath('//b').textContent", frame=1) == "secret"


def test_an_injected_script_runs_once_and_has_get_node_by_xpath():
    script = "addEventListener('load', () => getNodeByXPath('//p').append('!'))"
    assert emubrowser.render_html("<p>Hi", inject=(script,)).text().strip() == "Hi!"


def test_navigation_is_followed_and_the_history_works(open_page, server):
    second, third = server.add("/second", "<p>two"), server.add("/third", "three", status=404)
    page = open_page("<button onclick=\"setTimeout(() => location = '/second', 1000)\">Go</button>")
    first, visited = page.url, []
    for action in lambda: page.click("button"), lambda: page.goto("third"), page.back, page.back, page.forward:
        action()
        visited.append((page.url, page.snapshot().status))
    assert visited == [(second, 200), (third, 404), (second, 200), (first, 200), (second, 200)]
    page.evaluate("window.mark = 1")
    page.goto("#part")
    assert page.evaluate("[location.hash, window.mark]") == ["#part", 1]
    page.reload()
    assert page.evaluate("window.mark") is None


def test_goto_is_not_led_astray_by_a_base(open_page, server):
    page = open_page("<base href={{other_origin}}/>")
    page.goto("next")
    assert page.url == server.url("/next")


def test_a_new_window_is_followed_unless_a_script_opened_it_on_another_site(open_page, server):
    opened = server.add("/opened", "<button onclick=window.close()>Close</button>")
    page = open_page("<a href=/opened target=_blank>a</a><b onclick=\"window.open('{{other_site}}/opened')\">b</b>")
    first = page.url
    for leave in [page.back, lambda: page.click("button")] * 6:
        page.click("a")
        assert page.url == opened
        leave()
        assert page.url == first
    page.click("b")
    assert page.url == first


def test_a_script_that_watches_the_value_property_sees_typing_as_a_change(open_page):
    """Controlled inputs ignore an `input` event if the value came through the element's own setter."""
    page = open_page("""<input id=a oninput="document.title = [this.value, wasSet]"><script>
      let wasSet = false;
      const { get } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
      Object.defineProperty(a, "value", { get, set() { wasSet = true } })</script>""")
    page.fill("input", "new")
    assert page.snapshot().title == "new,false"


def test_a_click_is_in_the_middle_of_its_element(open_page):
    style = "position: absolute; left: 100px; top: 40px; width: 20px; height: 10px"
    page = open_page(f"<div style='{style}' onclick='document.title = [event.clientX, event.pageY]'></div>")
    page.click("div")
    assert page.snapshot().title == "110,45"


def test_submit_takes_the_default_button_or_the_one_that_is_named(open_page, server):
    page = open_page("<form><select name=s multiple><option>a<option>b</select><button name=x><button name=y></form>")
    page.select("select", "a", "b")
    page.submit()
    page.submit("[name=y]")
    assert server.requests[1:] == ["GET /page.html?s=a&s=b&x=", "GET /page.html?y="]


def test_scrolling_to_the_bottom_loads_more_each_time(open_page):
    page = open_page("""<!doctype html><div style="height: 2000px"></div><script>onscroll = () => {
      if (scrollY + innerHeight >= document.documentElement.scrollHeight)
        document.body.append(document.body.firstChild.cloneNode())
      }</script>""")
    page.scroll()
    page.scroll()
    assert len(page.snapshot().css("div")) == 3


def test_waiting_runs_the_pages_later_timers(open_page):
    page = open_page("""<p hidden>a</p><script>const p = document.querySelector("p");
      setTimeout(() => p.hidden = false, 20000); setTimeout(() => p.remove(), 60000)</script>""")
    page.wait_for("p", "visible")
    page.wait(30)
    assert page.snapshot().css("p")
    page.wait(20)
    assert not page.snapshot().css("p")


@pytest.mark.parametrize(
    ("options", "answers"),
    [
        ({"dialogs": "accept"}, [True, "Ann"]),
        ({"dialogs": "dismiss"}, [False, None]),
        ({"dialogs": "dismiss", "prompt_text": "Bo"}, [False, "Bo"]),
    ],
)
def test_dialogs_are_answered_and_reported(options, answers):
    with emubrowser.Browser(**options) as browser, browser.open_html("<script>alert('Hi')</script>") as page:
        assert page.evaluate("[confirm('Sure?'), prompt('Name?', 'Ann')]") == answers
        reported = [(each.kind, each.message, each.accepted) for each in page.snapshot().report.dialogs]
    assert reported == [("alert", "Hi", True), ("confirm", "Sure?", answers[0]), ("prompt", "Name?", bool(answers[1]))]


def test_an_endless_handler_stops_the_page_and_keeps_what_it_showed():
    markup = "<p onclick=\"this.append('ked'); for (;;);\">clic</p>"
    with emubrowser.Browser(timeout=2) as browser, browser.open_html(markup) as page:
        page.click("p")
        assert (page.snapshot().text().strip(), page.report.limit) == ("clicked", "timeout")
        assert (page.has_next_page(), page.discover_links()) == (False, [])
        with pytest.raises(ActionError, match="has been stopped"):
            page.click("p")


def test_a_closed_page_says_so(open_page):
    page = open_page("<p>")
    page.close()
    with pytest.raises(UsageError, match="closed"):
        page.click("p")


def test_autofocus_happens_once_in_a_document(open_page):
    page = open_page("<input id=first autofocus>")
    assert page.evaluate("document.activeElement.id") == "first"
    page.evaluate("document.body.innerHTML = '<input id=second autofocus>'")
    assert page.evaluate("document.activeElement.localName") == "body"


def test_external_style_sheets_decide_what_is_visible(open_page, server):
    server.add("/site.css", ".narrow { display: none }", "text/css")
    page = open_page(f"<link rel=stylesheet href=site.css><b id=a class=narrow>a</b><b id=b>b</b>{NAMES_ITSELF}")
    page.click("#a")
    assert server.requests == ["GET /page.html"]
    page.click("b")
    assert page.snapshot().title == "b"


def test_an_isolated_page_takes_the_same_actions_from_asyncio(server):
    url = server.add("/far", "<form><input name=q></form><b onclick=\"location = 'linked'\">b</b>")

    async def drive():
        async with emubrowser.AsyncBrowser() as browser, await browser.open(url) as page:
            with pytest.raises(ActionError, match="nothing matches"):
                await page.click("#none")
            await page.search("fund", (await page.forms())[0])
            return await page.evaluate("location.search"), [link.url for link in await page.discover_links()]

    assert asyncio.run(drive()) == ("?q=fund", [server.url("/linked")])


def test_arguments_are_strings_and_options_may_come_as_a_list(open_page):
    page = open_page("<input><select multiple><option>a<option>b</select>")
    page.select("select", ["a", "b"])
    assert page.evaluate("document.querySelector('select').selectedOptions.length") == 2
    for action, *arguments in (page.type, "input", 5), (page.press, "input", 5), (page.goto, 5):
        with pytest.raises(UsageError, match="must be a string, not int"):
            action(*arguments)
