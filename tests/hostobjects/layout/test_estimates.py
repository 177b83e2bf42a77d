"""Estimated geometry follows the content, costs little per change, and lets loops that depend on it end."""

from hostobjects.layout.box import Box
from hostobjects.layout.intersection import MAX_GENEROUS_ROUNDS, MAX_ROUNDS
from tests.console import console_of


def logged(markup, script):
    return console_of(f"<!doctype html><body>{markup}<script>{script}</script>")


def test_a_loop_that_fills_the_window_ends():
    script = """
      while (list.getBoundingClientRect().bottom < innerHeight) list.insertAdjacentHTML("beforeend", "<li>row</li>");
      console.log(list.children.length);"""
    assert 20 < int(*logged("<ul id=list></ul>", script)) < 80


def test_a_loop_that_shortens_text_until_it_fits_ends():
    script = """
      while (p.scrollHeight > p.clientHeight) p.firstChild.data = p.firstChild.data.slice(0, -5);
      console.log(p.textContent.length);"""
    assert 20 < int(*logged(f'<p id=p style="width: 200px; height: 40px">{"word " * 100}</p>', script)) < 80


def test_measurements_after_changes_equal_fresh_ones():
    script = """
      let seed = 1;
      const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
      const all = () => [root, ...root.querySelectorAll("*")];
      const changes = [
        (e) => e.append(document.createElement(pick(["div", "span", "p"]))),
        (e) => e.prepend("some text"),
        (e) => (e.style.height = pick(["", "30px"])),
        (e) => (e.hidden = e !== root && !e.hidden),
        (e) => e.lastChild?.remove(),
      ];
      for (let i = 0; i < 400; i++) pick([changes[0], ...changes])(pick(all())), pick(all()).getBoundingClientRect();
      const measure = () => JSON.stringify(all().map((e) => e.getBoundingClientRect()));
      const incremental = measure();
      document.head.append(document.createElement("style"));
      console.log(all().length > 10, incremental === measure());"""
    assert logged("<div id=root></div>", script) == ["true true"]


def test_changing_and_measuring_each_row_places_each_row_a_few_times(monkeypatch):
    placed, place = [], Box._after_box
    monkeypatch.setattr(Box, "_after_box", lambda *arguments: placed.append(None) or place(*arguments))
    script = (
        "let last; for (const row of list.children) row.style.height = '20px', last = row.offsetTop; console.log(last)"
    )
    assert int(*logged(f"<div id=list>{'<div>row</div>' * 200}</div>", script)) == 8 + 199 * 20
    assert len(placed) < 200 * 3


def test_endless_scrolling_stops_at_the_cap():
    script = """
      const observer = new IntersectionObserver(([entry]) => entry.isIntersecting && more());
      function more() {
        console.log("page");
        observer.disconnect();
        document.body.insertAdjacentHTML("beforeend", "<div style='height: 500px'></div>");
        observer.observe(document.body.lastChild);
      }
      more();"""
    assert len(logged("", script)) == MAX_GENEROUS_ROUNDS + 1


def test_endless_scrolling_stops_even_if_the_target_stays_in_view():
    script = """
        new IntersectionObserver(([entry], observer) => {
          if (!entry.isIntersecting) return;
          console.log("more");
          observer.unobserve(end), observer.observe(end);
        }).observe(end)"""
    assert len(logged("<p id=end>end</p>", script)) == MAX_ROUNDS
