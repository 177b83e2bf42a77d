"""Other tools read our archives, and we read theirs."""

import io

import brotli
import pytest
import warcio.cli
import zstandard
from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from hostobjects.network import NetworkError

URL = "http://shop.example/"


def capture(path, body, headers=(), status="200 OK", method="GET", request_first=False, **fields):
    with path.open("ab") as file:
        writer, head = WARCWriter(file), StatusAndHeaders(status, list(headers), "HTTP/1.1")
        response = writer.create_warc_record(URL, "response", io.BytesIO(body), len(body), "", fields, None, head)
        asked = StatusAndHeaders(f"{method} / HTTP/1.1", [], is_http_request=True)
        request = writer.create_warc_record(URL, "request", http_headers=asked)
        first, second = (request, response) if request_first else (response, request)
        second.rec_headers.add_header("WARC-Concurrent-To", first.rec_headers["WARC-Record-ID"])
        writer.write_record(first), writer.write_record(second)


@pytest.mark.parametrize("name", ["run.warc", "run.warc.gz"])
def test_warcio_finds_no_fault(site, new_tab, tmp_path, name):
    tab = new_tab(warc=(path := tmp_path / name))
    tab.visit(site.add("/", "same", x_name="\xe9")), tab.load(site.add("/again", "same"))
    tab.xhr(site.add("/empty", status=204), method="POST", body=b"sent")
    with pytest.raises(NetworkError):
        tab.xhr(site.add("/broken", lambda request: request.raw(b"")))
    tab.session.close()
    with pytest.raises(SystemExit) as ending:
        warcio.cli.main(["check", str(path)])
    assert ending.value.code == 0


@pytest.mark.parametrize("value", ["http://shop.example/\xbb\xf9", "n\xe9=1; Path=/"])
def test_headers_are_stored_as_the_bytes_that_came(site, new_tab, tmp_path, value):
    new_tab(warc=(path := tmp_path / "run.warc")).visit(site.add("/", "page", x_name=value))
    assert f"\r\nx-name: {value}\r\n".encode("latin-1") in path.read_bytes()


def test_half_a_page_is_marked_as_such(site, new_tab, tmp_path):
    tab = new_tab(warc=(path := tmp_path / "run.warc"))
    tab.visit(site.add("/half", lambda request: request.raw(b"HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf")))
    tab.visit(site.add("/whole", "whole"))
    with path.open("rb") as file:
        marks = [each.rec_headers["WARC-Truncated"] for each in ArchiveIterator(file) if each.rec_type == "response"]
    assert marks == ["disconnect", None]


@pytest.mark.parametrize(
    ("coding", "compress"), [("br", brotli.compress), ("zstd", zstandard.compress), ("gzip", bytes)]
)
def test_a_foreign_body_is_decoded_like_a_live_one(new_tab, tmp_path, coding, compress):
    data = compress(b"kept")
    headers = [("Content-Encoding", coding), ("Transfer-Encoding", "Chunked")]
    capture(path := tmp_path / "a.warc.gz", b"%x\r\n%s\r\n0\r\n\r\n" % (len(data), data), headers)
    assert new_tab(replay=path).xhr(URL).body == b"kept"


@pytest.mark.parametrize("request_first", [False, True])
def test_a_foreign_answer_to_another_question_is_not_the_page(new_tab, tmp_path, request_first):
    capture(path := tmp_path / "a.warc.gz", b"page", request_first=request_first)
    capture(path, b"posted", method="POST", request_first=request_first)
    capture(path, b"", status="304 Not Modified")
    capture(path, b"pa", status="206 Partial Content")
    tab = new_tab(replay=path)
    assert [tab.visit(URL).body, tab.xhr(URL, method="POST").body] == [b"page", b"posted"]


def test_a_foreign_half_shows_as_a_page_and_fails_as_a_script(new_tab, tmp_path):
    capture(path := tmp_path / "a.warc.gz", b"half", **{"WARC-Truncated": "length"})
    assert new_tab(replay=path).visit(URL).body == b"half"
    with pytest.raises(NetworkError, match="only a part"):
        new_tab(replay=path).load(URL)
