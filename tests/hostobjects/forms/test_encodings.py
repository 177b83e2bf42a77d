from email import message_from_bytes

from hypothesis import given
from hypothesis import strategies as st

from hostobjects.files.blob import File
from hostobjects.forms.encoding import encode_multipart, encode_plain, encode_urlencoded


@given(st.binary())
def test_a_mime_parser_gets_a_file_back(content):
    body, content_type = encode_multipart([("note", "a\nb"), ("upload", File(content, 'a"b.bin'))])
    note, upload = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body).get_payload()
    assert note.get_payload() == "a\r\nb"
    assert (upload.get_filename(), upload.get_payload(decode=True)) == ("a%22b.bin", content)


def test_characters_outside_the_encoding_become_references():
    entries = [("名", "😀")]
    assert encode_urlencoded(entries, "Shift_JIS") == "%96%BC=%26%23128512%3B"
    assert encode_plain(entries, "GBK") == "名=&#128512;\r\n".encode("gbk")
