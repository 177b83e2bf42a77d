import pytest

import emubrowser
from hostobjects.fetch.event_stream import EventStreamParser

STREAM = "\ufeffdata: é\r\ndata:  b\r\rid: 7\nretry: 50\nretry: x\n: note\nevent: tick\ndata\n\ndata: cut".encode()


@pytest.mark.parametrize("size", [1, 2, 5, len(STREAM)])
def test_events_do_not_depend_on_how_the_stream_is_cut(size):
    parser = EventStreamParser()
    events = [event for start in range(0, len(STREAM), size) for event in parser.feed(STREAM[start : start + size])]
    assert events == [("message", "é\n b"), ("tick", "")]
    assert (parser.last_event_id, parser.retry_ms) == ("7", 50)


def test_a_stream_that_stays_open_gives_its_events_and_does_not_hold_the_page(server):
    page = """<p></p><script>
    const source = new EventSource("/api/events?data=a&data=b&hold");
    source.onmessage = (event) => document.querySelector("p").append(event.data);
    </script>"""
    snapshot = emubrowser.render(server.add("/feed", page))
    assert snapshot.xpath("string(//p)") == "ab"
    assert len([request for request in server.requests if "/api/events" in request]) == 1


def test_a_beacon_is_never_sent(server):
    page = "<p></p><script>document.querySelector('p').append(navigator.sendBeacon('/api/echo', 'a'))</script>"
    assert emubrowser.render(server.add("/beacon", page)).xpath("string(//p)") == "true"
    assert server.requests == ["GET /beacon"]
