import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.encoding.charsets import decode_as
from hostobjects.encoding.incremental import IncrementalDecoder

ENCODINGS = ["UTF-8", "UTF-16LE", "UTF-16BE", "gb18030", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR", "ISO-2022-JP"]
PIECES = [bytes([byte]) for byte in b"\n\x1b$(0B\\\x80\x81\x8e\x8f\xa1\xb0\xd8\xdc\xe0\xf0\xfe\xff"]
PIECES += [b"\x1b$B", b"\x1b(B", b"\x1b(J", b"\x1b(I"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join), st.integers(1, 4))
def test_where_the_bytes_are_cut_makes_no_difference(encoding, data, size):
    decoder = IncrementalDecoder(encoding, ignore_bom=True)
    pieces = [decoder.decode(data[start : start + size]) for start in range(0, len(data), size)]
    assert "".join(pieces) + decoder.decode(b"", final=True) == decode_as(data, encoding)


def test_a_fatal_decoder_tells_an_error_from_a_spelled_replacement_character():
    assert IncrementalDecoder("gb18030", fatal=True).decode(b"\x84\x31\xa4\x37") == "\ufffd"
    with pytest.raises(TypeError, match="not valid gb18030"):
        IncrementalDecoder("gb18030", fatal=True).decode(b"\x84\x31\xa5\x30")
