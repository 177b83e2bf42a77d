"""Limits and invariants of the Intl services. The corpus compares their output with Chromium's."""

import unicodedata
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hostobjects.idl import RangeError
from hostobjects.intl.host import shared_service

JULY = "1688475900000"


def service(kind, *tags, default_locale="en-US", default_zone="UTC", **options):
    typed = tuple((name, value, type(value)) for name, value in options.items())
    return shared_service(kind, tags, typed, default_locale, default_zone)


def test_defaults_come_from_the_device():
    dates = service("LocaleString", default_locale="de-DE", default_zone="Asia/Tokyo")
    assert dates.format(JULY) == "4.7.2023, 22:05:00"
    assert dates.resolved_options()["timeZone"] == "Asia/Tokyo"


def test_a_default_locale_without_data_falls_back_to_english():
    assert service("NumberFormat", default_locale="xx").resolved_options()["locale"] == "en-US"


def test_equal_arguments_share_a_formatter():
    assert service("NumberFormat", "de", style="percent") is service("NumberFormat", "de", style="percent")


def test_true_and_one_are_different_options():
    assert service("NumberFormat", useGrouping=True).resolved_options()["useGrouping"] == "always"
    with pytest.raises(RangeError):
        service("NumberFormat", useGrouping=1)


@pytest.mark.parametrize("zone", ["", "../zoneinfo/UTC", "/UTC", "America", "+24:00", "UTC\0", "tzdata.zi"])
def test_only_names_of_zones_are_time_zones(zone):
    with pytest.raises(RangeError):
        service("DateTimeFormat", timeZone=zone)


@pytest.mark.parametrize("tag", ["../en", "en/US", "root", "en\n", "ı-US", "en-x" + "-a" * 1000])
def test_malformed_tags_are_refused(tag):
    with pytest.raises(RangeError):
        service("NumberFormat", tag)


def test_a_huge_number_is_refused():
    with pytest.raises(RangeError, match="4000 digits"):
        service("NumberFormat").format("9" * 5000)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_all_significant_digits_keep_the_value(number):
    text = service("NumberFormat", maximumSignificantDigits=21).format(repr(number))
    assert Decimal(text.replace(",", "")) == Decimal(repr(number))


@given(st.integers(-(864 * 10**13), 864 * 10**13))
def test_every_time_value_has_the_right_weekday(time):
    expected = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"][time // 86_400_000 % 7]
    assert service("DateTimeFormat", weekday="short").format(str(time)) == expected


@given(st.text(), st.sampled_from(["en", "vi", "cs", "tr", "ja"]))
def test_canonically_equivalent_text_has_one_sort_key(text, tag):
    key = service("Collator", tag, numeric=True).sort_key
    assert key(text) == key(unicodedata.normalize("NFD", text))
    assert all(ord(unit) < 0xD800 for unit in key(text))


@given(st.lists(st.integers(0, 10**30)))
def test_numeric_collation_orders_by_value(numbers):
    key = service("Collator", numeric=True).sort_key
    assert sorted(numbers, key=lambda number: key(f"lot {number}.")) == sorted(numbers)


@given(st.text(alphabet="aB1 .,!?')\n\r中カ\u0301\u200d😀"), st.sampled_from(["grapheme", "word", "sentence"]))
def test_segments_cover_the_text(text, granularity):
    segments = [each["segment"] for each in service("Segmenter", granularity=granularity).segment(text)]
    assert "".join(segments) == text
    assert all(segments)
