import gzip
import io
import itertools
import os

import pytest
from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from emubrowser.errors import UsageError
from hostobjects.network import NetworkError, NetworkTimeout


@pytest.mark.parametrize("name", ["run.warc", "run.warc.gz"])
def test_each_page_replays_as_it_was_recorded(site, new_tab, tmp_path, name):
    counter, library, path = itertools.count(), os.urandom(20_000), tmp_path / name
    site.add("/count", lambda request: request.reply(str(next(counter)), x_name="\xbb\xf9"))
    site.add("/lib.js", gzip.compress(library), content_encoding="gzip", cache_control="max-age=60")
    site.add("/broken", lambda request: request.raw(b""))

    def browse(tab, page):
        responses = [tab.visit(site.add(page, page)), tab.load(site.origin + "/lib.js")]
        responses += [tab.xhr(site.origin + "/count") for _ in range(2)]
        with pytest.raises(NetworkError, match="closed the connection"):
            tab.xhr(site.origin + "/broken")
        return responses

    recorder, recorded = new_tab(warc=path), {}
    for page in ("/a", "/b"):
        tab = recorder.another()
        recorded[page] = browse(tab, page)
        tab.session.recording.facts["seed"] = page
        tab.session.close()
    with path.open("rb") as file:
        kinds = [record.rec_type for record in ArchiveIterator(file, check_digests="raise")]
    assert kinds.count("revisit") == 1

    site.seen.clear()
    for page in ("/b", "/a"):
        tab = new_tab(replay=path, cache=False)
        assert browse(tab, page) == recorded[page]
        assert tab.session.playback.facts == {"seed": page}
    with pytest.raises(NetworkError, match="not in the archive"):
        tab.xhr(site.origin + "/new")
    assert site.seen == []


def test_a_stream_that_was_open_stays_open(site, new_tab, tmp_path):
    url = site.add("/", lambda request: request.raw(b"HTTP/1.1 200 OK\r\n\r\nfirst", then_hang=True))
    tab, pieces = new_tab(warc=tmp_path / "a.warc"), []
    with pytest.raises(NetworkError, match="cancelled"):
        tab.session.fetch(tab.request(url, "data"), lambda head, piece: piece and tab.session.close())
    tab = new_tab(0.2, replay=tmp_path / "a.warc")
    with pytest.raises(NetworkTimeout):
        tab.session.fetch(tab.request(url, "data"), lambda head, piece: pieces.append(piece))
    assert pieces == [b"", b"first"]


def test_credentials_are_left_out(site, new_tab, tmp_path):
    path = tmp_path / "a.warc"
    tab = new_tab(warc=path, auth="me:pw", headers=["X-Key: hunter2", "Cookie: a=hunter2"], body="password=hunter2")
    tab.visit(site.add("/", "welcome", set_cookie="id=hunter2; HttpOnly"))
    data = path.read_bytes()
    assert b"welcome" in data
    assert b"hunter2" not in data
    assert b"bWU6cHc" not in data
    assert path.stat().st_mode & 0o077 == 0


def test_another_crawlers_archive_replays(new_tab, tmp_path):
    with (path := tmp_path / "a.warc.gz").open("wb") as file:
        writer, body = WARCWriter(file), io.BytesIO(gzip.compress(b"kept"))
        head = StatusAndHeaders("200 OK", [("Content-Encoding", "gzip")], "HTTP/1.1")
        writer.write_record(
            writer.create_warc_record("http://shop.example/", "response", body, len(body.getvalue()), http_headers=head)
        )
    assert new_tab(replay=path).visit("http://shop.example/").body == b"kept"


@pytest.mark.parametrize("name", ["run.warc", "run.warc.gz"])
def test_an_archive_cut_anywhere_never_gives_a_wrong_page(site, new_tab, tmp_path, name):
    tab, text = new_tab(warc=(path := tmp_path / name)), os.urandom(300).hex()
    tab.visit(url := site.add("/", text))
    tab.session.close()
    whole, outcomes = path.read_bytes(), set()
    for length in range(len(whole), 0, -23):
        path.write_bytes(whole[:length])
        try:
            outcomes.add(new_tab(replay=path).visit(url).body.decode())
        except (UsageError, NetworkError):
            outcomes.add("refused")
    assert outcomes == {text, "refused"}


def test_what_is_no_archive(new_tab):
    with pytest.raises(UsageError, match="not a WARC file"):
        new_tab(replay=__file__)


@pytest.mark.parametrize("name", ["run.warc", "run.warc.gz"])
def test_a_write_that_was_killed_halfway_spoils_nothing(site, new_tab, tmp_path, monkeypatch, name):
    path, write = tmp_path / name, os.pwrite
    first, lost, last = (site.add(f"/{number}", f"page {number} " + os.urandom(5000).hex()) for number in range(3))

    def die_halfway(descriptor, data, place):
        if len(data) < 5000:
            return write(descriptor, data, place)
        write(descriptor, data[: len(data) // 2], place)
        raise SystemExit

    new_tab(warc=path).visit(first)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(os, "pwrite", die_halfway)
        new_tab(warc=path).visit(lost)
    with pytest.raises(NetworkError, match="not in the archive"):
        new_tab(replay=path).visit(lost)
    new_tab(warc=path).visit(last)
    assert [new_tab(replay=path).visit(url).body[:6] for url in (first, last)] == [b"page 0", b"page 2"]
