import io

import pytest

from emubrowser import UsageError
from emubrowser.records.url_list import Entry, read_entries

A, B = "https://a.example/x?y=1,2;3#z", "b.example/é"


def urls(text, column=None, encoding="utf-8"):
    return [entry.url for entry in read_entries(io.BytesIO(text.encode(encoding)), column)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, newline):
    assert urls(newline.join([A, B, ""]), encoding=encoding) == [A, B]


@pytest.mark.parametrize(
    "text",
    [
        f"# Shops\n\n  {A}\xa0\t\n\n{B} # the second",
        f"URL\n{A}\n{B}",
        f'"{A}"\n"{B}"',
        f'name,url\n"Tea,\ngreen","{A}"\n,\nCake,{B}',
        f'Export of today\n\nName;Link\nTea;"{A}"\nCake;{B}',
        f"1\t{A}\n2\t{B}",
    ],
)
def test_lists_as_people_save_them(text):
    assert urls(text) == [A, B]


def test_a_doubtful_column_must_be_named():
    text = "from,to\nhttps://a.example/,https://b.example/"
    with pytest.raises(UsageError, match="--url-column"):
        urls(text)
    assert urls(text, "To") == urls(text, "2") == ["https://b.example/"]


def test_a_row_without_a_url_keeps_its_line_number():
    entries = read_entries(io.BytesIO(b"name,url\n\nTea,a.example\nCake,"))
    assert list(entries) == [Entry(3, "a.example"), Entry(4, "", "it has no URL")]


@pytest.mark.parametrize(("text", "cause"), [("PK\x03\x04\0\0", "not text"), ('a,url\n1,a.example\n"2,b', "line 3")])
def test_what_is_no_list_is_refused(text, cause):
    with pytest.raises(UsageError, match=cause):
        urls(text)


@pytest.mark.parametrize("heading", ["Product URL", "product_url", "startUrls"])
def test_the_heading_of_a_single_column_is_no_entry(heading):
    assert urls(f"{heading}\n{A}\n{B}") == [A, B]


def test_rows_before_the_first_url_are_not_lost():
    assert urls(f"name,url\nTea,\nMilk,none yet\nCake,{B}") == ["", "none yet", B]


def test_a_file_called_csv_has_columns_without_a_header(tmp_path):
    for name, expected in ("list.csv", "https://a.example/x"), ("list.txt", "https://a.example/x,Tea"):
        (tmp_path / name).write_text("https://a.example/x,Tea\nhttps://b.example/,Cake\n")
        with open(tmp_path / name, "rb") as file:
            assert next(read_entries(file)).url == expected
