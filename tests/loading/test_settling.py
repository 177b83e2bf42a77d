"""When a page counts as done. Page time is asserted, never real time."""

import time
from itertools import count
from types import SimpleNamespace

import pytest

import emubrowser
from emubrowser.loading import event_loop, requests


def after(delay_ms, **options):
    script = f"setTimeout(() => document.body.innerHTML = '<p>late</p>', {delay_ms})"
    return emubrowser.render_html(f"<body><script>{script}</script>", **options)


def test_a_timer_within_the_horizon_runs_without_waiting():
    snapshot = after(3000)
    assert snapshot.xpath("string(//p)") == "late"
    assert snapshot.report.timings["network"] == 0


def test_a_timer_past_the_horizon_runs_only_if_waited_for():
    assert after(8000).css("p") == []
    assert len(after(8000, wait=9).css("p")) == 1
    assert len(after(80_000, wait_for="p").css("p")) == 1


def test_a_selector_that_never_matches_is_a_limit():
    snapshot = emubrowser.render_html("<script>setInterval(() => {}, 1000)</script>", wait_for="#never")
    assert snapshot.report.limit == "wait_for"


@pytest.mark.parametrize(
    "script",
    [
        "setInterval(() => document.title++, 1)",
        "(function again() { requestAnimationFrame(again) })()",
        "onmessage = () => postMessage(0, '*'); onmessage()",
        "setInterval(() => fetch('/api/echo?' + Math.random()), 100)",
        "(function again() { fetch('/api/echo').then(again) })()",
        "let n = 0; (function again() { fetch('/api/echo?' + n++).then(() => setTimeout(again, 500)) })()",
    ],
)
def test_endless_activity_does_not_hold_the_page(server, script):
    report = emubrowser.render(server.add("/page", f"<title>0</title><script>{script}</script>")).report
    assert report.limit is None
    assert report.timings["page"] < 12_000
    assert len(report.requests) < 60


def test_an_unanswered_request_is_left_behind_and_named(server, monkeypatch):
    monkeypatch.setattr(requests, "PATIENCE_MS", 100)
    report = emubrowser.render(server.add("/page", "<script>fetch('/api/echo?delay=5000')</script>")).report
    assert report.limit is None
    assert "delay=5000" in report.ended


def test_timers_do_not_overtake_a_response(server):
    script = """fetch('/api/echo?delay=100').then(() => document.title += 'response');
      setTimeout(() => document.title += ' timer', 4000)"""
    assert emubrowser.render(server.add("/page", f"<script>{script}</script>")).title == "response timer"


def test_a_response_at_the_horizon_still_gets_its_timers(server):
    script = """setTimeout(() => fetch('/api/echo?delay=50').then(() =>
      setTimeout(() => document.title = 'shown', 300)), 4990)"""
    assert emubrowser.render(server.add("/page", f"<script>{script}</script>")).title == "shown"


def test_a_page_that_refreshes_itself_settles(server):
    report = emubrowser.render(server.add("/page", "<meta http-equiv=refresh content=2>")).report
    assert report.limit is None
    assert len(report.requests) < 6


def test_a_reload_loop_is_cut_short(server):
    assert emubrowser.render(server.add("/page", "<script>location.reload()</script>")).report.limit == "navigations"


@pytest.mark.parametrize(("asked", "is_whole"), [("n", True), ("'same'", False)])
def test_costly_repeating_work_is_slowed_only_if_it_brings_nothing_new(monkeypatch, asked, is_whole):
    every_task_is_slow = SimpleNamespace(monotonic=time.monotonic, thread_time=count(1, 0.1).__next__)
    monkeypatch.setattr(event_loop, "time", every_task_is_slow)
    snapshot = emubrowser.render_html(f"""<body><script>(async function show(n) {{
      document.body.appendChild(document.createElement("p")).append(await (await fetch("data:," + {asked})).text());
      if (n < 50) setTimeout(show, 5, n + 1);
    }})(1)</script>""")
    assert (len(snapshot.css("p")) == 50) is is_whole
