import pytest

from hostobjects.encoding.charsets import decode, encode, lookup, sniff_html, sniff_xml

CHINESE = "<p>这是一个没有声明编码的页面，今天的基金净值已经公布。</p>"


@pytest.mark.parametrize(
    ("label", "name"),
    [(" GB2312\n", "GBK"), ("latin1", "windows-1252"), ("utf-7", None), ("gbk\0", None), ("\ud800", None)],
)
def test_labels(label, name):
    assert lookup(label) == name


@pytest.mark.parametrize(
    ("data", "label", "fallback", "encoding"),
    [
        (b"\xef\xbb\xbf<meta charset=big5>", "gbk", None, "UTF-8"),
        (b"<meta charset=big5>", "gbk", None, "GBK"),
        (b"<meta charset=big5>", "nonsense", "EUC-KR", "Big5"),
        (b"<!--" + b" " * 2000 + b"--><meta charset=big5>", None, None, "Big5"),
        (CHINESE.encode("gbk"), None, None, "GBK"),
        (CHINESE.encode(), None, None, "UTF-8"),
        (b"<p>plain", None, "EUC-KR", "EUC-KR"),
        (b"", None, None, "windows-1252"),
    ],
)
def test_html_takes_the_most_trusted_hint(data, label, fallback, encoding):
    assert sniff_html(data, label, fallback) == encoding


@pytest.mark.parametrize(
    ("data", "label", "encoding"),
    [
        (b"<?xml version='1.0' encoding='gb2312'?>", None, "GBK"),
        (b"<?xml version='1.0' encoding='gb2312'?>", "big5", "Big5"),
        (b'<?xml version="1.0" encoding="UTF-16"?>', None, "UTF-8"),
        ("<?xml version='1.0'?>".encode("utf-16-be"), None, "UTF-16BE"),
        (b"<a/>", None, "UTF-8"),
    ],
)
def test_xml_takes_the_most_trusted_hint(data, label, encoding):
    assert sniff_xml(data, label) == encoding


def test_one_byte_order_mark_is_obeyed_and_removed():
    assert decode("\ufeff\ufeff中".encode("utf-16-be"), "GBK") == "\ufeff中"


@pytest.mark.parametrize(
    ("text", "encoding", "data"),
    [
        ("€中", "GBK", b"\x80\xd6\xd0"),
        ("€😀", "gb18030", b"\xa2\xe3\x94\x39\xfc\x36"),
        ("═", "Big5", b"\xf9\xf9"),
        ("¥①纊", "Shift_JIS", b"\\\x87\x40\xfa\x5c"),
        ("ｱ中", "EUC-JP", b"\x8e\xb1\xc3\xe6"),
        ("a中¥\x1b", "ISO-2022-JP", b"a\x1b$BCf\x1b(J\\&#65533;\x1b(B"),
        ("€中\ud800", "windows-1252", b"\x80&#20013;&#65533;"),
        ("中", "UTF-16LE", "中".encode()),
    ],
)
def test_encoders_give_the_bytes_of_the_standard(text, encoding, data):
    assert encode(text, encoding) == data
